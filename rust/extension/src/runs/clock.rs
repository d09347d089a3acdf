//! Feeds a body's ticks to a timer.

use std::cell::Cell;

use surf_movement::Event;
use surf_movement::runs::{TimedTick, Zone};

use super::zones::{stages_around, starts_holding, zone_crossing};
use crate::simulation::{LiveTick, SharedKeeper};

/// Ground strafing runs a little over the ground speed limit.
const SETTLED_SPEED_MARGIN: f32 = 1.05;
/// A body on the ground is at rest below this speed, in m/s.
const REST_SPEED: f32 = 0.01;

/// Shared with the timer's node, so that a tick does not borrow that.
#[derive(Default)]
pub(super) struct Clock {
    pub keeper: SharedKeeper,
    pub requires_all_stages: Cell<bool>,
}

impl Clock {
    pub fn count(&self, tick: &LiveTick) {
        let (simulation, state) = (tick.simulation, tick.state);
        let is_catching_up = |event: &&Event| matches!(event, Event::CaughtUp(_));
        let (caught_up, crossed) =
            (tick.crossings).split_at(tick.events.iter().filter(is_catching_up).count());
        let mut crossings: Vec<_> = caught_up.iter().filter_map(zone_crossing).collect();
        let caught_up = crossings.len();
        crossings.extend(crossed.iter().filter_map(zone_crossing));
        let meets = |zone| crossings.iter().any(|crossing| crossing.zone == zone);
        let starts = meets(Zone::Start).then(|| starts_holding(simulation));
        let effects = meets(Zone::Start).then(|| simulation.lasting_effects());
        let stages =
            (self.requires_all_stages.get() && meets(Zone::End)).then(|| stages_around(simulation));

        let ground_speed = state.is_grounded().then(|| state.velocity.length());
        let running_speed = tick.tuning.ground_speed_limit * SETTLED_SPEED_MARGIN;
        let mut timed = TimedTick::default();
        (timed.number, timed.is_fresh) = (state.tick, tick.is_fresh);
        timed.conditions = simulation.conditions(tick.tuning, tick.delta);
        (timed.crossings, timed.caught_up) = (&crossings, caught_up);
        timed.starts = starts.as_deref().unwrap_or_default();
        timed.required_stages = stages.as_deref().unwrap_or_default();
        timed.settled = ground_speed.is_some_and(|speed| speed <= running_speed);
        timed.at_rest = ground_speed.is_some_and(|speed| speed < REST_SPEED);
        timed.teleported = tick.events.contains(&Event::Teleported);
        (timed.is_affected, timed.effects) = (simulation.has_lasting_effects(), effects.as_ref());

        let mut keeper = self.keeper.borrow_mut();
        if tick.noclip {
            keeper.mark_practice();
        }
        if let Some(effects) = keeper.count(&timed) {
            simulation.set_lasting_effects(&effects);
        }
    }
}
