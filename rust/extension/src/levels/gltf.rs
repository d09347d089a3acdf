//! `.glb` and `.gltf` levels.

use godot::builtin::math::ApproxEq;
use godot::classes::base_material_3d::{Flags, TextureParam};
use godot::classes::{
    BaseMaterial3D, CollisionShape3D, ConcavePolygonShape3D, GltfDocument, GltfState,
    ImporterMeshInstance3D, Marker3D, MeshInstance3D,
};
use godot::prelude::*;
use surf_levels::{Error, Look, Options, Placement};

use super::colliders::{
    apply_suffixes, collide_all_meshes, descendants, replace, transform_in_level, unmirror,
};
use super::gltf_check;
use super::loaded::{Loaded, SPAWN_GROUP, mark};
use super::settings::Settings;
use super::triangles::Triangles;
use crate::build::Grid;
use crate::support::convert::ToGodotVector;

/// The importer's flags, which have no names outside the editor.
const GENERATE_TANGENTS: u32 = 8;
/// Compression would move vertices by up to a 65,000th of the mesh's size, and open its seams.
const DISABLE_MESH_COMPRESSION: u32 = 64;

pub(super) fn load(
    bytes: &PackedByteArray,
    folder: &GString,
    settings: &Settings,
) -> Result<Loaded, Error> {
    gltf_check::check(bytes.as_slice(), folder)?;
    let root = generate(bytes, folder)?;
    finish_meshes(&root);
    apply_suffixes(&root);
    Ok(finish(root, settings))
}

/// What the editor's importer leaves undone.
pub(super) fn finish(root: Gd<Node3D>, settings: &Settings) -> Loaded {
    draw_grid_on_blank_surfaces(&root);
    if settings.collide_all_meshes {
        collide_all_meshes(&root);
    }
    unmirror(&root);
    describe(&root);
    let mut warnings = Vec::new();
    if descendants::<CollisionShape3D>(&root).is_empty() {
        warnings.push(
            "nothing collides: end the names of meshes with -col, or turn on collide_all_meshes"
                .to_owned(),
        );
    }
    Loaded { root, warnings }
}

fn generate(bytes: &PackedByteArray, folder: &GString) -> Result<Gd<Node3D>, Error> {
    let (mut document, mut state) = (GltfDocument::new_gd(), GltfState::new_gd());
    // In the editor the default writes the images out as files.
    state.set_handle_binary_image(GltfState::HANDLE_BINARY_EMBED_AS_UNCOMPRESSED);
    let flags = GENERATE_TANGENTS | DISABLE_MESH_COMPRESSION;
    let outcome = document
        .append_from_buffer_ex(bytes, folder, &state)
        .flags(flags)
        .done();
    if outcome != godot::global::Error::OK {
        return Err(Error::new(format!(
            "Godot cannot read it as glTF ({outcome:?}); the log says more"
        )));
    }
    let scene = document
        .generate_scene(&state)
        .ok_or_else(|| Error::new("it holds no scene"))?;
    // A root that is itself a mesh could not be replaced, so it gets a plain parent.
    match scene.try_cast::<Node3D>() {
        Ok(root) if root.get_class() == "Node3D" => Ok(root),
        Ok(root) => Ok(wrap(&root.upcast())),
        Err(root) => Ok(wrap(&root)),
    }
}

fn wrap(scene: &Gd<Node>) -> Gd<Node3D> {
    let mut root = Node3D::new_alloc();
    root.add_child(scene);
    for mut node in descendants::<Node>(&root).into_iter().skip(1) {
        node.set_owner(&root);
    }
    root
}

/// In the editor, Godot leaves meshes in a form meant for its importer, which draws nothing.
fn finish_meshes(root: &Gd<Node3D>) {
    for unfinished in descendants::<ImporterMeshInstance3D>(root) {
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(
            unfinished
                .get_mesh()
                .and_then(|mesh| mesh.get_mesh())
                .as_ref(),
        );
        replace(unfinished.upcast(), instance.upcast());
    }
}

fn draw_grid_on_blank_surfaces(root: &Gd<Node3D>) {
    let mut grid = Grid::new(Options::default().scale).two_sided();
    let mut material = None;
    for mut mesh in descendants::<MeshInstance3D>(root)
        .iter()
        .filter_map(|instance| instance.get_mesh())
    {
        for surface in 0..mesh.get_surface_count() {
            let own = mesh
                .surface_get_material(surface)
                .and_then(|own| own.try_cast().ok());
            if own.is_some_and(|own| is_blank(&own)) {
                mesh.surface_set_material(
                    surface,
                    &*material.get_or_insert_with(|| grid.material(&"grid".into(), Look::Opaque)),
                );
            }
        }
    }
}

/// Whether nobody chose the material: it is Godot's stand-in for none, or Blender's default grey.
fn is_blank(material: &Gd<BaseMaterial3D>) -> bool {
    const BLENDER_GREY: Color = Color::from_rgb(0.8, 0.8, 0.8);
    let color = material.get_albedo();
    let is_default = color == Color::WHITE && material.get_name().is_empty()
        || color.srgb_to_linear().approx_eq(&BLENDER_GREY);
    is_default
        && material.get_texture(TextureParam::ALBEDO).is_none()
        && !material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR)
}

/// Finds the spawns, the start and the bounds, which glTF has no notion of.
fn describe(root: &Gd<Node3D>) {
    let mut spawns = Vec::new();
    for node in descendants::<Node3D>(root)
        .into_iter()
        .skip(1)
        .filter(is_spawn)
    {
        let mut marker = replace(node, Marker3D::new_alloc().upcast());
        marker.add_to_group_ex(SPAWN_GROUP).persistent(true).done();
        spawns.push(marker);
    }
    let drawn = descendants::<MeshInstance3D>(root)
        .into_iter()
        .flat_map(|node| {
            let node = node.upcast();
            placed_triangles(&Triangles::of(&node).corners, &node)
        });
    let drawn: Vec<_> = drawn.collect();
    let solid: Vec<_> = descendants::<CollisionShape3D>(root)
        .iter()
        .flat_map(solid_triangles)
        .collect();
    let corners = drawn.iter().chain(&solid).flatten();
    let bounds = corners
        .map(|&corner| Aabb::new(corner.to_godot(), Vector3::ZERO))
        .reduce(Aabb::merge);
    let start = spawns
        .first()
        .map(placement)
        .or_else(|| surf_levels::suggest_start(solid.into_iter()));
    mark(
        root,
        start.or_else(|| surf_levels::suggest_start(drawn.into_iter())),
        bounds.unwrap_or_default(),
    );
}

/// An empty named as a spawn is in Blender, or by the tools that convert maps.
fn is_spawn(node: &Gd<Node3D>) -> bool {
    let name = node.get_name().to_string().to_ascii_lowercase();
    let stem = name.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
    node.get_class() == "Node3D" && (stem == "spawn" || stem.starts_with("info_player_"))
}

fn placement(node: &Gd<Node3D>) -> Placement {
    let Transform3D { basis, origin } = transform_in_level(node);
    let back = basis.col_c();
    Placement {
        position: origin.to_array().into(),
        rotation: glam::Quat::from_rotation_y(back.x.atan2(back.z)),
    }
}

fn solid_triangles(node: &Gd<CollisionShape3D>) -> Vec<[glam::Vec3; 3]> {
    let faces = node
        .get_shape()
        .and_then(|shape| shape.try_cast::<ConcavePolygonShape3D>().ok())
        .map(|shape| shape.get_faces());
    placed_triangles(faces.unwrap_or_default().as_slice(), &node.clone().upcast())
}

fn placed_triangles(corners: &[Vector3], node: &Gd<Node3D>) -> Vec<[glam::Vec3; 3]> {
    let transform = transform_in_level(node);
    let is_mirrored = transform.basis.determinant() < 0.0;
    let place = |&[a, b, c]: &[Vector3; 3]| {
        let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
        corners.map(|corner| glam::Vec3::from((transform * corner).to_array()))
    };
    let triangles = corners.as_chunks().0.iter().map(place);
    triangles
        .filter(|triangle| triangle.iter().all(|corner| corner.is_finite()))
        .collect()
}
