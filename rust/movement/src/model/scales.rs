//! Multipliers that last for one tick.

use std::ops::Mul;

use super::tuning::Tuning;

/// How a game changes one tick's rules without changing its tuning. Each is 1 by default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scales {
    /// The ground's speed limit, and its acceleration with it. Air strafing is left alone.
    pub speed: f32,
    /// How fast input adds speed: on the ground, in the air and in water.
    pub acceleration: f32,
    /// The ground's friction.
    pub friction: f32,
    /// May be negative.
    pub gravity: f32,
}

impl Default for Scales {
    fn default() -> Self {
        Self {
            speed: 1.0,
            acceleration: 1.0,
            friction: 1.0,
            gravity: 1.0,
        }
    }
}

impl Mul for Scales {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self {
            speed: self.speed * other.speed,
            acceleration: self.acceleration * other.acceleration,
            friction: self.friction * other.friction,
            gravity: self.gravity * other.gravity,
        }
    }
}

impl Scales {
    /// A tick takes a larger scale as this, and NaN as 1.
    pub const LIMIT: f32 = 1000.0;

    pub(crate) fn bounded(self) -> Self {
        let bound = |scale: f32, lowest| match scale.is_nan() {
            true => 1.0,
            false => scale.clamp(lowest, Self::LIMIT),
        };
        Self {
            speed: bound(self.speed, 0.0),
            acceleration: bound(self.acceleration, 0.0),
            friction: bound(self.friction, 0.0),
            gravity: bound(self.gravity, -Self::LIMIT),
        }
    }

    /// All but gravity, which zones scale too.
    pub(crate) fn apply(self, mut tuning: Tuning, is_walking: bool) -> Tuning {
        if is_walking {
            tuning.ground_speed_limit *= self.speed;
            tuning.ground_acceleration *= self.speed;
            // Or friction would outweigh a slow walker's acceleration.
            tuning.stop_speed *= self.speed.min(1.0);
        }
        tuning.ground_acceleration *= self.acceleration;
        tuning.air_acceleration *= self.acceleration;
        tuning.side_strafe_acceleration *= self.acceleration;
        tuning.air_control *= self.acceleration;
        tuning.swim_acceleration *= self.acceleration;
        tuning.ground_friction *= self.friction;
        tuning.slide_friction *= self.friction;
        tuning
    }
}
