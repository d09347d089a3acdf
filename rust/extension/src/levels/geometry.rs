//! Meshes and collision shapes as nodes.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, BoxShape3D, CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    MeshInstance3D, Shape3D, StaticBody3D, SurfaceTool,
};
use godot::obj::IndexEnum;
use godot::prelude::*;
use surf_levels::{Geometry, Shape, Surface};

use super::materials::{Finish, Materials};
use super::{attach, vector};

pub(super) fn add(
    geometry: &Geometry,
    materials: &mut Materials,
    parent: &Gd<Node>,
    root: &Gd<Node3D>,
) {
    for (index, surfaces) in geometry.meshes.iter().enumerate() {
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(&mesh(surfaces, materials));
        attach(
            &instance.upcast(),
            &format!("Mesh{}", index + 1),
            parent,
            root,
        );
    }
    for (index, shapes) in geometry.bodies.iter().enumerate() {
        let body = StaticBody3D::new_alloc().upcast();
        attach(&body, &format!("Body{}", index + 1), parent, root);
        add_shapes(shapes, &body, root);
    }
}

pub(super) fn add_shapes(shapes: &[Shape], parent: &Gd<Node>, root: &Gd<Node3D>) {
    for (index, shape) in shapes.iter().enumerate() {
        let (resource, center) = shape_resource(shape);
        let mut node = CollisionShape3D::new_alloc();
        node.set_shape(&resource);
        node.set_position(vector(center));
        attach(&node.upcast(), &format!("Shape{}", index + 1), parent, root);
    }
}

fn shape_resource(shape: &Shape) -> (Gd<Shape3D>, glam::Vec3) {
    let (mut resource, center): (Gd<Shape3D>, _) = match shape {
        Shape::Box { center, size } => {
            let mut resource = BoxShape3D::new_gd();
            resource.set_size(vector(*size));
            (resource.upcast(), *center)
        }
        Shape::Hull { center, points } => {
            let mut resource = ConvexPolygonShape3D::new_gd();
            resource.set_points(&packed(points));
            (resource.upcast(), *center)
        }
        Shape::Triangles { corners, two_sided } => {
            let mut resource = ConcavePolygonShape3D::new_gd();
            resource.set_backface_collision_enabled(*two_sided);
            resource.set_faces(&packed(corners));
            (resource.upcast(), glam::Vec3::ZERO)
        }
    };
    // Jolt rounds edges by the margin, which would cut a groove along every seam.
    resource.set_margin(0.0);
    (resource, center)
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
    let uvs: Vec<Vector2> = surface
        .uvs
        .iter()
        .map(|uv| Vector2::new(uv.x, uv.y) / texels)
        .collect();
    let indices: Vec<i32> = surface.indices.iter().map(|&index| index as i32).collect();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(
        ArrayType::VERTEX.to_index(),
        &packed(&surface.positions).to_variant(),
    );
    arrays.set(
        ArrayType::NORMAL.to_index(),
        &packed(&surface.normals).to_variant(),
    );
    arrays.set(
        ArrayType::TEX_UV.to_index(),
        &PackedVector2Array::from(uvs.as_slice()).to_variant(),
    );
    arrays.set(
        ArrayType::INDEX.to_index(),
        &PackedInt32Array::from(indices.as_slice()).to_variant(),
    );
    if !finish.needs_tangents {
        return arrays;
    }
    let mut tool = SurfaceTool::new_gd();
    tool.create_from_arrays(&arrays);
    tool.generate_tangents();
    tool.commit_to_arrays()
}

fn packed(points: &[glam::Vec3]) -> PackedVector3Array {
    PackedVector3Array::from(
        points
            .iter()
            .copied()
            .map(vector)
            .collect::<Vec<_>>()
            .as_slice(),
    )
}
