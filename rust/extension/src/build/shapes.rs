//! Collision shapes.

use glam::Vec3;
use godot::classes::{
    BoxShape3D, CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, Shape3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use surf_levels::Shape;

use super::arrays::packed;
use crate::support::convert::ToGodotVector;

pub(super) fn shape_node(shape: &Shape) -> Gd<CollisionShape3D> {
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
