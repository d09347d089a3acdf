//! Finding by ray what the front of the hull has only just reached.
//!
//! A sweep sees it a tick late, since the swept shape is inset and Jolt rounds off the thin end of
//! a wedge. That matters where the games' rules turn on the tick of first contact.

use glam::Vec3;

use super::footing::{NOSING, RESTING};
use super::probe::BORDER;
use super::{LEVEL, Mover, Surface, Surfaces, Travel};
use crate::HullShape;

/// The highest that a slope rises, in metres, before a sweep sees it.
const UNSEEN_RISE: f32 = 0.05;

impl Mover<'_> {
    /// Looks under the leading corner of a box that has walked over level ground, and meets any
    /// slope or ramp that starts there. If that is still the same floor, it returns it and the drop
    /// onto it, so this ray takes the place of the one that confirms the ground.
    pub(crate) fn feel_ahead(&mut self, travel: &mut Travel) -> Option<(Surface, f32)> {
        let floor = travel
            .footing
            .filter(|floor| !floor.is_edge && floor.normal.y > LEVEL)?;
        let heading = travel.velocity.with_y(0.0);
        if self.hull.shape != HullShape::Box || heading == Vec3::ZERO {
            return None;
        }
        let corner = heading.signum() * self.hull.size;
        let toe = travel.position + self.hull.touch_point(Vec3::Y, corner, BORDER).with_y(0.0);
        let ends = (toe + Vec3::Y * UNSEEN_RISE, toe - Vec3::Y * RESTING);
        let face = Surface::face(self.world.ray(ends.0, ends.1)?);
        let drop = face.drop(&self.hull, travel.position);
        if face.is_parallel_to(&floor) {
            return (drop.abs() <= RESTING).then_some((face, drop));
        }
        let is_run_into = heading.dot(face.normal) < 0.0 && (-UNSEEN_RISE..0.0).contains(&drop);
        if face.is_ramp() && is_run_into {
            // An attempt at a step may have come down on the floor, which is now left behind.
            travel.met.forget(&floor);
            self.resolve(travel, &face, &mut Surfaces::default());
            travel.shift(Vec3::ZERO);
        }
        None
    }

    /// The top of one of the `walls` that the hull has just begun to pass over, and the drop onto it.
    pub(crate) fn ledge_behind(
        &mut self,
        feet: Vec3,
        reach: f32,
        walls: &Surfaces,
    ) -> Option<(Surface, f32)> {
        walls.iter().find_map(|wall| {
            let is_crossed =
                wall.gap(&self.hull, feet) < -BORDER && self.is_in_front_of(feet, wall);
            let behind = wall.point - feet - wall.normal * NOSING;
            (is_crossed && !wall.is_ramp()).then(|| self.highest_tread(feet, reach, &[behind]))?
        })
    }
}
