//! Standing on things that move.

use glam::Vec3;

use super::Tick;
use crate::collision::Surface;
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
        if let Some(before) = ground.pose.filter(|before| *before != platform.pose)
            && let Some(moved) =
                (self.mover).ground_moved(feet, &ground.surface, &before, &platform.pose)
        {
            carry = moved;
            ground.surface.point += carry;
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
}
