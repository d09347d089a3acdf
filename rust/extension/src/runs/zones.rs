//! What a body's dealings with timer zones mean to a timer.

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

pub fn is_in_start(simulation: &Simulation) -> bool {
    (simulation.volumes().iter_shared())
        .filter_map(|volume| volume.try_cast::<SurfTimerZone3D>().ok())
        .any(|zone| zone.bind().zone_type == ZoneType::Start)
}
