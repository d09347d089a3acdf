use godot::classes::notify::NodeNotification;
use godot::classes::{Area3D, Engine};
use godot::prelude::*;
use surf_movement::runs::{self, Conditions, Crossing, RunTimes, Timer, TimerEvent, Zone};

use super::bests::{BestKey, Bests};
use super::follow::{self, Subscriptions};
use super::recorder::{FinishedRun, SurfReplayRecorder};
use crate::body::SurfCharacterBody3D;
use crate::command::SurfCommand;
use crate::link::Link;
use crate::volumes::{SurfTimerZone3D, ZoneType};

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
    /// Of the tick whose signals the body is emitting.
    crossings: Vec<Crossing>,
    /// The body's live ticks when we last counted one.
    counted_ticks: u64,
    respawn_pending: bool,
    tick_length: Option<f64>,
    /// Fed directly, so that a replay is complete before any script hears of its run.
    pub(super) recorders: Vec<Link<SurfReplayRecorder>>,
    subscriptions: Subscriptions,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurfRunTimer {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.subscribe(),
            NodeNotification::EXIT_TREE => self.subscriptions = Subscriptions::default(),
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

    /// Whether this run, or the next, is barred from being a best: a practice tool was used, the
    /// tuning or tick length changed, or [method mark_practice] was called.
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
    fn get_best_time(&mut self) -> f64 {
        self.best().map_or(f64::NAN, |best| best.total)
    }

    /// When the best run reached `stage`, or `NAN`.
    #[func]
    fn get_best_split(&mut self, stage: i32) -> f64 {
        (self.best().and_then(|best| best.split(stage))).unwrap_or(f64::NAN)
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

    fn subscribe(&mut self) {
        self.subscriptions = Subscriptions::default();
        let Some(body) = self.find_body().filter(|_| follow::is_live(&self.base())) else {
            return;
        };
        self.counted_ticks = body.bind().history().live_ticks;
        let this = self.to_gd();
        let crossed = |entered| {
            move |timer: &mut Self, volume, fraction| timer.note_crossing(volume, entered, fraction)
        };
        self.subscriptions.0 = vec![
            body.signals()
                .volume_entered()
                .connect_other(&this, crossed(true)),
            body.signals()
                .volume_exited()
                .connect_other(&this, crossed(false)),
            body.signals()
                .practice_used()
                .connect_other(&this, Self::mark_practice),
            body.signals()
                .respawned()
                .builder()
                .connect_other_gd(&this, Self::on_respawned),
            body.signals()
                .stepped()
                .builder()
                .connect_other_gd(&this, Self::on_stepped),
        ];
    }

    fn note_crossing(&mut self, volume: Gd<Area3D>, entered: bool, fraction: f64) {
        let Ok(zone) = volume.try_cast::<SurfTimerZone3D>() else {
            return;
        };
        let zone = zone.bind();
        self.crossings.push(Crossing {
            zone: match zone.zone_type {
                ZoneType::Start => Zone::Start,
                ZoneType::Stage => Zone::Stage(zone.stage),
                ZoneType::End => Zone::End,
            },
            track: zone.track.to_string(),
            entered,
            fraction,
        });
    }

    fn on_respawned(mut this: Gd<Self>) {
        // An end zone's handler may respawn the body before we have counted the tick that finished.
        let body = this.bind().find_body();
        if body.is_some_and(|body| body.bind().history().live_ticks != this.bind().counted_ticks) {
            this.bind_mut().respawn_pending = true;
        } else {
            let canceled = this.bind_mut().timer.respawn();
            Self::announce(&this, canceled);
        }
    }

    fn on_stepped(mut this: Gd<Self>, command: Gd<SurfCommand>, delta: f64) {
        let Some(body) = this.bind().find_body() else {
            return;
        };
        let events = this.bind_mut().count_tick(&body, delta);
        for mut recorder in Self::recorders(&this) {
            recorder.bind_mut().record(&body, &command, delta);
        }
        Self::announce(&this, events);
        if std::mem::take(&mut this.bind_mut().respawn_pending) {
            Self::on_respawned(this);
        }
    }

    fn count_tick(&mut self, body: &Gd<SurfCharacterBody3D>, delta: f64) -> Vec<TimerEvent> {
        let tuning = body.bind().tuning();
        let running_speed = tuning.ground_speed_limit * SETTLED_SPEED_MARGIN;
        let settled = body.bind().is_grounded() && body.get_velocity().length() <= running_speed;
        self.tick_length = Some(delta);
        self.counted_ticks = body.bind().history().live_ticks;
        let crossings = std::mem::take(&mut self.crossings);
        self.timer
            .tick(Conditions::new(&tuning, delta), &crossings, settled)
    }

    fn recorders(this: &Gd<Self>) -> Vec<Gd<SurfReplayRecorder>> {
        this.bind().recorders.iter().filter_map(Link::get).collect()
    }

    /// Holds no borrow while it emits, so handlers may call back.
    fn announce(this: &Gd<Self>, events: impl IntoIterator<Item = TimerEvent>) {
        let mut this = this.clone();
        for event in events {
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
            SurfReplayRecorder::finish(recorder, &run);
        }
        if run.best.is_some() {
            this.signals().best_time_set().emit(time);
        }
        this.signals().run_finished().emit(time, difference);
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
