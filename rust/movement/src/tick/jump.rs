//! Deciding to jump, and how fast.

use super::Tick;
use crate::model::{LONG_AGO, Sign};
use crate::{JumpRule, SlopeRule};

/// Timers are sums of tick lengths, so one that should equal a setting may be this far over.
const TIMER_ROUNDING: f32 = 1e-5;
/// Rounding must not put a speed exactly at the cap's threshold over it.
const CAP_MARGIN: f32 = 1.0 + 1e-6;

impl Tick<'_> {
    pub(super) fn read_jump_button(&mut self) {
        let state = &mut *self.state;
        let waits = self.tuning.jump_rule == JumpRule::Quake && state.since_jump_press < LONG_AGO;
        if self.command.jump && (!state.jump_held || waits) {
            state.since_jump_press = 0.0;
        }
        state.jump_held = self.command.jump;
    }

    /// Sets the upward speed if the body jumps. A jump on the first grounded tick escapes friction,
    /// which is the bunnyhop.
    pub(super) fn jump(&mut self) -> bool {
        let (state, tuning) = (&*self.state, self.tuning);
        let held = tuning.auto_bunnyhop && self.command.jump;
        let in_coyote_time = state.since_ground <= tuning.coyote_time + TIMER_ROUNDING;
        let can_jump = state.is_grounded() || (tuning.coyote_time > 0.0 && in_coyote_time);
        if !(can_jump && (held || self.has_jump_press())) {
            return false;
        }

        self.cap_jump_speed();
        let state = &mut *self.state;
        let mut speed = tuning.jump_speed;
        if state.since_jump < tuning.double_jump_time {
            speed += tuning.double_jump_boost;
        }
        if tuning.ramp_jumps || tuning.slopes() == SlopeRule::QuakeWorld {
            speed += state.velocity.y.positive_part();
        }
        state.velocity.y = speed;
        self.record_jump();
        true
    }

    /// Whether jump was pressed on this tick, or within the buffer, and has not been used.
    pub(super) fn has_jump_press(&self) -> bool {
        self.state.since_jump_press <= self.tuning.jump_buffer_time + TIMER_ROUNDING
    }

    pub(super) fn record_jump(&mut self) {
        self.state.since_jump = 0.0;
        self.state.since_jump_press = LONG_AGO;
        self.outcome.jumped = true;
    }

    /// How many ticks of gravity this jump loses before its first move.
    pub(super) fn takeoff_gravity(&self) -> f32 {
        if self.is_bent() {
            self.tuning.crouched_takeoff_gravity
        } else {
            self.tuning.takeoff_gravity
        }
    }

    fn cap_jump_speed(&mut self) {
        let tuning = self.tuning;
        let threshold = tuning.bunnyhop_cap_threshold * tuning.ground_speed_limit * CAP_MARGIN;
        if tuning.bunnyhop_cap && self.state.velocity.length() > threshold {
            let speed = tuning.bunnyhop_cap_speed * tuning.ground_speed_limit;
            self.state.velocity = self.state.velocity.clamp_length_max(speed);
        }
    }
}
