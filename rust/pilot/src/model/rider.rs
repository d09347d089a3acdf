//! A body about to take a tick, and what its tuning lets it do.

use glam::Vec3;
use surf_movement::{Hull, State, Tuning, view_direction};

use super::plan;

/// Below this speed over the ground, in m/s, the velocity says nothing of where a rider is going.
const AIMLESS_SPEED: f32 = 1.5;
/// A face whose normal rises less than this (a slope of about 80°) is too steep to ride.
const LEAST_RAMP_RISE: f32 = 0.17;
const QUARTER: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Rider<'a> {
    pub state: &'a State,
    pub tuning: &'a Tuning,
    pub hull: Hull,
    pub is_swimming: bool,
    /// The length of the coming tick, in seconds.
    pub delta: f32,
}

impl Rider<'_> {
    /// Over the ground.
    pub(crate) fn speed(&self) -> f32 {
        plan::level(self.state.velocity).length()
    }

    pub(crate) fn facing(&self) -> Vec3 {
        view_direction(self.state.yaw, 0.0)
    }

    /// The level direction of its travel, unless it is nearly still.
    pub(crate) fn travel(&self) -> Option<Vec3> {
        plan::direction(self.state.velocity).filter(|_| self.speed() > AIMLESS_SPEED)
    }

    /// The normal of the face that it is surfing.
    pub(crate) fn ramp(&self) -> Option<Vec3> {
        let normal = self.state.surface_normal();
        normal.filter(|normal| self.state.is_surfing() && self.is_ramp(*normal))
    }

    pub(crate) fn is_floor(&self, normal: Vec3) -> bool {
        normal.y >= libm::cosf(self.tuning.max_slope_angle)
    }

    pub(crate) fn is_ramp(&self, normal: Vec3) -> bool {
        normal.y > LEAST_RAMP_RISE && !self.is_floor(normal)
    }

    /// The speed toward its own side at which a strafe key stops pushing.
    pub(crate) fn strafe_limit(&self) -> f32 {
        strafe_rule(self.tuning).0
    }

    /// The most speed that a strafe key adds in one tick.
    pub(crate) fn strafe_gain(&self) -> f32 {
        strafe_rule(self.tuning).1 * self.delta
    }

    /// The hardest push of one tick that loses no speed.
    pub(crate) fn hardest_push(&self) -> f32 {
        self.strafe_gain().min(2.0 * self.strafe_limit())
    }

    /// The same while rising slowly, which weakens some tunings.
    pub(crate) fn climbing_push(&self) -> f32 {
        let share = if self.tuning.quarter_strength_rule {
            QUARTER
        } else {
            1.0
        };
        (self.strafe_gain() * share).min(self.hardest_push())
    }

    pub(crate) fn is_rising_slowly(&self) -> bool {
        self.state.velocity.y > 0.0 && self.state.velocity.y <= self.tuning.lift_off_speed
    }

    /// The push of one tick that gains the most speed.
    pub(crate) fn best_push(&self) -> f32 {
        self.strafe_gain().min(self.strafe_limit())
    }
}

fn strafe_rule(tuning: &Tuning) -> (f32, f32) {
    match tuning.side_strafe_acceleration > 0.0 {
        true => (
            tuning.side_strafe_speed_limit,
            tuning.side_strafe_acceleration,
        ),
        false => (tuning.air_speed_limit, tuning.air_acceleration),
    }
}

/// Whether a strafe key can hold a fast body on the gentlest face that is too steep to stand on.
pub fn can_surf(tuning: &Tuning) -> bool {
    let slide = tuning.gravity * libm::tanf(tuning.max_slope_angle);
    !tuning.limit_total_air_speed && strafe_rule(tuning).1 > slide
}
