//! Wading, swimming, and climbing out at a ledge.

use glam::Vec3;

use super::Tick;
use super::accelerate::accelerate;
use super::wish::Wish;
use crate::WaterDepth;
use crate::collision::Surface;
use crate::model::LONG_AGO;

/// How far ahead of the hull's centre a bank may be, in hull widths.
const BANK_REACH: f32 = 0.75;
/// The longest that a leap out of the water lasts, in seconds.
const EXIT_TIME: f32 = 2.0;
/// A body sinking faster than this share of the exit speed has just jumped in.
const PLUNGING: f32 = 0.7;

impl Tick<'_> {
    /// Whether the water rules apply. They do not during a leap onto the bank.
    pub(super) fn is_swimming(&mut self, wish: &Wish) -> bool {
        if self.state.velocity.y <= 0.0 {
            self.state.since_water_exit = LONG_AGO;
        }
        if self.state.since_water_exit < EXIT_TIME || self.surroundings.water < WaterDepth::Waist {
            return false;
        }
        if self.surroundings.water == WaterDepth::Waist && self.faces_bank(wish) {
            self.state.launch();
            self.state.velocity.y = self.tuning.water_exit_speed;
            self.state.since_water_exit = 0.0;
            return false;
        }
        true
    }

    /// Valve's leaps are too slow to clear a bank under full gravity, so they get only its first half.
    pub(super) fn floats_out_of_water(&self) -> bool {
        self.state.since_water_exit < EXIT_TIME && !self.tuning.water_friction_by_depth
    }

    pub(super) fn wade(&mut self) {
        let wading = self.state.is_grounded() && self.surroundings.water == WaterDepth::Feet;
        if wading && self.tuning.wading_friction {
            self.water_friction();
        }
    }

    pub(super) fn swim(&mut self, wish: &Wish) {
        let (tuning, command) = (self.tuning, self.command);
        self.state.leave_ground();
        let mut input =
            wish.pitched_forward(self.state.pitch) * wish.keys.y + wish.right * wish.keys.x;
        if tuning.swim_up_speed == 0.0 {
            input.y += f32::from(command.jump) - f32::from(command.crouch);
        } else if command.jump {
            self.state.velocity.y = tuning.swim_up_speed;
        }
        self.water_friction();

        let updraft = self.surroundings.push.y;
        let top_speed = tuning.ground_speed_limit * tuning.swim_speed_scale;
        let (direction, speed) = match input.try_normalize() {
            Some(direction) => (direction, top_speed * input.length().min(1.0)),
            None if updraft > 0.0 => (Vec3::ZERO, 0.0),
            None => (Vec3::NEG_Y, tuning.sink_speed.min(top_speed)),
        };
        if speed > 0.0 {
            let gain = tuning.swim_acceleration * (speed / top_speed) * self.delta;
            let velocity = self.state.velocity;
            self.state.velocity = if tuning.water_friction_by_depth {
                accelerate(velocity, direction, speed, gain)
            } else {
                velocity + direction * (speed - velocity.length()).min(gain).max(0.0)
            };
        }
        self.state.velocity.y += updraft * self.delta;
    }

    fn water_friction(&mut self) {
        let mut friction = self.tuning.water_friction;
        if self.tuning.water_friction_by_depth {
            friction *= f32::from(self.surroundings.water as u8);
        }
        self.state.velocity *= (1.0 - friction * self.delta).max(0.0);
    }

    /// Swimming forward at a wall with open space above it.
    fn faces_bank(&mut self, wish: &Wish) -> bool {
        if wish.keys.y <= 0.0 || self.state.velocity.y < -PLUNGING * self.tuning.water_exit_speed {
            return false;
        }
        let hull = self.mover.hull;
        let ahead = wish.forward * (hull.reach(wish.forward) + (BANK_REACH - 0.5) * hull.size.x);
        let waist = self.state.position + hull.centre();
        let head = self.state.position + Vec3::Y * hull.size.y;
        let bank = self
            .mover
            .world
            .ray(waist, waist + ahead)
            .map(Surface::face);
        bank.is_some_and(|bank| !self.mover.is_walkable(&bank))
            && self.mover.world.ray(head, head + ahead).is_none()
    }
}
