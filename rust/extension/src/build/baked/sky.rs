//! The sky's faces and material, and the viewport that holds a 3D skybox.

use glam::Vec3;
use godot::classes::node::{PhysicsInterpolationMode, ProcessMode};
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{
    BoxMesh, Camera3D, Environment, Material, MeshInstance3D, ShaderMaterial, SubViewport,
};
use godot::prelude::*;
use surf_compiled::looks::Looks;
use surf_levels::{Axes, Options};

use super::color::uniform;
use super::meshes::{Arrays, instance};
use super::palette::{COMMON, Palette};
use super::sky_node::SurfSky3D;
use crate::build::nodes::attach;
use crate::build::shaders;
use crate::support::convert::ToGodotVector;
use crate::support::link::Link;

const SHADER: &str = include_str!("sky.gdshader");
/// Map units. No two points of a map are further apart.
const SKYBOX_REACH: f64 = 131_072.0;
/// Map units.
const SKYBOX_NEAR: f64 = 2.0;

/// Returns the node that takes the 3D skybox's meshes, if it has one that can be seen.
pub(super) fn add(
    looks: &Looks,
    palette: &mut Palette,
    options: &Options,
    root: &Gd<Node3D>,
) -> Option<Gd<Node>> {
    if looks.sky_faces.is_empty() {
        return None;
    }
    let material = material(looks, palette, options.axes);
    let mesh = Arrays::new(&looks.sky_faces).into_mesh(&material);
    let Some(skybox) = &looks.skybox else {
        let mut faces = instance::<MeshInstance3D>();
        faces.set_mesh(&mesh);
        attach(&mut faces, "Sky", &mut root.clone(), root);
        return None;
    };
    let mut faces = instance::<SurfSky3D>();
    faces.set_mesh(&mesh);
    // Each copy of the scene shows a picture of its own.
    let mut own = material.duplicate_resource();
    own.set_local_to_scene(true);
    faces.set_material_override(&own);
    // After whatever moves the game's camera, even during a pause.
    faces.set_process_priority(i32::MAX);
    faces.set_process_mode(ProcessMode::ALWAYS);
    attach(&mut faces, "Sky", &mut root.clone(), root);

    let mut viewport = SubViewport::new_alloc();
    viewport.set_use_own_world_3d(true);
    viewport.set_update_mode(UpdateMode::DISABLED);
    viewport.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    attach(&mut viewport, "Skybox", &mut faces, root);
    let reach = (SKYBOX_REACH * options.scale) as f32;
    let mut camera = Camera3D::new_alloc();
    camera.set_near((SKYBOX_NEAR * options.scale) as f32);
    camera.set_far(2.0 * reach);
    // The game's own is applied when the picture is shown.
    camera.set_environment(&Environment::new_gd());
    attach(&mut camera, "Camera", &mut viewport, root);
    let mut walls = BoxMesh::new_gd();
    walls.set_size(Vector3::splat(reach));
    walls.set_flip_faces(true);
    walls.set_material(&material);
    let mut backdrop = instance::<MeshInstance3D>();
    backdrop.set_mesh(&walls);
    backdrop.set_position(skybox.origin.to_godot());
    attach(&mut backdrop, "Backdrop", &mut viewport, root);

    let mut sky = faces.bind_mut();
    sky.skybox_camera = Link::to(Some(&camera));
    sky.skybox_origin = skybox.origin.to_godot();
    sky.skybox_scale = skybox.scale;
    Some(viewport.upcast())
}

fn material(looks: &Looks, palette: &mut Palette, axes: Axes) -> Gd<Material> {
    let mut material = ShaderMaterial::new_gd();
    material.set_name(&looks.sky_name);
    material.set_shader(&shaders::shared(&[COMMON, SHADER]));
    let mut set = |name: &str, value: Variant| material.set_shader_parameter(name, &value);
    let sides = looks.sky.as_ref().map_or([None; 6], |sky| sky.faces);
    let mut uvs = [Vector4::ZERO; 6];
    for (index, side) in sides.into_iter().enumerate() {
        if let Some((source, texture)) = side.and_then(|side| palette.textured(side)) {
            let [width, _, _, height, u, v] = source.uv_transform.to_cols_array();
            uvs[index] = Vector4::new(width, height, u, v);
            set(&format!("side_{index}"), texture.to_variant());
        }
    }
    set("side_uvs", PackedVector4Array::from(uvs).to_variant());
    let [x, y, z] = match axes {
        Axes::KeepX => [Vec3::X, Vec3::NEG_Z, Vec3::Y],
        Axes::XToZ => [Vec3::Z, Vec3::X, Vec3::Y],
    }
    .map(Vec3::to_godot);
    set("to_map_axes", Basis::from_rows(x, y, z).to_variant());
    let weather = palette.weather;
    set("zenith_color", uniform(weather.zenith, 1.0));
    set("horizon_color", uniform(weather.horizon, 1.0));
    set("cloud_color", uniform(weather.clouds, 1.0));
    set("stars", f32::from(weather.has_stars).to_variant());
    material.upcast()
}
