use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use surf_movement::Command;
use surf_movement::runs::{Replay, ReplayHeader};

use super::bests::{BestKey, Bests};
use super::follow;
use super::replay::{self, SurfReplay};
use super::timer::SurfRunTimer;
use crate::body::{History, SurfCharacterBody3D};
use crate::simulation::{Following, LiveTick};
use crate::support::link::Link;

/// What a timer tells its recorders at a finish.
pub(super) struct FinishedRun {
    pub course: String,
    pub time: f64,
    pub practice: bool,
    /// Where the run belongs, if it is the new best.
    pub best: Option<BestKey>,
    /// Whether its time reached a file. If not, the replay on disk belongs to another time.
    pub saved: bool,
}

struct Recording {
    replay: Replay,
    /// The body's, at the last frame.
    history: History,
    is_full: bool,
}

/// Records a body's commands and positions as a [SurfReplay].
///
/// Under a [SurfRunTimer] it records every run, and keeps the replay of the best. Without a timer,
/// call [method start] and [method stop].
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurfReplayRecorder {
    /// The timer whose runs to record. Unset, it is the nearest ancestor that is one, if any.
    #[export]
    #[var(set)]
    timer: Link<SurfRunTimer>,
    /// The body to record when there is no timer. Unset, it is the nearest ancestor that is one.
    #[export]
    #[var(set)]
    body: Link<SurfCharacterBody3D>,

    recording: Option<Recording>,
    bests: Bests<Rc<Replay>>,
    /// The timer that feeds us ticks. With none, we subscribe to the body.
    feeder: Link<SurfRunTimer>,
    following: Option<Following>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurfReplayRecorder {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.subscribe(),
            NodeNotification::EXIT_TREE => self.unsubscribe(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        follow::warn_of_no_body(self.find_body().is_some())
    }
}

#[godot_api]
impl SurfReplayRecorder {
    /// The timer's run finished, practice or not. Emitted before [signal SurfRunTimer.run_finished].
    #[signal]
    fn run_recorded(replay: Gd<SurfReplay>);

    #[func]
    fn set_timer(&mut self, timer: Option<Gd<SurfRunTimer>>) {
        self.timer = Link::to(timer.as_ref());
        self.subscribe();
    }

    #[func]
    fn set_body(&mut self, body: Option<Gd<SurfCharacterBody3D>>) {
        self.body = Link::to(body.as_ref());
        self.subscribe();
    }

    /// Begins a recording from the body's present state, and drops any that was under way.
    #[func]
    fn start(&mut self) {
        self.start_at(0.0);
    }

    /// Ends the recording and returns it, or null if it holds no tick.
    #[func]
    fn stop(&mut self) -> Option<Gd<SurfReplay>> {
        let replay = self.recording.take()?.replay;
        (!replay.ticks().is_empty()).then(|| SurfReplay::wrap(Rc::new(replay)))
    }

    /// Whether a recording is under way.
    #[func]
    fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// The replay of the timer's best time for the present course and tuning, or null.
    #[func]
    pub fn get_best_replay(&mut self) -> Option<Gd<SurfReplay>> {
        let mut timer = self.find_timer()?;
        let (key, time) = {
            let mut timer = timer.bind_mut();
            (timer.best_key(), timer.get_best_time())
        };
        // A best may have been set with no recorder present.
        let replay = self.bests.get(&key)?;
        (replay.header.run_time == Some(time)).then(|| SurfReplay::wrap(replay.clone()))
    }
}

impl SurfReplayRecorder {
    pub(super) fn find_timer(&self) -> Option<Gd<SurfRunTimer>> {
        self.timer.or_ancestor_of(&self.base())
    }

    fn find_body(&self) -> Option<Gd<SurfCharacterBody3D>> {
        match self.find_timer() {
            Some(timer) => timer.bind().find_body(),
            None => self.body.or_ancestor_of(&self.base()),
        }
    }

    fn unsubscribe(&mut self) {
        self.following = None;
        if let Some(mut timer) = std::mem::take(&mut self.feeder).get() {
            let this = Some(self.to_gd());
            timer
                .bind_mut()
                .recorders
                .retain(|recorder| recorder.get() != this);
        }
    }

    fn subscribe(&mut self) {
        self.unsubscribe();
        self.base_mut().update_configuration_warnings();
        if !follow::is_live(&self.base()) {
            return;
        }
        let this = self.to_gd();
        if let Some(mut timer) = self.find_timer() {
            timer.bind_mut().recorders.push(Link::to(Some(&this)));
            self.feeder = Link::to(Some(&timer));
        } else if let Some(mut body) = self.find_body() {
            let record = move |tick: &LiveTick| this.clone().bind_mut().record(tick);
            self.following = Some(body.bind_mut().simulation.followers.add(record));
        }
    }

    pub(super) fn start_at(&mut self, start_time: f64) {
        let Some(mut body) = self.find_body().filter(|body| body.is_inside_tree()) else {
            godot_error!(
                "SurfReplayRecorder has no body to record. Put it under one, or set body."
            );
            return;
        };
        let start = replay::snapshot(&body);
        let mut body = body.bind_mut();
        let header = ReplayHeader {
            physics_engine: crate::physics::physics_engine(),
            tuning: body.tuning().to_bytes(),
            start_state: body.save_state().to_vec(),
            start_time,
            ..ReplayHeader::default()
        };
        let view = Command {
            yaw: body.get_view_yaw(),
            pitch: body.get_view_pitch(),
            ..Command::default()
        };
        self.recording = Some(Recording {
            replay: Replay::new(header, view, start),
            history: body.history(),
            is_full: false,
        });
    }

    pub(super) fn record(&mut self, tick: &LiveTick) {
        let Some(recording) = self
            .recording
            .as_mut()
            .filter(|recording| !recording.is_full)
        else {
            return;
        };
        let history = tick.body.bind().history();
        // Started by an earlier signal of this same tick.
        if history.live_ticks == recording.history.live_ticks {
            return;
        }
        let mut after = replay::snapshot(tick.body);
        after.teleported = history.cuts != recording.history.cuts;
        recording.history = history;
        recording.is_full = !recording.replay.record(tick.command, tick.delta, after);
        if recording.is_full {
            godot_warn!(
                "The replay is full at {} ticks; the rest is left out.",
                Replay::MAX_TICKS
            );
        }
    }

    pub(super) fn discard(&mut self) {
        self.recording = None;
    }

    pub(super) fn finish(mut this: Gd<Self>, run: &FinishedRun) {
        let Some(Recording { mut replay, .. }) = this.bind_mut().recording.take() else {
            return;
        };
        replay.header.course.clone_from(&run.course);
        replay.header.run_time = Some(run.time);
        replay.header.practice = run.practice;
        let replay = Rc::new(replay);
        if let Some(key) = &run.best {
            if run.saved {
                Bests::save(key, &replay);
            }
            this.bind_mut().bests.remember(key, replay.clone());
        }
        this.signals()
            .run_recorded()
            .emit(&SurfReplay::wrap(replay));
    }
}
