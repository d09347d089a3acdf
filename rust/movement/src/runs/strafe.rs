//! How well a player air-strafes: sync, gain per jump, and the turn rate against the ideal.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::replay::turn_between;
use crate::{Command, Tuning};

/// Mouse counts arrive unevenly, so a single tick's turn is too noisy to show.
const TURN_AVERAGE_SECONDS: f32 = 0.1;
/// Longer than this on the ground, and the next jump begins a new chain.
const CHAIN_BREAK_SECONDS: f32 = 0.25;

/// What the meter needs to know of a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct StrafeTick {
    pub command: Command,
    pub delta: f32,
    pub velocity: Vec3,
    pub grounded: bool,
    pub jumped: bool,
    pub teleported: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpReport {
    pub speed: f32,
    pub gain: f32,
    pub sync: f32,
}

#[derive(Clone, Debug, Default)]
pub struct StrafeMeter {
    yaw: Option<f32>,
    speed: f32,
    turn_rate: f32,
    ideal_turn_rate: f32,
    ground_time: f32,
    /// The speed at the last jump or fall, while its chain lasts.
    takeoff_speed: Option<f32>,
    turning_ticks: u32,
    synced_ticks: u32,
}

impl StrafeMeter {
    pub fn tick(&mut self, tick: &StrafeTick, tuning: &Tuning) -> Option<JumpReport> {
        let turn = (self.yaw).map_or(0.0, |yaw| turn_between(yaw, tick.command.yaw));
        self.yaw = Some(tick.command.yaw);
        self.speed = tick.velocity.xz().length();
        let blend = 1.0 - libm::expf(-tick.delta / TURN_AVERAGE_SECONDS);
        self.turn_rate += (turn.abs() / tick.delta - self.turn_rate) * blend;

        if tick.grounded {
            self.ground_time += tick.delta;
            self.ideal_turn_rate = 0.0;
        } else {
            self.ground_time = 0.0;
            self.ideal_turn_rate = ideal_turn(self.speed, tick, tuning) / tick.delta;
            self.count_sync(turn, tick);
        }

        if tick.teleported {
            // A teleport may turn the view, which is no doing of the player's.
            self.yaw = None;
            self.begin_flight(None);
        } else if self.ground_time > CHAIN_BREAK_SECONDS {
            self.begin_flight(None);
        }
        let report = tick.jumped.then(|| JumpReport {
            speed: self.speed,
            gain: self.gain(),
            sync: self.takeoff_speed.map_or(0.0, |_| self.sync()),
        });
        if tick.jumped || (!tick.grounded && self.takeoff_speed.is_none()) {
            self.begin_flight(Some(self.speed));
        }
        report
    }

    fn begin_flight(&mut self, takeoff_speed: Option<f32>) {
        self.takeoff_speed = takeoff_speed;
        self.turning_ticks = 0;
        self.synced_ticks = 0;
    }

    /// Judged by direction, not by key, so that sideways and backward strafing count.
    fn count_sync(&mut self, turn: f32, tick: &StrafeTick) {
        if turn == 0.0 {
            return;
        }
        let (sin, cos) = libm::sincosf(-tick.command.yaw);
        let wish = Vec2::new(cos, sin).rotate(tick.command.movement);
        let pull_to_the_left = wish.perp_dot(tick.velocity.xz());
        self.turning_ticks += 1;
        self.synced_ticks += u32::from(pull_to_the_left * turn > 0.0);
    }

    pub fn sync(&self) -> f32 {
        self.synced_ticks as f32 / self.turning_ticks.max(1) as f32
    }

    pub fn gain(&self) -> f32 {
        self.takeoff_speed.map_or(0.0, |before| self.speed - before)
    }

    pub fn turn_rate(&self) -> f32 {
        self.turn_rate
    }

    pub fn ideal_turn_rate(&self) -> f32 {
        self.ideal_turn_rate
    }
}

/// The angle through which the best possible push turns the velocity in one tick. A view that
/// turns as far keeps the wish direction at the best angle.
fn ideal_turn(speed: f32, tick: &StrafeTick, tuning: &Tuning) -> f32 {
    if speed <= 0.0 || tuning.limit_total_air_speed {
        return 0.0;
    }
    let only_sideways = tick.command.movement.x != 0.0 && tick.command.movement.y == 0.0;
    let (acceleration, limit) = if only_sideways && tuning.side_strafe_acceleration > 0.0 {
        (
            tuning.side_strafe_acceleration,
            tuning.side_strafe_speed_limit,
        )
    } else {
        (tuning.air_acceleration, tuning.air_speed_limit)
    };
    let push = (acceleration * tick.delta).min(limit);
    let cos = ((limit - push) / speed).min(1.0);
    let sin = (1.0 - cos * cos).sqrt();
    libm::atan2f(push * sin, speed + push * cos)
}
