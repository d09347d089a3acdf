use std::cell::Ref;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use surf_movement::runs::{self, Conditions, Finish, Replay, RunNews, RunTimes, Timekeeper, Timer};

use super::bests::{BestKey, Bests};
use super::clock::Clock;
use super::follow::{self, Subscriptions};
use super::listeners::RunListener;
use crate::body::SurfCharacterBody3D;
use crate::simulation::{Enrolment, Following, LiveTick, Simulation};
use crate::support::link::Link;
use crate::support::listeners::Listeners;

/// Times a body's runs between [SurfTimerZone3D] volumes, and keeps its best times.
///
/// Add it under a [SurfCharacterBody3D]. A run starts on leaving a start zone, splits at each stage
/// zone and finishes at an end zone. Time is counted in ticks and fractions of a tick, never by the
/// clock. Best times are kept apart by course, track, tuning, hull, abilities and tick rate.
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
    /// Makes a run practice if it finishes without having touched every stage of its track.
    #[export]
    #[var(set)]
    require_all_stages: bool,

    pub(super) clock: Rc<Clock>,
    bests: Bests,
    pub(super) listeners: Rc<Listeners<dyn RunListener>>,
    subscriptions: Subscriptions,
    following: Option<(Following, Enrolment)>,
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

    #[func]
    fn set_require_all_stages(&mut self, required: bool) {
        self.require_all_stages = required;
        self.clock.requires_all_stages.set(required);
    }

    /// Whether a run is under way.
    #[func]
    fn is_running(&self) -> bool {
        self.timer().is_running()
    }

    /// Whether this run, or the next, is barred from being a best: a practice tool was used, an
    /// old state was loaded, the tuning, an ability or the tick length changed, or [method mark_practice] was
    /// called.
    #[func]
    fn is_practice(&self) -> bool {
        self.timer().is_practice()
    }

    /// The seconds of the run so far, its final time once it has finished, and otherwise 0.
    #[func]
    pub fn get_time(&self) -> f64 {
        self.timer().times().total
    }

    /// 0 before a run, 1 from its start, then the number of the last stage zone reached.
    #[func]
    fn get_stage(&self) -> i32 {
        self.timer().stage()
    }

    /// When this run reached `stage`, or `NAN`.
    #[func]
    fn get_split(&self, stage: i32) -> f64 {
        self.timer().times().split(stage).unwrap_or(f64::NAN)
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
    }

    /// Stops the run and clears its time.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) {
        Self::stop(&this, Timekeeper::cancel);
    }

    /// Makes this run practice, or the next if none is under way. The mark clears on a respawn, or
    /// once the body is on the ground in a start zone at no more than running speed.
    #[func]
    fn mark_practice(&mut self) {
        self.clock.keeper.borrow_mut().mark_practice();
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

    fn timer(&self) -> Ref<'_, Timer> {
        Ref::map(self.clock.keeper.borrow(), Timekeeper::timer)
    }

    fn unsubscribe(&mut self) {
        (self.subscriptions, self.following) = Default::default();
        self.clock.keeper.borrow_mut().lose_body();
    }

    fn subscribe(&mut self) {
        self.unsubscribe();
        let Some(body) = self.find_body().filter(|_| follow::is_live(&self.base())) else {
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
                .connect_other_gd(&this, |this| Self::stop(&this, Timekeeper::respawn)),
        ];
        let (clock, listeners) = (self.clock.clone(), self.listeners.clone());
        let on_tick = move |tick: &LiveTick| {
            clock.count(tick);
            listeners.each(|listener| listener.ticked(tick, &clock.keeper.borrow()));
            if tick.is_fresh {
                let confirmed = tick.simulation.confirmed_tick.get();
                let news = clock.keeper.borrow_mut().news(confirmed);
                news.into_iter()
                    .for_each(|news| Self::announce(&this, news));
            }
        };
        let simulation = SurfCharacterBody3D::simulation_of(&body);
        self.following = Some((
            simulation.followers.add_with_replays(on_tick),
            simulation.timers.add(self.clock.keeper.clone()),
        ));
    }

    fn stop(this: &Gd<Self>, how: fn(&mut Timekeeper, bool) -> Option<RunNews>) {
        let simulation = this.bind().simulation();
        let is_fresh = simulation.is_none_or(|it| !it.switches.get().resimulating);
        let canceled = how(&mut this.bind().clock.keeper.borrow_mut(), is_fresh);
        if let Some(news) = canceled {
            Self::announce(this, news);
        }
    }

    /// Holds no borrow while it emits, so handlers may call back, or free the timer.
    fn announce(this: &Gd<Self>, news: RunNews) {
        if !this.is_instance_valid() {
            return;
        }
        let mut this = this.clone();
        match news {
            RunNews::Started => this.signals().run_started().emit(),
            RunNews::Canceled => this.signals().run_canceled().emit(),
            RunNews::StageReached { stage, time } => {
                let difference = time - this.bind_mut().get_best_split(stage);
                this.signals().stage_reached().emit(stage, time, difference);
            }
            RunNews::Finished(finish) => Self::finish(&mut this, &finish),
            _ => {}
        }
    }

    fn finish(this: &mut Gd<Self>, finish: &Finish) {
        let (listeners, course) = (this.bind().listeners.clone(), this.bind().course_name());
        let mut replay = None;
        listeners.each(|listener| replay = listener.finish(finish, &course).or(replay.take()));
        let key = this.bind().key(&finish.track, finish.conditions);
        let (is_best, previous) = match finish.practice {
            true => (false, this.bind_mut().bests.latest_time(&key)),
            false => this.bind_mut().bests.offer(&key, &finish.times, replay),
        };
        listeners.each(|listener| listener.announce());
        let time = finish.times.total;
        if is_best && this.is_instance_valid() {
            this.signals().best_time_set().emit(time);
        }
        if this.is_instance_valid() {
            this.signals().run_finished().emit(time, time - previous);
        }
    }

    fn best(&mut self) -> Option<&RunTimes> {
        let key = self.best_key();
        self.bests.times(&key)
    }

    pub(super) fn best_replay(&mut self) -> Option<Rc<Replay>> {
        let key = self.best_key();
        self.bests.replay(&key)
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

    fn best_key(&self) -> BestKey {
        let project_tick = || f64::from(Engine::singleton().get_physics_ticks_per_second()).recip();
        let tick_length = self.timer().tick_length().unwrap_or_else(project_tick);
        let conditions = match self.simulation() {
            Some(simulation) => {
                // The hull may have changed since the last tick.
                if follow::is_live(&simulation.node) {
                    simulation.prepare();
                }
                simulation.conditions(&simulation.tuning(), tick_length)
            }
            None => Conditions::new(&Default::default(), tick_length),
        };
        self.key(self.timer().track(), conditions)
    }

    fn key(&self, track: &str, conditions: Conditions) -> BestKey {
        let course = self.course_name();
        let name = |conditions| runs::best_key(&course, track, conditions);
        let released = self.simulation().and_then(|it| it.as_released(conditions));
        BestKey {
            name: name(conditions),
            released_name: released.map(name),
            saved: self.save_best,
        }
    }

    fn simulation(&self) -> Option<Rc<Simulation>> {
        (self.find_body().as_ref()).map(SurfCharacterBody3D::simulation_of)
    }
}
