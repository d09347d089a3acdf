//! A recording in progress.

use std::cell::RefCell;

use godot::prelude::*;
use surf_movement::runs::{Replay, ReplayHeader, Snapshot};
use surf_movement::{Command, State};

use crate::physics::physics_engine;
use crate::simulation::{History, LiveTick, Simulation};

struct Recording {
    replay: Replay,
    /// The body's, at the last frame.
    history: History,
    is_full: bool,
}

/// Shared with the recorder's node, so that a tick does not borrow that.
#[derive(Default)]
pub(super) struct Tape(RefCell<Option<Recording>>);

impl Tape {
    pub fn start(&self, simulation: &Simulation, start_time: f64) {
        let header = ReplayHeader {
            physics_engine: physics_engine(),
            tuning: simulation.tuning().to_bytes(),
            start_state: simulation.save(),
            start_time,
            ..ReplayHeader::default()
        };
        let state = simulation.state();
        let view = Command {
            yaw: state.yaw,
            pitch: state.pitch,
            ..Command::default()
        };
        let mut replay = Replay::new(header, view, snapshot(&state));
        replay.setup = simulation.setup();
        self.0.replace(Some(Recording {
            replay,
            history: simulation.history(),
            is_full: false,
        }));
    }

    pub fn is_running(&self) -> bool {
        self.0.borrow().is_some()
    }

    pub fn record(&self, tick: &LiveTick) {
        let mut recording = self.0.borrow_mut();
        // One that an earlier signal of this same tick started has nothing to add.
        let Some(recording) = (recording.as_mut())
            .filter(|it| !it.is_full && it.history.live_ticks < tick.history.live_ticks)
        else {
            return;
        };
        let mut after = snapshot(tick.state);
        after.teleported = tick.history.cuts != recording.history.cuts;
        recording.history = tick.history;
        recording.is_full = !(recording.replay).record_input(*tick.input, tick.delta, after);
        if recording.is_full {
            let ticks = Replay::MAX_TICKS;
            godot_warn!("The replay is full at {ticks} ticks; the rest is left out.");
        }
    }

    pub fn take(&self) -> Option<Replay> {
        self.0.take().map(|recording| recording.replay)
    }
}

pub(super) fn snapshot(state: &State) -> Snapshot {
    Snapshot {
        position: state.position,
        velocity: state.velocity,
        crouching: state.is_crouching(),
        teleported: false,
    }
}
