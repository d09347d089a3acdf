//! Meshes and collision shapes as nodes.

use glam::Vec3;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, BoxShape3D, CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    MeshInstance3D, Shape3D, StaticBody3D, SurfaceTool,
};
use godot::meta::PackedElement;
use godot::obj::{IndexEnum, NewGd};
use godot::prelude::*;
use surf_levels::{Geometry, Shape, Surface};

use super::attach;
use super::materials::{Finish, Materials};
use crate::support::convert::ToGodotVector;

/// Adds geometry to one level.
pub(super) struct Builder<'l> {
    pub materials: Materials<'l>,
    root: Gd<Node3D>,
    /// `Shape1`, `Shape2` and so on. Every body uses them, so each is made once.
    shape_names: Vec<GString>,
}

impl<'l> Builder<'l> {
    pub fn new(root: &Gd<Node3D>, materials: Materials<'l>) -> Self {
        Self {
            materials,
            root: root.clone(),
            shape_names: Vec::new(),
        }
    }

    pub fn add(&mut self, geometry: &Geometry, parent: &mut Node) {
        for (number, surfaces) in (1..).zip(&geometry.meshes) {
            let mut instance = MeshInstance3D::new_alloc();
            instance.set_mesh(&mesh(surfaces, &mut self.materials));
            attach(&mut instance, &format!("Mesh{number}"), parent, &self.root);
        }
        for (number, shapes) in (1..).zip(&geometry.bodies) {
            let mut body = StaticBody3D::new_alloc();
            attach(&mut body, &format!("Body{number}"), parent, &self.root);
            self.add_shapes(shapes, &mut body);
        }
    }

    pub fn add_shapes(&mut self, shapes: &[Shape], parent: &mut Node) {
        let unnamed = self.shape_names.len() + 1..=shapes.len();
        self.shape_names
            .extend(unnamed.map(|number| GString::from(&format!("Shape{number}"))));
        for (shape, name) in shapes.iter().zip(&self.shape_names) {
            attach(&mut shape_node(shape), name, parent, &self.root);
        }
    }
}

fn shape_node(shape: &Shape) -> Gd<CollisionShape3D> {
    match shape {
        Shape::Box { center, size } => holder(*center, |resource: &mut Gd<BoxShape3D>| {
            resource.set_size(size.to_godot());
        }),
        Shape::Hull { center, points } => {
            holder(*center, |resource: &mut Gd<ConvexPolygonShape3D>| {
                resource.set_points(&packed(points, Vec3::to_godot));
            })
        }
        Shape::Triangles { corners, two_sided } => {
            holder(Vec3::ZERO, |resource: &mut Gd<ConcavePolygonShape3D>| {
                resource.set_backface_collision_enabled(*two_sided);
                resource.set_faces(&packed(corners, Vec3::to_godot));
            })
        }
    }
}

/// Generic, because casting a resource costs as much as filling it.
fn holder<T: NewGd + Inherits<Shape3D>>(
    center: Vec3,
    fill: impl FnOnce(&mut Gd<T>),
) -> Gd<CollisionShape3D> {
    let mut resource = T::new_gd();
    // Jolt rounds edges by the margin, which would cut a groove along every seam.
    resource.upcast_mut::<Shape3D>().set_margin(0.0);
    fill(&mut resource);
    let mut node = CollisionShape3D::new_alloc();
    node.set_shape(&resource);
    node.set_position(center.to_godot());
    node
}

fn mesh(surfaces: &[Surface], materials: &mut Materials) -> Gd<ArrayMesh> {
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

fn packed<T: Copy, U: PackedElement>(items: &[T], convert: impl Fn(T) -> U) -> PackedArray<U> {
    let mut array = PackedArray::new();
    array.resize(items.len());
    for (slot, &item) in array.as_mut_slice().iter_mut().zip(items) {
        *slot = convert(item);
    }
    array
}
