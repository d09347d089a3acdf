//! Names the faces of the bodies that Godot's own scene importer makes.

use godot::classes::{
    CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, GltfState,
    IGltfDocumentExtension, StaticBody3D,
};
use godot::prelude::*;

use crate::levels::colliders::{descendants, loses_its_mesh};
use crate::levels::triangles::Triangles;
use crate::physics::surfaces;

/// Metadata that carries a mesh's corners, names and counts over to the body that replaces it.
const LOST_MESH: &str = "_surf_lost_mesh";

/// The importer frees a `-colonly` mesh before any of its plugins sees the scene. This runs earlier.
#[derive(GodotClass)]
#[class(init, tool, internal, base = GltfDocumentExtension)]
pub(super) struct SurfGltfSurfaces;

#[godot_api]
impl IGltfDocumentExtension for SurfGltfSurfaces {
    fn import_post(
        &mut self,
        _: Option<Gd<GltfState>>,
        root: Option<Gd<Node>>,
    ) -> godot::global::Error {
        let root = root.and_then(|root| root.try_cast::<Node3D>().ok());
        for mut node in root.iter().flat_map(descendants::<Node3D>) {
            if loses_its_mesh(&node.get_name().to_string()) {
                keep_mesh(&mut node);
            }
        }
        godot::global::Error::OK
    }
}

/// Passes over the bodies that it has named already.
pub(super) fn name_faces(root: &Gd<Node3D>) {
    for mut node in descendants::<Node3D>(root) {
        let lost = take_mesh(&mut node);
        let Ok(body) = node.try_cast::<StaticBody3D>() else {
            continue;
        };
        if surfaces::has_table(&body) {
            continue;
        }
        let triangles = match lost {
            Some(lost) => fitted(lost, &body),
            None => mesh_above(&body),
        };
        if let Some(triangles) = triangles {
            triangles.name_faces_of(&mut body.upcast());
        }
    }
}

/// A body with a place of its own is another object, which only happens to be a child.
fn mesh_above(body: &StaticBody3D) -> Option<Triangles> {
    let parent = body.get_parent()?.try_cast().ok()?;
    (body.get_transform() == Transform3D::IDENTITY).then(|| Triangles::of(&parent))
}

fn keep_mesh(node: &mut Gd<Node3D>) {
    let Triangles { corners, surfaces } = Triangles::of(node);
    if corners.is_empty() {
        return;
    }
    let names: PackedStringArray = surfaces.iter().map(|(name, _)| name.into()).collect();
    let counts: PackedInt64Array = surfaces.iter().map(|&(_, count)| count as i64).collect();
    let corners = PackedVector3Array::from(corners);
    let parts = [
        corners.to_variant(),
        names.to_variant(),
        counts.to_variant(),
    ];
    node.set_meta(LOST_MESH, &VarArray::from_iter(parts).to_variant());
}

fn take_mesh(node: &mut Gd<Node3D>) -> Option<Triangles> {
    let kept = node.has_meta(LOST_MESH).then(|| node.get_meta(LOST_MESH))?;
    node.remove_meta(LOST_MESH);
    let parts: VarArray = kept.try_to().ok()?;
    let corners: PackedVector3Array = parts.get(0)?.try_to().ok()?;
    let names: PackedStringArray = parts.get(1)?.try_to().ok()?;
    let counts: PackedInt64Array = parts.get(2)?.try_to().ok()?;
    let surfaces = names.as_slice().iter().zip(counts.as_slice());
    Some(Triangles {
        corners: corners.to_vec(),
        surfaces: surfaces
            .map(|(name, &count)| (name.to_string(), count as usize))
            .collect(),
    })
}

/// The importer has applied its root scale since the mesh was kept, and the body's shapes show it.
fn fitted(mut triangles: Triangles, body: &StaticBody3D) -> Option<Triangles> {
    let reach = |points: &[Vector3]| {
        points
            .iter()
            .map(|point| point.length())
            .fold(0.0, f32::max)
    };
    let reach_of_shape = |child: Gd<Node>| {
        let shape = child.try_cast::<CollisionShape3D>().ok()?.get_shape()?;
        let points = match shape.try_cast::<ConcavePolygonShape3D>() {
            Ok(shape) => shape.get_faces(),
            Err(shape) => shape.try_cast::<ConvexPolygonShape3D>().ok()?.get_points(),
        };
        Some(reach(points.as_slice()))
    };
    let scaled = body
        .get_children()
        .iter_shared()
        .filter_map(reach_of_shape)
        .reduce(f32::max)?;
    let scale = scaled / reach(&triangles.corners);
    triangles
        .corners
        .iter_mut()
        .for_each(|corner| *corner *= scale);
    scale.is_normal().then_some(triangles)
}
