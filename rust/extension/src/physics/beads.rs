//! A capsule as a row of spheres.
//!
//! GodotPhysics3D has a capsule touch a convex shape's faces and edges as if they went on past its
//! corners. Its spheres are exact.

use glam::Vec3;
use godot::classes::{PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;
use surf_movement::Hull;

use super::hull::upright_at;

/// The widest gap between two spheres' centres, as a share of their radius.
const SPACING: f32 = 0.2;
const MOST: usize = 32;

/// The centres of the spheres that fill a capsule.
pub fn centres(hull: &Hull, feet: Vec3) -> impl Iterator<Item = Vec3> {
    let (radius, spine) = (hull.half_size().x, hull.size.y - hull.size.x);
    let gaps = ((spine / (radius * SPACING)).ceil() as usize).clamp(1, MOST);
    (0..=gaps).map(move |index| feet + Vec3::Y * (radius + spine * index as f32 / gaps as f32))
}

/// The point on a capsule's axis that is nearest to `point`.
pub fn centre_by(hull: &Hull, feet: Vec3, point: Vec3) -> Vec3 {
    let radius = hull.half_size().x;
    feet + Vec3::Y * (point.y - feet.y).min(hull.size.y - radius).max(radius)
}

#[derive(Default)]
pub struct Bead(Option<(f32, Gd<PhysicsShapeQueryParameters3D>)>);

impl Bead {
    pub fn at(&mut self, radius: f32, centre: Vec3) -> &mut Gd<PhysicsShapeQueryParameters3D> {
        self.0.take_if(|(made_for, _)| *made_for != radius);
        let (_, query) = self.0.get_or_insert_with(|| {
            let mut sphere = SphereShape3D::new_gd();
            sphere.set_radius(radius);
            let mut query = PhysicsShapeQueryParameters3D::new_gd();
            query.set_shape(&sphere);
            (radius, query)
        });
        query.set_transform(upright_at(centre));
        query
    }
}
