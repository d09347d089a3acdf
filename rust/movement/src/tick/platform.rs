//! Standing on things that move.

use glam::{Affine3A, Vec3};

use super::Tick;
use crate::collision::{LONGEST_CARRY, Surface};
use crate::model::Ground;

impl Tick<'_> {
    /// Makes `surface` the ground. The velocity becomes relative to it.
    pub(super) fn stand_on(&mut self, surface: Surface) {
        let state = &mut *self.state;
        state.launched = false;
        state.surfaces.forget(&surface);
        if let Some(ground) = &mut state.ground
            && ground.surface.collider == surface.collider
        {
            ground.surface = surface;
            return;
        }
        let platform = self.mover.world.platform(surface.collider, state.position);
        let velocity = platform.map_or(Vec3::ZERO, |platform| platform.velocity);
        let previous = state.ground.map_or(Vec3::ZERO, |ground| ground.velocity);
        state.velocity += (previous - velocity).with_y(0.0);
        state.ground = Some(Ground {
            surface,
            pose: platform.map(|platform| platform.pose),
            velocity,
        });
    }

    /// Moves the body as far as its ground has moved since the last tick.
    pub(super) fn ride_platform(&mut self) {
        let Some(mut ground) = self.state.ground else {
            return;
        };
        let feet = self.state.position;
        let platform = self.mover.world.platform(ground.surface.collider, feet);
        let Some(platform) = platform else { return };

        let mut carry = Vec3::ZERO;
        if let Some(before) = ground.pose.filter(|before| *before != platform.pose) {
            carry = displacement(&before, &platform.pose, feet);
            let moved = Surface {
                point: ground.surface.point + carry,
                ..ground.surface
            };
            // A state from another process may name a collider that is something else here.
            let is_there = carry.length() < LONGEST_CARRY
                && (moved.is_edge || self.is_ground_at(feet + carry, &moved));
            if is_there {
                ground.surface = moved;
            } else {
                carry = Vec3::ZERO;
            }
        }
        // A static body that a script moves reports no velocity.
        ground.velocity = match platform.velocity {
            Vec3::ZERO => carry / self.delta,
            reported => reported,
        };
        if platform.is_conveyor {
            carry += platform.velocity * self.delta;
        }
        ground.pose = Some(platform.pose);
        self.state.ground = Some(ground);
        self.state.position = self.mover.carry(feet, carry, ground.surface.collider);
    }

    fn is_ground_at(&mut self, feet: Vec3, surface: &Surface) -> bool {
        // On a turning platform the remembered point may swing off the edge, so try the middle too.
        let middle = Surface {
            point: feet,
            ..*surface
        };
        [surface, &middle].into_iter().any(|place| {
            let found = self.mover.feel(feet, place);
            found.is_some_and(|found| found.collider == surface.collider)
        })
    }
}

/// How far a point fixed to a body moves between two of its poses. NaN for a flattened pose.
fn displacement(before: &Affine3A, after: &Affine3A, point: Vec3) -> Vec3 {
    let shift = Vec3::from(after.translation - before.translation);
    if before.matrix3 == after.matrix3 {
        return shift;
    }
    if !before.matrix3.determinant().is_normal() {
        return Vec3::NAN;
    }
    let arm = point - Vec3::from(before.translation);
    shift + after.matrix3 * (before.matrix3.inverse() * arm) - arm
}
