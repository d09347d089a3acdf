//! `SurfRidePreview3D`.

use glam::Vec3;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, IMarker3D, Marker3D, Path3D};
use godot::prelude::*;
use surf_pilot::Outcome;

use super::setup::{self, Request};
use super::studio::{Findings, Studio};
use crate::data::SurfMovement;
use crate::pilot::path;
use crate::support::convert::ToGodotVector;
use crate::support::link::Link;

/// In m/s and seconds.
const TOP_SPEED: f32 = 1000.0;
const LONGEST_RIDE: f64 = 600.0;

/// Draws the line that a good rider takes from here, in the editor.
///
/// The rider sets off along this node's -Z, steered as by a [SurfAutopilot], and every tick is the
/// game's own. The line runs from blue through green and yellow to pink as it gets faster, a cross
/// marks a fall or a crash, and a pale fan shows where air strafing could reach. It is drawn again
/// whenever the scene changes.
///
/// In a running game it does nothing until [method start_ride] is called. In a web export it is a
/// plain marker, with none of these members.
#[derive(GodotClass)]
#[class(init, tool, base = Marker3D)]
pub struct SurfRidePreview3D {
    /// The speed at which the rider sets off. At 0 they walk, or drop on to whatever is below.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
    #[var(set)]
    speed: f32,
    /// How the rider moves. Unset, they move as the scene's player does, or else as `source_surf`.
    #[export]
    movement: Option<Gd<SurfMovement>>,
    /// A line for the rider to follow, as [member SurfAutopilot.path] is. Unset, they find their own way.
    #[export]
    path: Link<Path3D>,
    /// The ride ends after this many seconds, which is at most 600.
    #[export(range = (1.0, 600.0, 1.0, suffix = "s"))]
    #[var(set)]
    #[init(val = 120.0)]
    time_limit: f64,
    /// Whether each flight has a fan that shows how far air strafing could take it, up to 60° to
    /// either side.
    #[export]
    #[init(val = true)]
    show_reach: bool,

    is_check: bool,
    /// `None` while it works.
    #[init(val = Some(Studio::default()))]
    studio: Option<Studio>,
    findings: Findings,
    base: Base<Marker3D>,
}

#[godot_api]
impl IMarker3D for SurfRidePreview3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as Notice;
        match what {
            Notice::ENTER_TREE | Notice::EXTENSION_RELOADED
                if Engine::singleton().is_editor_hint() || self.is_riding() =>
            {
                self.start_ride();
            }
            Notice::VISIBILITY_CHANGED => {
                let is_shown = self.base().is_visible_in_tree();
                self.studio.iter_mut().for_each(|it| it.show(is_shown));
            }
            Notice::INTERNAL_PHYSICS_PROCESS => self.work(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let tuning = setup::tuning_of(self.movement.clone(), &setup::bodies_around(&self.base()));
        path::warnings(self.path.get(), &tuning)
    }
}

#[godot_api]
impl SurfRidePreview3D {
    /// No ride has ended yet, or none could begin. [method get_report] then says why.
    #[constant]
    const OUTCOME_NONE: i32 = 0;
    /// The rider reached an end zone.
    #[constant]
    pub const OUTCOME_FINISHED: i32 = 1;
    /// The rider dropped out of the level, met a hazard, or was teleported back the way they came.
    #[constant]
    const OUTCOME_FELL: i32 = 2;
    /// The rider lost most of their speed against something, and did not get going again.
    #[constant]
    const OUTCOME_CRASHED: i32 = 3;
    /// The rider came to rest, or could get no further.
    #[constant]
    const OUTCOME_STOPPED: i32 = 4;
    /// The rider was still going at [member time_limit].
    #[constant]
    const OUTCOME_OUT_OF_TIME: i32 = 5;

    /// A ride has been worked out and drawn.
    #[signal]
    fn ride_ended();

    /// Adds a preview to `course`, which must be in the tree, and has it ride from the course's start:
    /// its player, a level's spawn, or a start zone. Await its [signal ride_ended], and call [method Node.queue_free] on it afterwards.
    #[func]
    fn check_course(course: Option<Gd<Node>>) -> Option<Gd<Self>> {
        let course = course.filter(|course| course.is_inside_tree());
        if course.is_none() {
            godot_error!("SurfRidePreview3D.check_course: the course must be in the scene tree.");
        }
        course.map(Self::add_check_to)
    }

    /// Begins a new ride, which takes a few milliseconds of each frame until [signal ride_ended].
    #[func]
    fn start_ride(&mut self) {
        self.studio.iter_mut().for_each(Studio::start_again);
        self.base_mut().set_physics_process_internal(true);
    }

    /// Whether a ride is being worked out. Meanwhile the other methods tell of the last one.
    #[func]
    fn is_riding(&self) -> bool {
        self.studio.as_ref().is_some_and(Studio::is_busy)
    }

    /// How the ride ended, as one of the `OUTCOME_` constants.
    #[func]
    pub fn get_outcome(&self) -> i32 {
        match self.findings.verdict.as_ref().map(|it| it.outcome) {
            None => Self::OUTCOME_NONE,
            Some(Outcome::Finished) => Self::OUTCOME_FINISHED,
            Some(Outcome::Fell) => Self::OUTCOME_FELL,
            Some(Outcome::Crashed) => Self::OUTCOME_CRASHED,
            Some(Outcome::Stopped) => Self::OUTCOME_STOPPED,
            Some(Outcome::OutOfTime) => Self::OUTCOME_OUT_OF_TIME,
        }
    }

    /// The seconds from leaving a start zone, or else from the marker, to the ride's end. `NAN` with no ride.
    #[func]
    fn get_time(&self) -> f64 {
        (self.findings.verdict.as_ref()).map_or(f64::NAN, |it| it.seconds)
    }

    /// A sentence or two on how the ride ended, when and where.
    #[func]
    pub fn get_report(&self) -> String {
        self.findings.report.clone()
    }

    /// The global position of the feet at the start and after each tick. The last is where the ride ended.
    #[func]
    fn get_points(&self) -> PackedVector3Array {
        packed(&self.findings.points)
    }

    /// For each flight, the global points from left to right at which perfect strafing meets a solid,
    /// or comes down to the height at which the rider's own flight ended.
    #[func]
    fn get_reach(&self) -> Array<PackedVector3Array> {
        self.findings.reach.iter().map(|it| packed(it)).collect()
    }

    #[func]
    fn set_speed(&mut self, speed: f32) {
        if !(0.0..=TOP_SPEED).contains(&speed) {
            return godot_error!(
                "SurfRidePreview3D: speed must be from 0 to {TOP_SPEED}, not {speed}."
            );
        }
        self.speed = speed;
    }

    #[func]
    fn set_time_limit(&mut self, seconds: f64) {
        if !(seconds > 0.0 && seconds <= LONGEST_RIDE) {
            return godot_error!(
                "SurfRidePreview3D: time_limit must be above 0 and at most {LONGEST_RIDE}, not {seconds}."
            );
        }
        self.time_limit = seconds;
    }
}

impl SurfRidePreview3D {
    pub fn add_check_to(mut course: Gd<Node>) -> Gd<Self> {
        let mut check = Self::new_alloc();
        let mut bound = check.bind_mut();
        (bound.is_check, bound.time_limit) = (true, LONGEST_RIDE);
        bound.start_ride();
        drop(bound);
        course
            .add_child_ex(&check)
            .internal(InternalMode::BACK)
            .done();
        check
    }

    fn work(&mut self) {
        let in_editor = Engine::singleton().is_editor_hint();
        // Hiding a preview is how a designer turns it off.
        if in_editor && !self.is_check && !self.base().is_visible_in_tree() {
            return;
        }
        let Some(mut studio) = self.studio.take() else {
            return;
        };
        let request = Request {
            speed: self.speed,
            movement: self.movement.clone(),
            path: self.path.get(),
            time_limit: self.time_limit,
            shows_reach: self.show_reach,
            is_check: self.is_check,
        };
        let mut marker = self.to_gd().upcast();
        let findings = {
            let _reentry = self.base_mut();
            studio.work(&mut marker, &request)
        };
        let is_needed = in_editor || studio.is_busy();
        self.studio = Some(studio);
        self.base_mut().set_physics_process_internal(is_needed);
        if let Some(findings) = findings {
            self.findings = findings;
            self.base_mut().update_configuration_warnings();
            // Deferred, so that handlers do not run under this notification.
            (self.base_mut()).call_deferred("emit_signal", vslice!["ride_ended"]);
        }
    }
}

fn packed(points: &[Vec3]) -> PackedVector3Array {
    points.iter().map(|point| point.to_godot()).collect()
}
