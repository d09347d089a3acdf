//! The keys and the view that turn a body in the air or on a ramp.
//!
//! A strafe key pushes until the speed toward its side reaches a limit. So the angle between the
//! view and the velocity sets the push exactly, and a key can be held for a whole ramp.

use glam::{Vec2, Vec3};
use surf_movement::Command;

use crate::model::{Rider, plan};

/// The seconds in which most of an error of heading is made up.
const RESPONSE_TIME: f32 = 0.08;
/// A drift against the held key, in m/s, that is put up with so that the keys do not chatter.
const SWAP_DRIFT: f32 = 0.3;
/// The most that a push leans along the travel, as a cosine. More would leave too little for turning.
const MOST_LEAN: f32 = 0.45;
/// The least share of a push that is taken to survive a ramp.
const LEAST_GRIP: f32 = 0.05;
/// In m/s².
const BRAKING: f32 = 40.0;

/// What a rider does with their speed in the air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pace {
    #[default]
    Coast,
    /// Strafes from side to side for all the speed that there is.
    Stretch,
    /// Slows to this speed over the ground.
    Brake(f32),
}

impl Pace {
    /// The speed over the ground after some seconds.
    pub(crate) fn speed_after(self, rider: &Rider, speed: f32, seconds: f32) -> f32 {
        match self {
            Self::Coast => speed,
            Self::Stretch => {
                let push = rider.best_push();
                let gain = push * (2.0 * rider.strafe_limit() - push);
                (speed * speed + gain * seconds / rider.delta).sqrt()
            }
            Self::Brake(wanted) => (speed - braking(rider) * seconds).max(wanted.min(speed)),
        }
    }
}

fn braking(rider: &Rider) -> f32 {
    BRAKING.min(rider.tuning.air_acceleration)
}

#[derive(Default)]
pub struct Hands {
    /// -1 is left, 1 is right, and 0 is neither.
    key: f32,
}

impl Hands {
    pub fn steer(&mut self, rider: &Rider, heading: Vec3, pace: Pace) -> Command {
        let travel = rider.travel().unwrap_or(heading);
        let drift = match rider.travel() {
            Some(_) => plan::angle(heading, travel) * rider.speed(),
            None => rider.state.velocity.dot(plan::right_of(heading)),
        };
        let mut push = -drift * (rider.delta / RESPONSE_TIME).min(1.0);
        let ramp = rider.ramp();
        match (ramp, pace) {
            (Some(normal), _) => {
                let outward = normal.dot(plan::right_of(travel));
                let slide = rider.tuning.gravity * rider.delta * normal.y * outward;
                push = (push - slide) / (1.0 - outward * outward).max(LEAST_GRIP);
            }
            (None, Pace::Stretch) => return strafe_towards(rider, heading),
            (None, Pace::Brake(wanted)) if rider.speed() > wanted => return brake(rider, travel),
            _ => {}
        }
        if push * self.key <= 0.0 && (drift.abs() > SWAP_DRIFT || ramp.is_some()) {
            let is_into_ramp = ramp.is_some_and(|it| it.dot(plan::right_of(travel)) * push < 0.0);
            if is_into_ramp || drift.abs() > SWAP_DRIFT {
                self.key = push.signum();
            }
        }
        let most = match rider.is_rising_slowly() {
            true => rider.climbing_push(),
            false => rider.hardest_push(),
        };
        let push = (push * self.key).max(0.0).min(most);
        strafe(rider, travel, self.key, push)
    }
}

/// The strafe that gains the most speed, on the side of `heading`.
pub fn strafe_towards(rider: &Rider, heading: Vec3) -> Command {
    let travel = rider.travel().unwrap_or(heading);
    let key = plan::angle(travel, heading).signum();
    strafe(rider, travel, key, rider.best_push())
}

fn strafe(rider: &Rider, travel: Vec3, key: f32, push: f32) -> Command {
    let lean = (rider.strafe_limit() - push) / rider.speed().max(f32::EPSILON);
    let cannot_idle = push == 0.0 && lean > MOST_LEAN;
    let lean = match rider.travel() {
        Some(_) => lean.clamp(-MOST_LEAN, MOST_LEAN),
        None => MOST_LEAN,
    };
    Command {
        movement: Vec2::X * if cannot_idle { 0.0 } else { key },
        yaw: plan::yaw_of(plan::turned(travel, -key * libm::asinf(lean))),
        ..Command::default()
    }
}

/// Part of the back key, as a stick gives it, since all of it can stop a body in a few ticks.
fn brake(rider: &Rider, travel: Vec3) -> Command {
    let share = braking(rider) / rider.tuning.air_acceleration.max(f32::EPSILON);
    Command {
        movement: Vec2::Y * share,
        yaw: plan::yaw_of(travel),
        ..Command::default()
    }
}
