//! Turning keys and view into the direction and strength of input.

use glam::{Vec2, Vec3};

use super::Tick;
use crate::CrouchRule;

#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// Of unit length, or zero with no input. It is horizontal unless tilted into a slope.
    pub direction: Vec3,
    /// The share of full input, after crouching.
    pub strength: f32,
    pub air_strength: f32,
    /// The keys after easing: right is +x, forward is +y, and the length is at most 1.
    pub keys: Vec2,
    /// The view's level axes.
    pub forward: Vec3,
    pub right: Vec3,
}

impl Wish {
    /// The keys as a keyboard gives them: a diagonal is full on both axes.
    pub fn digital_keys(&self) -> Vec2 {
        let largest = self.keys.abs().max_element();
        if largest > 0.0 {
            self.keys / largest * self.keys.length()
        } else {
            Vec2::ZERO
        }
    }

    /// The view's forward direction, with its pitch.
    pub fn pitched_forward(&self, pitch: f32) -> Vec3 {
        self.forward * libm::cosf(pitch) + Vec3::Y * libm::sinf(pitch)
    }
}

impl Tick<'_> {
    pub(super) fn wish(&mut self) -> Wish {
        let movement = self.command.movement * Vec2::new(1.0, -1.0);
        // Scaling first keeps the length of an absurd input finite.
        let movement = movement / movement.abs().max_element().max(1.0);
        let keys = self.ease(movement.clamp_length_max(1.0));

        let (sin, cos) = libm::sincosf(self.command.yaw);
        let (forward, right) = (Vec3::new(-sin, 0.0, -cos), Vec3::new(cos, 0.0, -sin));
        let (direction, length) = (forward * keys.y + right * keys.x).normalize_and_length();
        let direction = if length > 0.0 { direction } else { Vec3::ZERO };
        self.mover.wish = direction;

        let slows = self.state.is_grounded() || self.tuning.crouch_slows_air_input;
        let crouch_scale = if slows { self.crouch_scale } else { 1.0 };
        // The plain rule counts the tick of a jump as one on the ground.
        let slows_takeoff =
            self.tuning.crouch_slows_air_input || self.tuning.crouch_rule == CrouchRule::Plain;
        Wish {
            direction,
            strength: length.min(1.0) * crouch_scale,
            air_strength: length.min(1.0) * if slows_takeoff { crouch_scale } else { 1.0 },
            keys,
            forward,
            right,
        }
    }

    /// Each axis grows with the square of the time for which it has been held.
    fn ease(&mut self, keys: Vec2) -> Vec2 {
        let time = self.tuning.input_ease_time;
        if time <= 0.0 {
            return keys;
        }
        let direction = keys.map(|key| if key == 0.0 { 0.0 } else { key.signum() });
        let held = (self.state.input_held * direction).max(Vec2::ZERO) + self.delta;
        let held = held.min(Vec2::splat(time));
        self.state.input_held = held * direction;
        keys * (held / time) * (held / time)
    }
}
