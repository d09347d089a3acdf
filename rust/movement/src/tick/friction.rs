//! How the ground and the air take speed.

use super::Tick;
use super::accelerate::brake;
use super::wish::Wish;
use crate::model::Sign;

/// Slower than this, in m/s, is at rest. Friction with no stop speed would never get there.
const AT_REST: f32 = 1e-4;
/// Rounding must not turn running at full speed into sliding.
const SLIDE_MARGIN: f32 = 1.0 + 1e-5;

impl Tick<'_> {
    /// A tick of input and friction on the ground, by whichever law applies.
    pub(super) fn run_with_friction(&mut self, wish: &Wish) {
        let tuning = self.tuning;
        let speed = self.horizontal_speed();
        if tuning.slide_friction > 0.0 && speed > tuning.ground_speed_limit * SLIDE_MARGIN {
            self.slide(wish);
        } else if tuning.quadratic_friction {
            self.run_to_total_speed(wish, speed);
        } else {
            let loss = tuning.ground_friction * self.delta * speed.max(tuning.stop_speed);
            self.slow_to(speed - loss);
            self.accelerate_on_ground(wish);
        }
    }

    fn slide(&mut self, wish: &Wish) {
        self.state.velocity = brake(self.state.velocity, wish.direction * self.ground_gain(wish));
        self.slow_to(self.horizontal_speed() * (1.0 - self.tuning.slide_friction * self.delta));
    }

    /// Input is free up to run speed, and friction acts only on what input does not ask for.
    fn run_to_total_speed(&mut self, wish: &Wish, speed: f32) {
        let tuning = self.tuning;
        let coasting = if speed > tuning.stop_speed {
            let share_of_run = speed / tuning.ground_speed_limit.max(AT_REST);
            speed * (1.0 - tuning.ground_friction * share_of_run * self.delta)
        } else {
            0.0
        };
        self.state.velocity += wish.direction * self.ground_gain(wish);
        self.slow_to(coasting.max(tuning.ground_speed_limit * wish.strength));
    }

    pub(super) fn drag(&mut self) {
        if self.tuning.air_drag > 0.0 {
            let loss = self.tuning.air_drag * self.state.velocity.length() * self.delta;
            self.state.velocity *= (1.0 - loss).positive_part();
        }
    }

    fn horizontal_speed(&self) -> f32 {
        self.state.velocity.with_y(0.0).length()
    }

    /// Lowers horizontal speed to at most `speed`, keeping its direction.
    fn slow_to(&mut self, speed: f32) {
        let now = self.horizontal_speed();
        let scale = if speed < AT_REST {
            0.0
        } else {
            (speed / now).min(1.0)
        };
        self.state.velocity.x *= scale;
        self.state.velocity.z *= scale;
        if !self.outcome.jumped {
            // A walker's rise, where it has one, is part of its speed along the slope.
            self.state.velocity.y *= scale;
        }
    }
}
