//! Flying through everything.

use glam::Vec3;

use super::Character;
use super::input::Rules;
use crate::{Command, Outcome, State, WaterDepth, view_direction};

/// As a multiple of run speed.
const SPEED: f32 = 3.0;
/// The share of the difference from the wanted velocity that is made up each second.
const RESPONSE: f32 = 10.0;

impl Character {
    /// The keys follow the view's pitch. Jump rises, and crouch sinks.
    pub(super) fn fly(&mut self, command: &Command, rules: &Rules, delta: f32) {
        let pitch = (command.pitch).clamp(-State::PITCH_LIMIT, State::PITCH_LIMIT);
        let keys = command.movement / command.movement.abs().max_element().max(1.0);
        let right = view_direction(command.yaw, 0.0).cross(Vec3::Y);
        let rise = Vec3::Y * (f32::from(command.jump) - f32::from(command.crouch));
        let wish = right * keys.x - view_direction(command.yaw, pitch) * keys.y + rise;
        let wanted = wish.clamp_length_max(1.0) * rules.tuning.ground_speed_limit * SPEED;
        let limit = Vec3::splat(rules.tuning.max_axis_speed);
        let velocity = self.state.velocity.clamp(-limit, limit);
        let velocity = velocity.lerp(wanted, (RESPONSE * delta).min(1.0));

        self.outcome = Outcome::starting_at(&self.state);
        self.place(self.state.position + velocity * delta);
        (self.outcome.path).extend_to(self.state.position, 1.0, velocity);
        let state = &mut self.state;
        (state.velocity, state.yaw, state.pitch) = (velocity, command.yaw, pitch);
        state.tick = state.tick.wrapping_add(1);
        self.water = WaterDepth::Dry;
    }
}
