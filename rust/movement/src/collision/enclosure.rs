//! Telling that the hull is inside a closed triangle mesh, such as CSG, which pushes nothing out.

use glam::Vec3;

use super::Mover;
use crate::{Collider, Hit};

/// How far above and below the hull's centre a mesh's faces are sought, in hull sizes.
const REACH: f32 = 2.0;
/// How many faces of other colliders a ray looks past, and how far past each it starts again.
const OTHER_FACES: usize = 3;
const PAST: f32 = 0.002;

impl Mover<'_> {
    /// A mesh's faces show only from outside, which is how this tells. In the open it is one ray.
    pub(crate) fn top_of_enclosing_mesh(&mut self, feet: Vec3) -> Option<Vec3> {
        let centre = feet + self.hull.centre();
        let reach = Vec3::Y * (self.hull.size.max_element() * REACH);
        let top = self.world.ray(centre + reach, centre)?;
        let mesh = top.collider;
        if self
            .face_of(mesh, centre, top.point + Vec3::Y * PAST)
            .is_some()
        {
            return None;
        }
        let bottom = self.face_of(mesh, centre - reach, centre)?;
        let floor = self.face_of(mesh, centre, bottom.point - Vec3::Y * PAST);
        floor.is_none().then_some(top.point)
    }

    /// The first face of one collider between two points. A mesh may be sunk into another floor.
    fn face_of(&mut self, collider: Collider, mut from: Vec3, to: Vec3) -> Option<Hit> {
        for _ in 0..=OTHER_FACES {
            let face = self.world.ray(from, to)?;
            if face.collider == collider {
                return Some(face);
            }
            from = face.point.move_towards(to, PAST);
        }
        None
    }
}
