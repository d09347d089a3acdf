//! Timers, recorders and meters, which see each tick before a script's handlers can disturb it.

use std::rc::Rc;

use surf_movement::logic::Cue;
use surf_movement::{Event, Input, State, Tuning};

use super::Simulation;
use crate::support::listeners::Listeners;
use crate::volumes::Crossing;

/// Counts that, unlike the saved state, never go back.
#[derive(Clone, Copy, Default)]
pub struct History {
    /// Ticks that were not resimulated. Each is counted before its signals.
    pub live_ticks: u64,
    /// Teleports, respawns and loaded checkpoints.
    pub cuts: u64,
}

impl History {
    pub(super) fn with_cut(mut self) -> Self {
        self.cuts += 1;
        self
    }

    pub(super) fn with_live_tick(mut self) -> Self {
        self.live_ticks += 1;
        self
    }
}

/// A tick that has just run.
pub struct LiveTick<'a> {
    pub simulation: &'a Simulation,
    pub input: &'a Input,
    pub delta: f64,
    /// As the tick left it.
    pub state: &'a State,
    pub tuning: &'a Tuning,
    pub events: &'a [Event],
    /// Those of the events, with their nodes.
    pub crossings: &'a [Crossing],
    /// The game's orders to movers that it carried out.
    pub cues: &'a [Cue],
    pub history: History,
    pub noclip: bool,
    /// False if it was resimulated.
    pub is_fresh: bool,
}

type Listener = dyn Fn(&LiveTick);

/// Follows a body until it is dropped.
pub struct Following {
    _listener: Rc<Listener>,
}

#[derive(Default)]
pub struct Followers(Listeners<Listener>);

impl Followers {
    /// `listener` sees only fresh ticks.
    pub fn add(&self, listener: impl Fn(&LiveTick) + 'static) -> Following {
        self.add_with_replays(move |tick| {
            if tick.is_fresh {
                listener(tick);
            }
        })
    }

    /// `listener` sees resimulated ticks too.
    pub fn add_with_replays(&self, listener: impl Fn(&LiveTick) + 'static) -> Following {
        let _listener: Rc<Listener> = Rc::new(listener);
        self.0.add(&_listener);
        Following { _listener }
    }
}

impl Simulation {
    /// A follower's own signals may free the body.
    pub(super) fn tell_followers(&self, tick: &LiveTick) {
        self.followers.0.each(|listener| {
            if self.node.is_instance_valid() {
                listener(tick);
            }
        });
    }
}
