//! A place to begin in a level that names none, such as a lone ramp from a kit.

use glam::{Quat, Vec3};

use crate::model::level::Placement;

/// The upward part of the normals of faces too steep to stand on and not yet walls.
const RAMP_NORMALS: std::ops::Range<f32> = 0.2..0.7;
/// Metres from a ramp, enough for the hull's corner.
const RAMP_CLEARANCE: f32 = 1.0;
const FLOOR_CLEARANCE: f32 = 0.1;
/// A ramp counts if it is at least this share of the largest, so that trim does not.
const LARGE_SHARE: f32 = 0.25;
/// Square metres.
const MIN_RAMP_AREA: f32 = 0.5;

struct Facet {
    center: Vec3,
    normal: Vec3,
    area: f32,
}

/// Above the highest large ramp, looking along it; failing that, on the largest floor.
pub fn suggest_start(triangles: impl Iterator<Item = [Vec3; 3]>) -> Option<Placement> {
    let facets: Vec<Facet> = triangles.filter_map(upward_facet).collect();
    let ramps = || {
        facets
            .iter()
            .filter(|facet| RAMP_NORMALS.contains(&facet.normal.y))
    };
    let large = ramps()
        .map(|ramp| ramp.area * LARGE_SHARE)
        .fold(MIN_RAMP_AREA, f32::max);
    let highest = ramps()
        .filter(|ramp| ramp.area >= large)
        .max_by(|a, b| a.center.y.total_cmp(&b.center.y));
    if let Some(ramp) = highest {
        let to_the_rest: Vec3 = ramps()
            .map(|other| (other.center - ramp.center) * other.area)
            .sum();
        let level = ramp.normal.cross(Vec3::Y);
        let ahead = if level.dot(to_the_rest) < 0.0 {
            -level
        } else {
            level
        };
        return Some(Placement {
            position: ramp.center + ramp.normal * RAMP_CLEARANCE,
            rotation: Quat::from_rotation_y(f32::atan2(-ahead.x, -ahead.z)),
        });
    }
    // Of a room's equal floor and roof, the floor.
    let floor = facets.iter().max_by(|a, b| {
        a.area
            .total_cmp(&b.area)
            .then(b.center.y.total_cmp(&a.center.y))
    })?;
    Some(Placement {
        position: floor.center + Vec3::Y * FLOOR_CLEARANCE,
        rotation: Quat::IDENTITY,
    })
}

fn upward_facet([a, b, c]: [Vec3; 3]) -> Option<Facet> {
    let cross = (c - a).cross(b - a);
    let normal = cross
        .try_normalize()
        .filter(|normal| normal.y >= RAMP_NORMALS.start)?;
    Some(Facet {
        center: (a + b + c) / 3.0,
        normal,
        area: cross.length() / 2.0,
    })
}
