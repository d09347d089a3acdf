//! A ramp's mesh, shape and default material.

use glam::{Vec2, Vec3};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, CollisionShape3D, Material, ShaderMaterial};
use godot::obj::IndexEnum;
use godot::prelude::*;
use surf_levels::Shape;
use surf_ramps::Mesh;

use super::arrays::packed;
use super::grid::LINES;
use super::{shaders, shapes};
use crate::support::convert::ToGodotVector;

const SHADER: &str = include_str!("ramp.gdshader");

pub fn mesh(source: &Mesh) -> Gd<ArrayMesh> {
    let vectors = |items: &[Vec3]| packed(items, Vec3::to_godot).to_variant();
    let uvs = |items: &[Vec2]| packed(items, |uv| Vector2::new(uv.x, uv.y)).to_variant();
    let tangents = Vec::from_iter(source.tangents.iter().flat_map(|it| it.to_array()));
    let indices = packed(&source.indices, |index| index as i32);
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    for (slot, array) in [
        (ArrayType::VERTEX, vectors(&source.positions)),
        (ArrayType::NORMAL, vectors(&source.normals)),
        (ArrayType::TANGENT, packed(&tangents, |it| it).to_variant()),
        (ArrayType::TEX_UV, uvs(&source.uvs)),
        (ArrayType::TEX_UV2, uvs(&source.lightmap_uvs)),
        (ArrayType::INDEX, indices.to_variant()),
    ] {
        arrays.set(slot.to_index(), &array);
    }
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    let size = source.lightmap_size.as_ivec2();
    mesh.set_lightmap_size_hint(Vector2i::new(size.x, size.y));
    mesh
}

/// GodotPhysics3D turns mirrored triangles inside out, so below a mirrored node the shape is a mirror
/// image, in a holder that mirrors it back.
pub fn shape_node(source: &Mesh, is_mirrored: bool) -> Gd<CollisionShape3D> {
    let mirror = Vec3::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
    let mut corners = source.corners();
    if is_mirrored {
        corners.reverse();
        corners.iter_mut().for_each(|corner| *corner *= mirror);
    }
    let mut node = shapes::shape_node(&Shape::Triangles {
        corners,
        two_sided: false,
    });
    node.set_scale(mirror.to_godot());
    node
}

pub fn default_material() -> Gd<Material> {
    let mut material = ShaderMaterial::new_gd();
    material.set_name("ramp");
    material.set_shader(&shaders::shared(&[LINES, SHADER]));
    material.upcast()
}
