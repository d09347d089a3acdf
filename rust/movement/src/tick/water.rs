//! Wading and swimming.

use glam::Vec3;

use super::Tick;
use super::accelerate::accelerate;
use super::wish::Wish;
use crate::model::Sign;
use crate::{SwimRule, WaterDepth};

/// How many times over a Source swimmer who looks up gets the upward part of forward input.
const STEEP_RISE: f32 = 3.0;

impl Tick<'_> {
    pub(super) fn wade(&mut self) {
        let drags = self.state.is_grounded() || self.tuning.swim_rule == SwimRule::Quake3;
        if drags && self.surroundings.water == WaterDepth::Feet && self.tuning.wading_friction {
            self.water_friction();
        }
    }

    /// Each of the three depths takes a Quake 3 runner a third of the way to swimming speed.
    pub(super) fn wading_wish(&self, wish: &Wish) -> Wish {
        let mut wish = *wish;
        if self.tuning.swim_rule == SwimRule::Quake3 && self.surroundings.water == WaterDepth::Feet
        {
            let share = 1.0 - (1.0 - self.tuning.swim_speed_scale) / 3.0;
            wish.strength = wish.strength.min(share);
        }
        wish
    }

    pub(super) fn swim(&mut self, wish: &Wish) {
        let tuning = self.tuning;
        self.state.leave_ground();
        if self.command.jump && tuning.swim_up_speed != 0.0 && self.state.leap.is_none() {
            self.state.velocity.y = tuning.swim_up_speed;
        }
        self.water_friction();

        let input = self.swim_input(wish);
        let updraft = self.surroundings.push.y;
        let top_speed = tuning.ground_speed_limit * tuning.swim_speed_scale;
        let (direction, speed) = match input.try_normalize() {
            Some(direction) => (direction, top_speed * input.length().min(1.0)),
            None if updraft > 0.0 => (Vec3::ZERO, 0.0),
            None => (Vec3::NEG_Y, tuning.sink_speed.min(top_speed)),
        };
        if speed > 0.0 {
            let gain = tuning.swim_acceleration * (speed / top_speed) * self.delta * self.grip();
            let velocity = self.state.velocity;
            self.state.velocity = if tuning.water_friction_by_depth {
                accelerate(velocity, direction, speed, gain)
            } else {
                velocity + direction * (speed - velocity.length()).min(gain).positive_part()
            };
        }
        self.state.velocity.y += updraft * self.delta;
    }

    /// Where the swimmer wants to go. A length of 1 or more asks for full speed.
    fn swim_input(&self, wish: &Wish) -> Vec3 {
        let (tuning, command) = (self.tuning, self.command);
        let mut input =
            wish.pitched_forward(self.state.pitch) * wish.keys.y + wish.right * wish.keys.x;
        if matches!(tuning.swim_rule, SwimRule::Source | SwimRule::GoldSrc) {
            input *= self.crouch_scale;
        }
        if tuning.swim_up_speed == 0.0 {
            input.y += f32::from(command.jump) - f32::from(command.crouch);
        } else if tuning.swim_rule == SwimRule::Source {
            input.y += match command.jump {
                true => 1.0,
                false => (input.y * (STEEP_RISE - 1.0)).clamp(0.0, 1.0),
            };
        }
        input
    }

    fn water_friction(&mut self) {
        let mut friction = self.tuning.water_friction * self.grip();
        if self.tuning.water_friction_by_depth {
            friction *= f32::from(self.surroundings.water as u8);
        }
        self.state.velocity *= (1.0 - friction * self.delta).positive_part();
    }

    /// The share of the water's friction and of a swimmer's acceleration that acts.
    fn grip(&self) -> f32 {
        match self.tuning.swim_rule {
            SwimRule::Source => self.surface_factor(),
            _ => 1.0,
        }
    }
}
