//! Batches to meshes, and the nodes that draw them.

use glam::{Vec2, Vec3, Vec4};
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, GeometryInstance3D, Material};
use godot::obj::{IndexEnum, NewAlloc};
use godot::prelude::*;
use surf_compiled::looks::Batch;

use super::color::{color, on_screen};
use crate::build::arrays::packed;
use crate::support::convert::ToGodotVector;

/// A surface's arrays.
pub(super) struct Arrays(VarArray);

impl Arrays {
    pub fn new(positions: &[Vec3]) -> Self {
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        Self(arrays).with(ArrayType::VERTEX, packed(positions, Vec3::to_godot))
    }

    pub fn of_model(mesh: &surf_compiled::library::Mesh) -> Self {
        Self::textured(&mesh.positions, &mesh.normals, &mesh.uvs, &mesh.indices)
    }

    pub fn of_batch(batch: &Batch) -> Self {
        let light = |light: Vec4| color(on_screen(light.truncate()), light.w);
        Self::textured(&batch.positions, &batch.normals, &batch.uvs, &batch.indices)
            .with(ArrayType::TEX_UV2, packed(&batch.lightmap_uvs, vector2))
            .with(ArrayType::COLOR, packed(&batch.colors, light))
    }

    fn textured(positions: &[Vec3], normals: &[Vec3], uvs: &[Vec2], indices: &[u32]) -> Self {
        Self::new(positions)
            .with(ArrayType::NORMAL, packed(normals, Vec3::to_godot))
            .with(ArrayType::TEX_UV, packed(uvs, vector2))
            .with(ArrayType::INDEX, packed(indices, |index| index as i32))
    }

    /// An empty array is left out.
    pub fn with<T: godot::meta::PackedElement>(
        mut self,
        slot: ArrayType,
        array: PackedArray<T>,
    ) -> Self {
        if !array.is_empty() {
            self.0.set(slot.to_index(), &array.to_variant());
        }
        self
    }

    pub fn add_to(self, mesh: &mut ArrayMesh, material: &Gd<Material>) {
        let index = mesh.get_surface_count();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &self.0);
        mesh.surface_set_material(index, material);
        mesh.surface_set_name(index, &material.get_name());
    }

    pub fn into_mesh(self, material: &Gd<Material>) -> Gd<ArrayMesh> {
        let mut mesh = ArrayMesh::new_gd();
        self.add_to(&mut mesh, material);
        mesh
    }
}

fn vector2(uv: Vec2) -> Vector2 {
    Vector2::new(uv.x, uv.y)
}

/// The map's shadows are in its lightmaps, and a game's sun would draw it all again for nothing.
pub(super) fn instance<T: NewAlloc + Inherits<GeometryInstance3D>>() -> Gd<T> {
    let mut node = T::new_alloc();
    let geometry = node.upcast_mut::<GeometryInstance3D>();
    geometry.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    geometry.set_gi_mode(GiMode::DISABLED);
    node
}
