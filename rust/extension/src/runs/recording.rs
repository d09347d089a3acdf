//! Feeds a body's ticks to a tape.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use surf_movement::runs::{Replay, ReplayHeader, Snapshot, Tape, TapedTick, Timekeeper, Timer};
use surf_movement::{Command, State};

use crate::physics::physics_engine;
use crate::simulation::{LiveTick, Simulation};

/// Shared with the recorder's node, so that a tick does not borrow that.
#[derive(Default)]
pub(super) struct Recording {
    pub tape: RefCell<Tape>,
    /// The body's, at the last frame.
    cuts: Cell<u64>,
}

impl Recording {
    pub fn start(&self, simulation: &Simulation, timer: Option<&Timer>) {
        let replay = blank_replay(simulation, 0.0);
        self.cuts.set(simulation.history().cuts);
        (self.tape.borrow_mut()).start(replay, simulation.state().tick, timer);
    }

    pub fn record(&self, tick: &LiveTick, keeper: Option<&Timekeeper>) {
        let mut taped = TapedTick::default();
        (taped.number, taped.is_fresh) = (tick.state.tick, tick.is_fresh);
        (taped.input, taped.delta) = (*tick.input, tick.delta);
        (taped.after, taped.cues) = (snapshot(tick.state), tick.cues);
        taped.after.teleported = self.cuts.replace(tick.history.cuts) != tick.history.cuts;
        let blank = |start_time| blank_replay(tick.simulation, start_time);
        if self.tape.borrow_mut().record(&taped, keeper, blank) {
            let ticks = Replay::MAX_TICKS;
            godot_warn!("The replay is full at {ticks} ticks; the rest is left out.");
        }
    }
}

fn blank_replay(simulation: &Simulation, start_time: f64) -> Replay {
    let header = ReplayHeader {
        physics_engine: physics_engine(),
        tuning: simulation.tuning().to_bytes(),
        start_state: simulation.save_untimed(),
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
    replay
}

pub(super) fn snapshot(state: &State) -> Snapshot {
    Snapshot {
        position: state.position,
        velocity: state.velocity,
        crouching: state.is_crouching(),
        teleported: false,
    }
}
