//! Who rides, and from where.

use godot::classes::{Engine, Path3D, ProjectSettings};
use godot::prelude::*;
use surf_movement::Tuning;

use crate::body::SurfCharacterBody3D;
use crate::data::SurfMovement;
use crate::pilot::autopilot::SurfAutopilot;
use crate::pilot::senses::finishes_around;
use crate::support::Problem;
use crate::support::convert::ToGodotVector;
use crate::volumes::{self, SurfTimerZone3D, ZoneType};

const NO_FINISH: Problem =
    "The course has no end. Add a SurfTimerZone3D with a shape, and set its type to End.";
const NO_START: Problem =
    "The course has no start. Add a player, a start zone, or a Marker3D in the group surf_spawn.";
const NOWHERE: Problem = "The ride's start is not finite, or is scaled to nothing.";

/// A preview's properties.
#[derive(Clone)]
pub(super) struct Request {
    pub speed: f32,
    pub movement: Option<Gd<SurfMovement>>,
    pub path: Option<Gd<Path3D>>,
    pub time_limit: f64,
    pub shows_reach: bool,
    /// The ride begins where its parent's course does, and not at the marker.
    pub is_check: bool,
}

pub(super) struct Setup {
    pub start: Transform3D,
    pub speed: f32,
    pub tuning: Tuning,
    pub path: Option<Gd<Path3D>>,
    pub time_limit: f64,
    pub delta: f64,
    /// The world's bodies, which the rider passes through. It is built like the first.
    pub bodies: Vec<Gd<SurfCharacterBody3D>>,
}

impl Setup {
    pub fn of(marker: &Gd<Node3D>, request: &Request) -> Result<Self, Problem> {
        let mut setup = Self {
            start: marker.get_global_transform(),
            speed: request.speed,
            tuning: Tuning::SOURCE_SURF,
            path: request.path.clone(),
            time_limit: request.time_limit,
            delta: 1.0 / f64::from(ticks_per_second().max(1)),
            bodies: bodies_around(marker),
        };
        let mut movement = request.movement.clone();
        if let Some(course) = marker.get_parent().filter(|_| request.is_check) {
            if finishes_around(marker).is_empty() {
                return Err(NO_FINISH);
            }
            let player = setup.bodies.first().filter(|it| course.is_ancestor_of(*it));
            setup.start = start_of(&course, player).ok_or(NO_START)?;
            setup.path = setup.path.or_else(|| path_of(player?));
            movement =
                movement.or_else(|| meta(&course, "surf_movement").filter(|_| player.is_none()));
        }
        setup.tuning = tuning_of(movement, &setup.bodies);
        let is_placed = setup.start.is_finite() && setup.start.basis.col_c().length_squared() > 0.0;
        is_placed.then_some(setup).ok_or(NOWHERE)
    }
}

/// The editor keeps the rate that it started with, whatever the project's has become.
pub(super) fn ticks_per_second() -> i32 {
    let engine = Engine::singleton();
    let setting = "physics/common/physics_ticks_per_second";
    let of_project = || {
        ProjectSettings::singleton()
            .get_setting(setting)
            .try_to()
            .ok()
    };
    (engine.is_editor_hint().then(of_project).flatten())
        .unwrap_or_else(|| engine.get_physics_ticks_per_second())
}

pub(super) fn tuning_of(
    movement: Option<Gd<SurfMovement>>,
    bodies: &[Gd<SurfCharacterBody3D>],
) -> Tuning {
    let own = movement.map(|movement| (*movement.bind()).as_ref().get());
    let of_player = || Some(SurfCharacterBody3D::simulation_of(bodies.first()?).tuning());
    own.or_else(of_player).unwrap_or(Tuning::SOURCE_SURF)
}

/// Players come before bots.
pub(super) fn bodies_around(marker: &Node3D) -> Vec<Gd<SurfCharacterBody3D>> {
    let viewport = marker.get_viewport();
    let mut bodies: Vec<Gd<SurfCharacterBody3D>> =
        viewport.map_or_else(Vec::new, |viewport| descendants(&viewport));
    bodies.sort_by_key(|body| body.get("control_mode").try_to::<i32>().ok());
    bodies
}

fn descendants<T: Inherits<Node>>(root: &Node) -> Vec<Gd<T>> {
    let search = root.find_children_ex("*").owned(false);
    let found = search.type_(&T::class_id().to_gstring()).done();
    (found.iter_shared().filter_map(|node| node.try_cast().ok())).collect()
}

fn meta<T: FromGodot>(node: &Node, name: &str) -> Option<T> {
    node.has_meta(name)
        .then(|| node.get_meta(name).try_to().ok())?
}

fn path_of(player: &Gd<SurfCharacterBody3D>) -> Option<Gd<Path3D>> {
    descendants::<SurfAutopilot>(player)
        .first()?
        .bind()
        .path
        .get()
}

fn start_of(course: &Gd<Node>, player: Option<&Gd<SurfCharacterBody3D>>) -> Option<Transform3D> {
    let of_player = |player: &Gd<SurfCharacterBody3D>| match Engine::singleton().is_editor_hint() {
        true => Some(player.get_global_transform()),
        false => player.get("spawn_transform").try_to().ok(),
    };
    let of_level = |node: Gd<Node>| {
        let start: Transform3D = meta(&node, "surf_start")?;
        Some(node.try_cast::<Node3D>().ok()?.get_global_transform() * start)
    };
    let children = course.get_children();
    let in_group = |group: &str| {
        let nodes: Vec<_> = course
            .get_tree()
            .get_nodes_in_group(group)
            .iter_shared()
            .collect();
        (nodes.into_iter()).filter(|node| course.is_ancestor_of(node))
    };
    let of_spawn = |node: Gd<Node>| Some(node.try_cast::<Node3D>().ok()?.get_global_transform());
    (player.and_then(of_player))
        .or_else(|| {
            std::iter::once(course.clone())
                .chain(children.iter_shared())
                .find_map(of_level)
        })
        .or_else(|| in_group("surf_spawn").find_map(of_spawn))
        .or_else(|| in_group(SurfTimerZone3D::GROUP_NAME).find_map(middle_of_start_zone))
}

fn middle_of_start_zone(node: Gd<Node>) -> Option<Transform3D> {
    let zone = node.try_cast::<SurfTimerZone3D>().ok()?;
    let is_start = zone.bind().zone_type == ZoneType::Start && zone.bind().track.is_empty();
    let bounds = volumes::bounds_of(zone.get_world_3d()?.get_space(), zone.instance_id());
    let middle = bounds.filter(|_| is_start)?.center();
    Some(Transform3D::new(zone.get_global_basis(), middle.to_godot()))
}
