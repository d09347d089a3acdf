//! Asking what a hull overlaps where it stands.

use glam::Vec3;
use godot::classes::PhysicsShapeQueryParameters3D;
use godot::prelude::*;
use surf_movement::Hull;

use super::hull::{inset_shape, upright_at};

/// A query that is kept for as long as the hull keeps its size.
#[derive(Default)]
pub struct ShapeQuery(Option<(Hull, Gd<PhysicsShapeQueryParameters3D>)>);

impl ShapeQuery {
    pub fn at(&mut self, hull: &Hull, feet: Vec3) -> &mut Gd<PhysicsShapeQueryParameters3D> {
        self.0.take_if(|(made_for, _)| made_for != hull);
        let (_, query) = self.0.get_or_insert_with(|| {
            let mut query = PhysicsShapeQueryParameters3D::new_gd();
            query.set_shape(&inset_shape(hull));
            (*hull, query)
        });
        query.set_transform(upright_at(feet + hull.centre()));
        query
    }
}
