//! What a body's dealings with timer zones mean to a timer.

use godot::prelude::*;
use surf_movement::runs::{Crossing, Zone};

use crate::simulation::Simulation;
use crate::volumes::{self, SurfTimerZone3D, ZoneType};

/// `None` for any other kind of volume.
pub fn zone_crossing(crossing: &volumes::Crossing) -> Option<Crossing> {
    let zone = crossing.volume::<SurfTimerZone3D>()?;
    let zone = zone.bind();
    Some(Crossing {
        zone: match zone.zone_type {
            ZoneType::Start => Zone::Start,
            ZoneType::Stage => Zone::Stage(zone.stage),
            ZoneType::End => Zone::End,
        },
        track: zone.track.to_string(),
        entered: crossing.entered,
        travelled: crossing.travelled,
        fraction: crossing.fraction.into(),
    })
}

/// The tracks whose start zones hold the body.
pub fn starts_holding(simulation: &Simulation) -> Vec<String> {
    (simulation.volumes().iter_shared())
        .filter_map(|volume| volume.try_cast::<SurfTimerZone3D>().ok())
        .filter(|zone| zone.bind().zone_type == ZoneType::Start)
        .map(|zone| zone.bind().track.to_string())
        .collect()
}

/// The track and number of each stage zone that the body could touch.
pub fn stages_around(simulation: &Simulation) -> Vec<(String, i32)> {
    let body = &simulation.node;
    let Some(tree) = body.get_tree_or_null() else {
        return Vec::new();
    };
    let stage = |node: Gd<Node>| {
        let area = node.try_cast::<SurfTimerZone3D>().ok()?;
        let is_in_reach = area.get_world_3d() == body.get_world_3d()
            && area.get_collision_mask() & body.get_collision_layer() != 0;
        let zone = area.bind();
        (is_in_reach && zone.enabled && zone.zone_type == ZoneType::Stage)
            .then(|| (zone.track.to_string(), zone.stage))
    };
    let zones = tree.get_nodes_in_group(SurfTimerZone3D::GROUP_NAME);
    zones.iter_shared().filter_map(stage).collect()
}
