use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use surf_movement::runs::{self, Conditions, Ending, Replay, RunTimes, Timer, TimerEvent};

use super::bests::{BestKey, Bests};
use super::follow::{self, Subscriptions};
use super::recorder::{FinishedRun, SurfReplayRecorder};
use super::zones::{is_in_start, zone_crossing};
use crate::body::SurfCharacterBody3D;
use crate::simulation::{Following, LiveTick};
use crate::support::link::Link;

/// Ground strafing runs a little over the ground speed limit.
const SETTLED_SPEED_MARGIN: f32 = 1.05;

/// Times a body's runs between [SurfTimerZone3D] volumes, and keeps its best times.
///
/// Add it under a [SurfCharacterBody3D]. A run starts on leaving a start zone, splits at each stage
/// zone and finishes at an end zone. Time is counted in ticks and fractions of a tick, never by the
/// clock. Best times are kept apart by course, track, tuning and tick rate.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurfRunTimer {
    /// The body to time. Unset, it is the nearest ancestor that is one.
    #[export]
    #[var(set)]
    body: Link<SurfCharacterBody3D>,
    /// The name that best times are kept under. Empty, it is the path of the current scene.
    #[export]
    course: GString,
    /// Whether best times and their replays are kept under `user://surf/best`. Off, they last as
    /// long as the node.
    #[export]
    #[init(val = true)]
    save_best: bool,

    timer: Timer,
    bests: Bests<RunTimes>,
    /// The body's tick count when we last counted one.
    last_tick: Option<i64>,
    tick_length: Option<f64>,
    /// Fed directly, so that a replay is complete before any script hears of its run.
    pub(super) recorders: Vec<Link<SurfReplayRecorder>>,
    subscriptions: Subscriptions,
    following: Option<Following>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurfRunTimer {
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
impl SurfRunTimer {
    /// The body left a start zone.
    #[signal]
    pub fn run_started();

    /// A run ended early: the body went back to a start zone or respawned, or [method cancel] was
    /// called.
    #[signal]
    pub fn run_canceled();

    /// The body first touched a stage's zone. `difference` is against the best run: negative when
    /// ahead, and `NAN` with nothing to compare.
    #[signal]
    fn stage_reached(stage: i32, time: f64, difference: f64);

    /// The body touched an end zone. `difference` is against the best before this run, or `NAN`.
    #[signal]
    fn run_finished(time: f64, difference: f64);

    /// The run is the new best. Emitted just before [signal run_finished].
    #[signal]
    fn best_time_set(time: f64);

    #[func]
    fn set_body(&mut self, body: Option<Gd<SurfCharacterBody3D>>) {
        self.body = Link::to(body.as_ref());
        self.subscribe();
        self.base_mut().update_configuration_warnings();
    }

    /// Whether a run is under way.
    #[func]
    fn is_running(&self) -> bool {
        self.timer.is_running()
    }

    /// Whether this run, or the next, is barred from being a best: a practice tool was used, an
    /// old state was loaded, the tuning or tick length changed, or [method mark_practice] was
    /// called.
    #[func]
    fn is_practice(&self) -> bool {
        self.timer.is_practice()
    }

    /// The seconds of the run so far, its final time once it has finished, and otherwise 0.
    #[func]
    pub fn get_time(&self) -> f64 {
        self.timer.times().total
    }

    /// 0 before a run, 1 from its start, then the number of the last stage zone reached.
    #[func]
    fn get_stage(&self) -> i32 {
        self.timer.stage()
    }

    /// When this run reached `stage`, or `NAN`.
    #[func]
    fn get_split(&self, stage: i32) -> f64 {
        self.timer.times().split(stage).unwrap_or(f64::NAN)
    }

    /// The best time for the present course, track, tuning and tick rate, or `NAN`.
    #[func]
    pub fn get_best_time(&mut self) -> f64 {
        self.best().map_or(f64::NAN, |best| best.total)
    }

    /// When the best run reached `stage`, or `NAN`.
    #[func]
    fn get_best_split(&mut self, stage: i32) -> f64 {
        (self.best().and_then(|best| best.split(stage))).unwrap_or(f64::NAN)
    }

    /// Forgets the best time that [method get_best_time] gives, and deletes its files.
    #[func]
    fn clear_best(&mut self) {
        let key = self.best_key();
        self.bests.forget(&key);
        key.delete::<Replay>();
    }

    /// Stops the run and clears its time.
    #[func(gd_self)]
    fn cancel(mut this: Gd<Self>) {
        let canceled = this.bind_mut().timer.cancel();
        Self::announce(&this, canceled);
    }

    /// Makes this run practice, or the next if none is under way. The mark clears on a respawn, or
    /// once the body is on the ground in a start zone at no more than running speed.
    #[func]
    fn mark_practice(&mut self) {
        self.timer.mark_practice();
    }

    /// Formats seconds as `1:02.345`. `NAN` gives an empty string.
    #[func]
    fn format_time(seconds: f64) -> String {
        runs::format_time(seconds)
    }

    /// Formats seconds as `-0.120` or `+1.500`. `NAN` gives an empty string.
    #[func]
    fn format_difference(seconds: f64) -> String {
        runs::format_difference(seconds)
    }
}

impl SurfRunTimer {
    pub(super) fn find_body(&self) -> Option<Gd<SurfCharacterBody3D>> {
        self.body.or_ancestor_of(&self.base())
    }

    fn unsubscribe(&mut self) {
        (self.subscriptions, self.following, self.last_tick) = Default::default();
    }

    fn subscribe(&mut self) {
        self.unsubscribe();
        let Some(mut body) = self.find_body().filter(|_| follow::is_live(&self.base())) else {
            return;
        };
        let this = self.to_gd();
        self.subscriptions.0 = vec![
            body.signals()
                .practice_used()
                .connect_other(&this, Self::mark_practice),
            body.signals()
                .respawned()
                .builder()
                .connect_other_gd(&this, Self::on_respawned),
        ];
        let on_tick = move |tick: &LiveTick| Self::on_tick(this.clone(), tick);
        self.following = Some(body.bind_mut().simulation.followers.add(on_tick));
    }

    fn on_respawned(mut this: Gd<Self>) {
        let canceled = this.bind_mut().timer.respawn();
        Self::announce(&this, canceled);
    }

    fn on_tick(mut this: Gd<Self>, tick: &LiveTick) {
        let events = this.bind_mut().count_tick(tick);
        for mut recorder in Self::recorders(&this) {
            recorder.bind_mut().record(tick);
        }
        Self::announce(&this, events);
    }

    fn count_tick(&mut self, tick: &LiveTick) -> Vec<TimerEvent> {
        let body = tick.body.bind();
        // A rollback returns to the tick that it left. Any other `load_state` is a quick load.
        let previous = self.last_tick.replace(body.get_tick());
        if previous.is_some_and(|previous| previous.wrapping_add(1) != body.get_tick()) {
            self.timer.mark_practice();
        }
        let tuning = body.tuning();
        let running_speed = tuning.ground_speed_limit * SETTLED_SPEED_MARGIN;
        let crossings: Vec<_> = tick.crossings.iter().filter_map(zone_crossing).collect();
        let ending = Ending {
            in_start: !crossings.is_empty() && is_in_start(&body),
            settled: body.is_grounded() && tick.body.get_velocity().length() <= running_speed,
        };
        self.tick_length = Some(tick.delta);
        self.timer
            .tick(Conditions::new(&tuning, tick.delta), &crossings, ending)
    }

    fn recorders(this: &Gd<Self>) -> Vec<Gd<SurfReplayRecorder>> {
        this.bind().recorders.iter().filter_map(Link::get).collect()
    }

    /// Holds no borrow while it emits, so handlers may call back, or free the timer.
    fn announce(this: &Gd<Self>, events: impl IntoIterator<Item = TimerEvent>) {
        let mut this = this.clone();
        for event in events {
            if !this.is_instance_valid() {
                return;
            }
            match event {
                TimerEvent::Started => {
                    let time = this.bind().get_time();
                    for mut recorder in Self::recorders(&this) {
                        recorder.bind_mut().start_at(time);
                    }
                    this.signals().run_started().emit();
                }
                TimerEvent::Canceled => {
                    for mut recorder in Self::recorders(&this) {
                        recorder.bind_mut().discard();
                    }
                    this.signals().run_canceled().emit();
                }
                TimerEvent::StageReached { stage, time } => {
                    let difference = time - this.bind_mut().get_best_split(stage);
                    this.signals().stage_reached().emit(stage, time, difference);
                }
                TimerEvent::Finished { times, practice } => {
                    Self::finish(&mut this, times, practice)
                }
            }
        }
    }

    fn finish(this: &mut Gd<Self>, times: RunTimes, practice: bool) {
        let time = times.total;
        let (run, difference) = this.bind_mut().judge(times, practice);
        for recorder in Self::recorders(this) {
            if recorder.is_instance_valid() {
                SurfReplayRecorder::finish(recorder, &run);
            }
        }
        if run.best.is_some() && this.is_instance_valid() {
            this.signals().best_time_set().emit(time);
        }
        if this.is_instance_valid() {
            this.signals().run_finished().emit(time, difference);
        }
    }

    /// Compares a run with the best, and keeps it if it is better.
    fn judge(&mut self, times: RunTimes, practice: bool) -> (FinishedRun, f64) {
        let key = self.best_key();
        let mut previous = self.get_best_time();
        if let Some(stored) = Bests::<RunTimes>::reread(&key)
            && (previous.is_nan() || stored.total < previous)
        {
            previous = stored.total;
            self.bests.remember(&key, stored);
        }
        let time = times.total;
        let is_best = !practice && (previous.is_nan() || time < previous);
        let saved = is_best && Bests::save(&key, &times);
        if is_best {
            self.bests.remember(&key, times);
        }
        let run = FinishedRun {
            course: self.course_name(),
            time,
            practice,
            best: is_best.then_some(key),
            saved,
        };
        (run, time - previous)
    }

    fn best(&mut self) -> Option<&RunTimes> {
        let key = self.best_key();
        self.bests.get(&key)
    }

    fn course_name(&self) -> String {
        let tree = self
            .base()
            .get_tree_or_null()
            .filter(|_| self.course.is_empty());
        let scene = tree.and_then(|tree| tree.get_current_scene());
        scene
            .map_or(self.course.clone(), |scene| scene.get_scene_file_path())
            .to_string()
    }

    pub(super) fn best_key(&self) -> BestKey {
        let tuning = self.find_body().map(|body| body.bind().tuning());
        let project_tick = || f64::from(Engine::singleton().get_physics_ticks_per_second()).recip();
        let tick_length = self.tick_length.unwrap_or_else(project_tick);
        let conditions = Conditions::new(&tuning.unwrap_or_default(), tick_length);
        BestKey {
            name: runs::best_key(&self.course_name(), self.timer.track(), conditions),
            saved: self.save_best,
        }
    }
}
