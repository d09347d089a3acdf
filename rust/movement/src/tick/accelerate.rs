//! How input adds speed.

use glam::Vec3;

use super::Tick;
use super::wish::Wish;
use crate::model::Sign;

/// Source's surface factor while rising slowly.
const QUARTER_STRENGTH: f32 = 0.25;

/// The capped projection: adds up to `gain` along the unit `direction`, but only as much as keeps
/// the velocity's projection on it under `limit`.
///
/// Speed across `direction` is not limited, which is why strafing and outside forces exceed it.
pub fn accelerate(velocity: Vec3, direction: Vec3, limit: f32, gain: f32) -> Vec3 {
    let room = limit - velocity.dot(direction);
    velocity + direction * room.min(gain).positive_part()
}

/// Adds only the part of `change` that slows the horizontal velocity, and never reverses it.
pub(super) fn brake(velocity: Vec3, change: Vec3) -> Vec3 {
    let flat = velocity.with_y(0.0);
    let heading = flat.normalize_or_zero();
    velocity + heading * change.dot(heading).negative_part().max(-flat.length())
}

impl Tick<'_> {
    pub(super) fn ground_gain(&self, wish: &Wish) -> f32 {
        self.tuning.ground_acceleration * wish.strength * self.delta
    }

    pub(super) fn accelerate_on_ground(&mut self, wish: &Wish) {
        let limit = self.tuning.ground_speed_limit * wish.strength;
        let gain = self.ground_gain(wish);
        self.state.velocity = accelerate(self.state.velocity, wish.direction, limit, gain);
    }

    pub(super) fn accelerate_in_air(&mut self, wish: &Wish) {
        let tuning = self.tuning;
        let velocity = self.state.velocity;
        let strength = wish.air_strength * self.vertical_key_scale(wish);
        let only_sideways = wish.keys.y == 0.0 && wish.keys.x != 0.0;

        // The limit caps the wish speed, but the gain uses the uncapped one.
        let wish_speed = strength * tuning.ground_speed_limit.max(tuning.air_speed_limit);
        let (limit, mut acceleration) = if only_sideways && tuning.side_strafe_acceleration > 0.0 {
            let limit = tuning.side_strafe_speed_limit;
            let share = if wish_speed < limit {
                wish_speed / limit
            } else {
                1.0
            };
            (limit * share, tuning.side_strafe_acceleration * share)
        } else {
            let opposed = velocity.dot(wish.direction) < 0.0;
            let scale = if opposed { tuning.air_brake_scale } else { 1.0 };
            let limit = wish_speed.min(tuning.air_speed_limit);
            (limit, tuning.air_acceleration * strength * scale)
        };
        acceleration *= self.surface_factor();

        let gain = acceleration * self.delta;
        self.state.velocity = if tuning.limit_total_air_speed {
            within_total_speed(velocity, wish.direction * gain, tuning.air_speed_limit)
        } else {
            accelerate(velocity, wish.direction, limit, gain)
        };
        if wish.keys.x == 0.0 && tuning.air_control > 0.0 {
            self.steer(wish.direction);
        }
    }

    pub(super) fn surface_factor(&self) -> f32 {
        if self.state.quarter_strength {
            QUARTER_STRENGTH
        } else {
            1.0
        }
    }

    /// Quake 3 shares full input between three axes, though the vertical one does nothing in air.
    fn vertical_key_scale(&self, wish: &Wish) -> f32 {
        let keys = wish.digital_keys();
        let vertical = self.command.jump != self.command.crouch;
        let largest = keys.abs().max_element();
        if !(self.tuning.vertical_keys_weaken_input && vertical && largest > 0.0) {
            return 1.0;
        }
        (keys.length_squared() / (keys.length_squared() + 1.0)).sqrt() / largest
    }

    /// CPMA's air control turns the velocity toward `direction` and keeps its speed.
    fn steer(&mut self, direction: Vec3) {
        let flat = self.state.velocity.with_y(0.0);
        let alignment = flat.normalize_or_zero().dot(direction);
        if alignment > 0.0 {
            let pull = self.tuning.air_control * self.delta * alignment * alignment;
            let turned = (flat + direction * pull).normalize_or_zero() * flat.length();
            self.state.velocity = turned.with_y(self.state.velocity.y);
        }
    }
}

/// Takes `change` whole if horizontal speed stays under `limit`, and otherwise only brakes.
fn within_total_speed(velocity: Vec3, change: Vec3, limit: f32) -> Vec3 {
    let candidate = velocity + change;
    if candidate.with_y(0.0).length() < limit {
        candidate
    } else {
        brake(velocity, change)
    }
}
