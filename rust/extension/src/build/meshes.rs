//! Meshes, with a surface for each material.

use glam::Vec3;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, SurfaceTool};
use godot::obj::IndexEnum;
use godot::prelude::*;
use surf_levels::Surface;

use super::arrays::packed;
use super::materials::{Finish, Materials};
use crate::support::convert::ToGodotVector;

pub(super) fn mesh(surfaces: &[Surface], materials: &mut Materials) -> Gd<ArrayMesh> {
    let mut mesh = ArrayMesh::new_gd();
    for (index, surface) in (0..).zip(surfaces) {
        let finish = materials.get(surface.material);
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays(surface, finish));
        mesh.surface_set_material(index, &finish.material);
        mesh.surface_set_name(index, &finish.name);
    }
    mesh
}

fn arrays(surface: &Surface, finish: &Finish) -> VarArray {
    let texels = if surface.uvs_in_texels {
        finish.texture_size
    } else {
        Vector2::ONE
    };
    let uvs = packed(&surface.uvs, |uv| Vector2::new(uv.x, uv.y) / texels);
    let indices = packed(&surface.indices, |index| index as i32);
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    for (slot, array) in [
        (
            ArrayType::VERTEX,
            packed(&surface.positions, Vec3::to_godot).to_variant(),
        ),
        (
            ArrayType::NORMAL,
            packed(&surface.normals, Vec3::to_godot).to_variant(),
        ),
        (ArrayType::TEX_UV, uvs.to_variant()),
        (ArrayType::INDEX, indices.to_variant()),
    ] {
        arrays.set(slot.to_index(), &array);
    }
    if !finish.needs_tangents {
        return arrays;
    }
    let mut tool = SurfaceTool::new_gd();
    tool.create_from_arrays(&arrays);
    tool.generate_tangents();
    tool.commit_to_arrays()
}
