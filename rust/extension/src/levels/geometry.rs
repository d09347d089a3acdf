//! Meshes and collision shapes as nodes.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, BoxShape3D, CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    MeshInstance3D, Shape3D, StaticBody3D, SurfaceTool,
};
use godot::meta::PackedElement;
use godot::obj::{IndexEnum, NewGd};
use godot::prelude::*;
use surf_levels::{Geometry, Shape, Surface};

use super::materials::{Finish, Materials};
use super::{attach, vector};

/// Adds geometry to one level.
pub(super) struct Builder<'l> {
    pub materials: Materials<'l>,
    root: Gd<Node3D>,
    mesh_names: Numbered,
    body_names: Numbered,
    shape_names: Numbered,
}

impl<'l> Builder<'l> {
    pub fn new(root: &Gd<Node3D>, materials: Materials<'l>) -> Self {
        Self {
            materials,
            root: root.clone(),
            mesh_names: Numbered("Mesh", Vec::new()),
            body_names: Numbered("Body", Vec::new()),
            shape_names: Numbered("Shape", Vec::new()),
        }
    }

    pub fn add(&mut self, geometry: &Geometry, parent: &mut Node) {
        let names = self.mesh_names.first(geometry.meshes.len());
        for (surfaces, name) in geometry.meshes.iter().zip(names) {
            let mut instance = MeshInstance3D::new_alloc();
            instance.set_mesh(&mesh(surfaces, &mut self.materials));
            attach(&mut instance, name, parent, &self.root);
        }
        for (index, shapes) in geometry.bodies.iter().enumerate() {
            let mut body = StaticBody3D::new_alloc();
            let name = &self.body_names.first(index + 1)[index];
            attach(&mut body, name, parent, &self.root);
            self.add_shapes(shapes, &mut body);
        }
    }

    pub fn add_shapes(&mut self, shapes: &[Shape], parent: &mut Node) {
        for (shape, name) in shapes.iter().zip(self.shape_names.first(shapes.len())) {
            attach(&mut shape_node(shape), name, parent, &self.root);
        }
    }
}

/// A stem, and the names made of it so far: `Shape1`, `Shape2` and so on.
struct Numbered(&'static str, Vec<GString>);

impl Numbered {
    fn first(&mut self, count: usize) -> &[GString] {
        let Self(stem, names) = self;
        let numbers = names.len() + 1..=count;
        names.extend(numbers.map(|number| GString::from(&format!("{stem}{number}"))));
        &names[..count]
    }
}

fn shape_node(shape: &Shape) -> Gd<CollisionShape3D> {
    match shape {
        Shape::Box { center, size } => holder(*center, |resource: &mut Gd<BoxShape3D>| {
            resource.set_size(vector(*size));
        }),
        Shape::Hull { center, points } => {
            holder(*center, |resource: &mut Gd<ConvexPolygonShape3D>| {
                resource.set_points(&packed(points, vector));
            })
        }
        Shape::Triangles { corners, two_sided } => holder(
            glam::Vec3::ZERO,
            |resource: &mut Gd<ConcavePolygonShape3D>| {
                resource.set_backface_collision_enabled(*two_sided);
                resource.set_faces(&packed(corners, vector));
            },
        ),
    }
}

/// Generic, because casting a resource costs as much as filling it.
fn holder<T: NewGd + Inherits<Shape3D>>(
    center: glam::Vec3,
    fill: impl FnOnce(&mut Gd<T>),
) -> Gd<CollisionShape3D> {
    let mut resource = T::new_gd();
    // Jolt rounds edges by the margin, which would cut a groove along every seam.
    resource.upcast_mut::<Shape3D>().set_margin(0.0);
    fill(&mut resource);
    let mut node = CollisionShape3D::new_alloc();
    node.set_shape(&resource);
    node.set_position(vector(center));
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
            packed(&surface.positions, vector).to_variant(),
        ),
        (
            ArrayType::NORMAL,
            packed(&surface.normals, vector).to_variant(),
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
