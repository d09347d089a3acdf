use std::cell::Cell;
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use surf_movement::runs::{Finish, Replay, Timekeeper, Timer};

use super::follow;
use super::listeners::RunListener;
use super::recording::Recording;
use super::replay::SurfReplay;
use super::timer::SurfRunTimer;
use crate::body::SurfCharacterBody3D;
use crate::simulation::{Following, LiveTick, SharedKeeper};
use crate::support::link::Link;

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

    recording: Rc<Recording>,
    /// While a timer feeds us ticks. With none, we follow the body.
    listener: Option<Rc<dyn RunListener>>,
    keeper: Option<SharedKeeper>,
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
        let Some(body) = self.find_body().filter(|body| body.is_inside_tree()) else {
            return godot_error!(
                "SurfReplayRecorder has no body to record. Put it under one, or set body."
            );
        };
        let simulation = SurfCharacterBody3D::simulation_of(&body);
        self.with_timer(|timer| self.recording.start(&simulation, timer));
    }

    /// Ends the recording and returns it, or null if it holds no tick.
    #[func]
    fn stop(&mut self) -> Option<Gd<SurfReplay>> {
        let replay = self.with_timer(|timer| self.recording.tape.borrow_mut().stop(timer))?;
        (!replay.ticks().is_empty()).then(|| SurfReplay::wrap(Rc::new(replay)))
    }

    /// Whether a recording is under way.
    #[func]
    fn is_recording(&self) -> bool {
        self.with_timer(|timer| self.recording.tape.borrow().is_recording(timer))
    }

    /// The replay of the timer's best time for the present course and tuning, or null.
    #[func]
    pub fn get_best_replay(&mut self) -> Option<Gd<SurfReplay>> {
        let replay = self.find_timer()?.bind_mut().best_replay();
        replay.map(SurfReplay::wrap)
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
        (self.following, self.listener, self.keeper) = (None, None, None);
    }

    fn subscribe(&mut self) {
        self.unsubscribe();
        self.base_mut().update_configuration_warnings();
        if !follow::is_live(&self.base()) {
            return;
        }
        let (node, recording) = (self.to_gd(), self.recording.clone());
        if let Some(timer) = self.find_timer() {
            let listener = self.listener.insert(Rc::new(Fed {
                node,
                recording,
                finished: Cell::default(),
            }));
            timer.bind().listeners.add(listener);
            self.keeper = Some(timer.bind().clock.keeper.clone());
        } else if let Some(body) = self.find_body() {
            let record = move |tick: &LiveTick| recording.record(tick, None);
            self.following = Some(body.bind().simulation().followers.add_with_replays(record));
        }
    }

    fn with_timer<T>(&self, act: impl FnOnce(Option<&Timer>) -> T) -> T {
        let keeper = self.keeper.as_ref().map(|keeper| keeper.borrow());
        act(keeper.as_deref().map(Timekeeper::timer))
    }
}

/// A recorder as its timer knows it.
struct Fed {
    node: Gd<SurfReplayRecorder>,
    recording: Rc<Recording>,
    /// The replay that is about to be announced.
    finished: Cell<Option<Rc<Replay>>>,
}

impl RunListener for Fed {
    fn ticked(&self, tick: &LiveTick, keeper: &Timekeeper) {
        self.recording.record(tick, Some(keeper));
    }

    fn finish(&self, finish: &Finish, course: &str) -> Option<Rc<Replay>> {
        let replay = self
            .recording
            .tape
            .borrow()
            .replay_of(finish)
            .map(|mut replay| {
                replay.header.course = course.into();
                Rc::new(replay)
            });
        self.finished.set(replay.clone());
        replay
    }

    fn announce(&self) {
        if let Some(replay) = self.finished.take() {
            (self.node.signals().run_recorded()).emit(&SurfReplay::wrap(replay));
        }
    }
}
