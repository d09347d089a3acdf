//! A body's world, as its pilot sees it.

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use surf_movement::volumes::{Behavior, Bounds};
use surf_movement::{Command, Hit, World};
use surf_pilot::{Pilot, Rider, Senses, Sign};

use crate::physics::GodotWorld;
use crate::simulation::Simulation;
use crate::support::convert::ToGlam;
use crate::volumes::{self, Seen, SurfTimerZone3D, ZoneType};

/// A rider makes for a point of the finish about this far above their feet, in metres.
const WAIST: f32 = 1.0;

/// The pilot's command for the body's next tick. `None` in mid-tick, or outside the tree.
pub(super) fn command_for(
    simulation: &Simulation,
    pilot: &mut Pilot,
    delta: f32,
) -> Option<Command> {
    with_rider(simulation, delta, |rider| {
        simulation.look(|world| {
            let mut lookout = Lookout {
                world,
                body: &simulation.node,
                finishes: None,
            };
            pilot.steer(rider, &mut lookout)
        })
    })
}

pub(super) fn with_rider<T>(
    simulation: &Simulation,
    delta: f32,
    act: impl FnOnce(&Rider) -> T,
) -> T {
    // A script may have written to the node since the last tick.
    let mut state = simulation.state();
    let (feet, velocity) = (simulation.feet(), simulation.node.get_velocity());
    if feet.is_finite() && velocity.is_finite() {
        (state.position, state.velocity) = (feet.to_glam(), velocity.to_glam());
    }
    act(&Rider {
        state: &state,
        tuning: &simulation.tuning(),
        hull: simulation.hull(),
        is_swimming: simulation.is_swimming(),
        delta,
    })
}

/// The end zones of a node's world that are switched on.
pub(super) fn finishes_around(node: &Node3D) -> Vec<Bounds> {
    let (Some(tree), Some(world)) = (node.get_tree_or_null(), node.get_world_3d()) else {
        return Vec::new();
    };
    let zones = tree.get_nodes_in_group(SurfTimerZone3D::GROUP_NAME);
    (zones.iter_shared().filter(is_finish))
        .filter_map(|zone| volumes::bounds_of(world.get_space(), zone.instance_id()))
        .collect()
}

fn is_finish(node: &Gd<Node>) -> bool {
    let zone = node.clone().try_cast::<SurfTimerZone3D>();
    zone.is_ok_and(|zone| zone.bind().zone_type == ZoneType::End && zone.bind().enabled)
}

struct Lookout<'a> {
    world: &'a mut GodotWorld,
    body: &'a Gd<CharacterBody3D>,
    /// Found when first needed in a tick.
    finishes: Option<Vec<Bounds>>,
}

impl Senses for Lookout<'_> {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        (from.is_finite() && to.is_finite()).then(|| self.world.ray(from, to))?
    }

    fn sign(&mut self, from: Vec3, to: Vec3) -> Option<Sign> {
        let meaning = |seen: Seen| match seen.behavior {
            Behavior::Teleport(_) if seen.is_from_above => Some(Sign::Pit),
            Behavior::Teleport(_) | Behavior::Pad(_) => Some(Sign::WayOn),
            _ => is_finish(&seen.area.clone().upcast()).then_some(Sign::Finish),
        };
        let is_finite = from.is_finite() && to.is_finite();
        is_finite
            .then(|| volumes::first_along(self.world.space(), self.body, (from, to), meaning))?
    }

    fn finish(&mut self, near: Vec3) -> Option<Vec3> {
        let finishes = (self.finishes).get_or_insert_with(|| finishes_around(self.body));
        let middle = |zone: &Bounds| {
            let height = (near.y + WAIST).max(zone.min.y).min(zone.max.y);
            zone.center().with_y(height)
        };
        (finishes.iter().map(middle)).min_by(|a, b| a.distance(near).total_cmp(&b.distance(near)))
    }
}
