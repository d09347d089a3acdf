use std::f32::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;

use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, Engine, IStaticBody3D, Path3D, StaticBody3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surf_movement::logic::{Circuit, Cue, Key, Kind, On, Order, Part, Route, Touch, Wire};

use super::preview::Preview;
use super::route;
use crate::body::SurfCharacterBody3D;
use crate::logic::{self, Change, Owner, Plan, Planned};
use crate::simulation::Simulation;
use crate::support::convert::{ToGlam, ToGodotTransform};
use crate::support::link::Link;
use crate::support::{Problem, choice};

/// How far from the eyes the use key starts a mover, in metres.
const REACH: f32 = 2.5;
/// A mover stays open while a body is in its trigger, which tells it so this often, in seconds.
const RETRIGGER: f32 = 0.01;

choice!(
    enum MoverType {
        Slide,
        Swing,
        Spin,
        Path,
    }
);
choice!(
    enum StartMode {
        Loop,
        Touch,
        Use,
        Script,
    }
);

/// A door, lift, train or rotator that carries a [SurfCharacterBody3D].
///
/// Give it a [CollisionShape3D] and a mesh, and set [member type] to `TYPE_SLIDE`, `TYPE_SWING`,
/// `TYPE_SPIN` or `TYPE_PATH`. It moves by each body's own ticks, so a run across it
/// rolls back, replays, verifies and is predicted online, and no player moves it under another. It is
/// drawn as the body with the camera finds it. Volumes below it move with it.
#[derive(GodotClass)]
#[class(init, tool, base = StaticBody3D)]
pub struct SurfMover3D {
    /// `TYPE_SLIDE`, `TYPE_SWING`, `TYPE_SPIN` or `TYPE_PATH`.
    #[export]
    #[var(rename = type)]
    mover_type: MoverType,
    /// How far it slides, in its own axes.
    #[export]
    #[init(val = Vector3::new(0.0, 3.0, 0.0))]
    travel: Vector3,
    /// What it swings or spins about, through its origin and in its own axes.
    #[export]
    #[init(val = Vector3::UP)]
    axis: Vector3,
    /// How far it swings.
    #[export(range = (-360.0, 360.0, 0.1, or_greater, or_less, radians_as_degrees))]
    #[init(val = FRAC_PI_2)]
    angle: f32,
    /// The curve along which its origin goes. It goes round a closed one, and back along an open one.
    #[export]
    path: Link<Path3D>,
    /// Turns it about its Y axis, so that its -Z points along the path.
    #[export]
    turn_with_path: bool,
    /// The time of one way, one turn or one lap.
    #[export(range = (0.01, 30.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    duration: f32,
    /// How long it waits at an end before it goes back. If negative, one that does not loop stays.
    #[export(range = (-1.0, 30.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    wait: f32,
    /// `START_LOOP`, `START_TOUCH`, `START_USE` or `START_SCRIPT`.
    #[export]
    start_mode: StartMode,
    /// One of the Surf volumes, which starts it for a body that is inside, and keeps it from going back.
    #[export]
    trigger: Link<Area3D>,
    /// Plays the motion in the editor. It is not saved.
    #[export]
    #[var(usage_flags = [EDITOR])]
    preview: bool,

    played: Option<Preview>,
    base: Base<StaticBody3D>,
}

#[godot_api]
impl SurfMover3D {
    /// Goes by `travel`.
    #[constant]
    const TYPE_SLIDE: i32 = MoverType::Slide as i32;
    /// Turns by `angle` about `axis`.
    #[constant]
    const TYPE_SWING: i32 = MoverType::Swing as i32;
    /// Turns about `axis` without end.
    #[constant]
    const TYPE_SPIN: i32 = MoverType::Spin as i32;
    /// Follows `path`.
    #[constant]
    const TYPE_PATH: i32 = MoverType::Path as i32;
    /// Moves from the beginning, and for ever.
    #[constant]
    const START_LOOP: i32 = StartMode::Loop as i32;
    /// Starts when a body touches it.
    #[constant]
    const START_TOUCH: i32 = StartMode::Touch as i32;
    /// Starts when a body looks at it from 2.5 m or less, and presses its use action.
    #[constant]
    const START_USE: i32 = StartMode::Use as i32;
    /// Waits for [method start] or for its `trigger`.
    #[constant]
    const START_SCRIPT: i32 = StartMode::Script as i32;

    /// Emitted when it begins to move on screen.
    #[signal]
    fn started();
    /// Emitted when it comes to rest on screen.
    #[signal]
    fn stopped();

    /// Sets it going for every body in its world, from their next tick. Online, call it on the server.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        Self::cue(&this, Self::simulations_beside(&this), true);
    }

    /// Sends it back to where it began, for every body. One that loops, spins or laps stands where it
    /// is instead.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        Self::cue(&this, Self::simulations_beside(&this), false);
    }

    /// As [method start], for one body.
    #[func(gd_self)]
    fn start_for(this: Gd<Self>, body: Option<Gd<SurfCharacterBody3D>>) {
        Self::cue(&this, Self::simulation_of(body), true);
    }

    /// As [method stop], for one body.
    #[func(gd_self)]
    fn stop_for(this: Gd<Self>, body: Option<Gd<SurfCharacterBody3D>>) {
        Self::cue(&this, Self::simulation_of(body), false);
    }
}

#[godot_api]
impl IStaticBody3D for SurfMover3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE if Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true);
            }
            // Its outlines would stay on show in the next scene's tab.
            Node3DNotification::EXIT_TREE if self.played.is_some() => self.played = None,
            Node3DNotification::INTERNAL_PROCESS if cfg!(not(target_family = "wasm")) => {
                self.play_preview();
            }
            _ => Change::of(what)
                .into_iter()
                .for_each(|change| self.tell(change)),
        }
    }

    /// Sees each of our properties just before it is set.
    fn on_set(&mut self, property: StringName, _value: Variant) -> bool {
        if SETTINGS.iter().any(|setting| property == *setting) {
            self.tell(Change::Planned);
            if Engine::singleton().is_editor_hint() {
                self.base_mut()
                    .call_deferred("update_configuration_warnings", &[]);
                if property == "type" || property == "start_mode" {
                    self.base_mut()
                        .call_deferred("notify_property_list_changed", &[]);
                }
            }
        }
        false
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_used = match property.property_name.to_string().as_str() {
            "travel" => self.mover_type == MoverType::Slide,
            "axis" => matches!(self.mover_type, MoverType::Swing | MoverType::Spin),
            "angle" => self.mover_type == MoverType::Swing,
            "path" | "turn_with_path" => self.mover_type == MoverType::Path,
            "wait" => self.mover_type != MoverType::Spin,
            "trigger" => self.start_mode != StartMode::Loop,
            _ => true,
        };
        if !is_used {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let problem = (self.base().is_inside_tree()).then(|| self.route().and(self.check_family()));
        let warning = |problem| GString::from(&format!("This mover {problem}."));
        PackedStringArray::from_iter(problem.and_then(Result::err).map(warning))
    }
}

const SETTINGS: [&str; 10] = [
    "type",
    "travel",
    "axis",
    "angle",
    "path",
    "turn_with_path",
    "duration",
    "wait",
    "start_mode",
    "trigger",
];

impl SurfMover3D {
    fn tell(&mut self, change: Change) {
        let this = self.to_gd();
        let _reentrant = self.base_mut();
        change.apply(this);
    }

    fn simulation_of(body: Option<Gd<SurfCharacterBody3D>>) -> Vec<Rc<Simulation>> {
        if body.is_none() {
            godot_error!("SurfMover3D: the body to start or stop it for is null.");
        }
        Vec::from_iter(body.as_ref().map(SurfCharacterBody3D::simulation_of))
    }

    fn simulations_beside(this: &Gd<Self>) -> Vec<Rc<Simulation>> {
        let world = this.is_inside_tree().then(|| this.get_world_3d());
        SurfCharacterBody3D::simulations_in(world.flatten())
    }

    fn cue(this: &Gd<Self>, simulations: Vec<Rc<Simulation>>, starts: bool) {
        if !this.is_inside_tree() {
            godot_error!("SurfMover3D: a mover must be in the scene tree to start or stop.");
        } else if let Some(part) = logic::first_part_of(&this.clone().upcast()) {
            (simulations.iter()).for_each(|simulation| simulation.cue(Cue { part, starts }));
        }
    }

    /// One way, or one lap. The node must be in the tree, and at rest.
    fn route(&self) -> Result<Route, Problem> {
        let numbers = [self.duration, self.wait, self.angle];
        if !(numbers.iter().all(|it| it.is_finite())
            && self.travel.is_finite()
            && self.duration > 0.0)
        {
            return Err("needs finite numbers, and a `duration` above zero");
        }
        let turned = |angle| {
            let axis = self.axis.to_glam().try_normalize();
            let route = Route::to(Key::new(self.duration, Vec3::ZERO, angle));
            Ok(route.about(Vec3::ZERO, axis.ok_or("has an `axis` of zero")?))
        };
        match self.mover_type {
            MoverType::Slide => Ok(Route::to(Key::new(
                self.duration,
                self.travel.to_glam(),
                0.0,
            ))),
            MoverType::Swing => turned(self.angle),
            MoverType::Spin => turned(TAU).map(Route::looped),
            MoverType::Path => {
                let path = self.path.get().filter(|path| path.is_inside_tree());
                let path = path.ok_or("has no path. Set `path` to a Path3D")?;
                let own = self.base().get_global_transform();
                let frame = Some(own).filter(|own| own.basis.determinant().is_normal());
                let frame = frame.ok_or("has a scale of zero")?.orthonormalized();
                let to_own = frame.affine_inverse() * path.get_global_transform();
                let along =
                    |curve: Gd<_>| route::along(&curve, to_own, self.duration, self.turn_with_path);
                (path.get_curve().and_then(along))
                    .ok_or("has a path with no length. Give its curve two points")
            }
        }
    }

    fn check_family(&self) -> Result<(), Problem> {
        if Link::<Self>::default()
            .or_ancestor_of(&self.base())
            .is_some()
        {
            return Err("is below another mover, which it cannot ride. Put them side by side");
        }
        match self
            .trigger
            .get()
            .is_none_or(|area| area.has_signal("swept_body_entered"))
        {
            true => Ok(()),
            false => Err("has a `trigger` that is a plain Area3D. Use a SurfVolume3D"),
        }
    }

    /// The route for ever.
    fn repeated(&self, route: Route) -> Route {
        match route.loops_to {
            Some(_) => route,
            None => route.there_and_back(self.wait.max(0.0)),
        }
    }

    /// The mover, and a sensor for its trigger.
    fn circuit(&self, route: Route) -> Circuit {
        let starts_moving = self.start_mode == StartMode::Loop;
        let mut mover = Part::default();
        let order;
        (mover.kind, mover.route, order) = if starts_moving || route.loops_to.is_some() {
            (
                Kind::Runner {
                    pace: 1.0,
                    starts_moving,
                },
                self.repeated(route),
                Order::Open,
            )
        } else {
            let wait = (self.wait >= 0.0).then_some(self.wait);
            (
                Kind::Door {
                    wait,
                    toggles: false,
                    start: 0.0,
                },
                route,
                Order::Trigger,
            )
        };
        match self.start_mode {
            StartMode::Touch => mover.touch = Touch::Any,
            StartMode::Use => mover.reach = REACH,
            StartMode::Loop | StartMode::Script => {}
        }
        let mut sensor = Part::new(Kind::Sensor {
            wait: Some(RETRIGGER),
        });
        sensor.wires.push(Wire::new(On::Triggered, vec![0], order));
        Circuit {
            parts: vec![mover, sensor],
            ..Circuit::default()
        }
    }

    fn play_preview(&mut self) {
        let node = self.base().clone().upcast::<Node3D>();
        if let Some(route) = self.preview.then(|| self.route().ok()).flatten() {
            let route = self.repeated(route);
            let played = self.played.get_or_insert_default();
            played.time = (played.time + node.get_process_delta_time() as f32) % route.end();
            played.show(&node, route.motion_at(played.time).to_godot());
        } else if let Some(mut played) = self.played.take() {
            played.show(&node, Transform3D::IDENTITY);
        }
    }
}

impl Owner for Gd<SurfMover3D> {
    fn plan(&self) -> Option<Plan> {
        let this = self.bind();
        let warn = |problem: Problem| godot_warn!("{} {problem}.", self.get_path());
        let route = (this.check_family().and(this.route())).map_err(warn).ok()?;
        let trigger = this
            .trigger
            .get()
            .filter(|_| this.start_mode != StartMode::Loop);
        Some(Plan {
            circuit: this.circuit(route),
            identity: Default::default(),
            nodes: vec![Planned {
                node: self.clone().upcast(),
                part: 0,
                is_own_frame: true,
            }],
            heard: Vec::from_iter(trigger.map(|area| (area, 1))),
            solid_layer: 0,
        })
    }
}
