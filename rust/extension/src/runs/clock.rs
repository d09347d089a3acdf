//! Feeds a body's ticks to a timer.

use std::cell::RefCell;

use surf_movement::runs::{Ending, Timer, TimerEvent};

use super::zones::{is_in_start, zone_crossing};
use crate::simulation::LiveTick;

/// Ground strafing runs a little over the ground speed limit.
const SETTLED_SPEED_MARGIN: f32 = 1.05;

/// Shared with the timer's node, so that a tick does not borrow that.
#[derive(Default)]
pub(super) struct Clock {
    pub timer: Timer,
    /// The body's tick count when we last counted one.
    pub last_tick: Option<u64>,
    pub tick_length: Option<f64>,
}

impl Clock {
    pub fn count(this: &RefCell<Self>, tick: &LiveTick) -> Vec<TimerEvent> {
        let (simulation, state) = (tick.simulation, tick.state);
        let conditions = simulation.conditions(tick.tuning, tick.delta);
        let running_speed = tick.tuning.ground_speed_limit * SETTLED_SPEED_MARGIN;
        let crossings: Vec<_> = tick.crossings.iter().filter_map(zone_crossing).collect();
        let ending = Ending {
            in_start: !crossings.is_empty() && is_in_start(simulation),
            settled: state.is_grounded() && state.velocity.length() <= running_speed,
        };
        let mut this = this.borrow_mut();
        // A rollback returns to the tick that it left. Any other `load_state` is a quick load.
        let previous = this.last_tick.replace(state.tick);
        if tick.noclip || previous.is_some_and(|last| last.wrapping_add(1) != state.tick) {
            this.timer.mark_practice();
        }
        this.tick_length = Some(tick.delta);
        this.timer.tick(conditions, &crossings, ending)
    }
}
