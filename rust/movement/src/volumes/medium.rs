//! The volumes that act for as long as a body is in them.

use glam::{DVec3, Vec3};

use super::memory::Memory;
use super::primitive::Primitive;
use super::route::Probe;
use super::shape::Shape;
use super::volume::{Behavior, Volume, bounded};
use crate::{MAP_UNIT, Surroundings, WaterDepth};

/// Feet are wet when water reaches this far above the soles.
const ANKLE: f32 = MAP_UNIT;
/// A face that points further up or down than this is the end of a ladder, not its front.
const MAX_LADDER_NORMAL_Y: f64 = 0.7;
/// A wider face, in metres, is never taken for a ladder's edge.
const MAX_EDGE_WIDTH: f64 = 0.5;

/// Where a body is, and the size that it has there.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub feet: Vec3,
    pub hull: Primitive,
    pub eye_height: f32,
    pub on_ladder: bool,
}

impl Stance {
    /// A ladder that ends below the knee is not taken hold of, so stepping off its top is no trip.
    fn can_grip(&self, ladder: &Volume) -> bool {
        let knee = self.feet.y + self.hull.half_size().y / 2.0;
        self.on_ladder || ladder.bounds.max.y > knee
    }

    pub fn center(&self) -> Vec3 {
        self.feet + Vec3::Y * self.hull.half_size().y
    }
}

/// Sums up the volumes near a body. They must come in an order that does not vary.
pub(super) fn surroundings<'a>(
    volumes: impl Iterator<Item = &'a Volume> + Clone,
    stance: Stance,
    memory: &Memory,
) -> Surroundings {
    let volumes =
        volumes.filter(|volume| volume.settings.active && volume.settings.admits(&memory.tags));
    let holds_body = |volume: &Volume| {
        let probe = Probe::new(stance.hull, volume);
        let hull = if memory.is_touching(volume.name) {
            probe.leaving
        } else {
            probe.entering
        };
        volume.overlaps(hull, stance.center())
    };
    let mut surroundings = Surroundings {
        gravity_scale: gravity_scale(volumes.clone(), holds_body, memory),
        push: memory.passed_push,
        ..Surroundings::default()
    };
    for volume in volumes {
        match volume.settings.behavior {
            Behavior::Push(push) if holds_body(volume) => surroundings.push += push,
            Behavior::Ladder { normal }
                if surroundings.ladder.is_none()
                    && stance.can_grip(volume)
                    && holds_body(volume) =>
            {
                surroundings.ladder = normal.or_else(|| ladder_normal(volume, stance));
            }
            Behavior::Water => {
                surroundings.water = surroundings.water.max(water_depth(volume, stance))
            }
            _ => {}
        }
    }
    surroundings.push = bounded(surroundings.push);
    surroundings
}

/// Of the gravity zones that hold a body, the highest priority wins, and then the smallest.
pub(super) fn gravity_scale<'a>(
    volumes: impl Iterator<Item = &'a Volume>,
    holds_body: impl Fn(&Volume) -> bool,
    memory: &Memory,
) -> f32 {
    let zones = volumes.filter_map(|volume| match volume.settings.behavior {
        Behavior::Gravity { scale, .. } if holds_body(volume) => Some((volume, scale)),
        _ => None,
    });
    let room = |volume: &Volume| volume.bounds.size().element_product();
    let winner = zones.min_by(|(a, _), (b, _)| {
        b.settings
            .priority
            .cmp(&a.settings.priority)
            .then(room(a).total_cmp(&room(b)))
            .then(a.name.cmp(&b.name))
    });
    winner.map_or(memory.gravity_scale, |(_, scale)| scale)
}

fn water_depth(water: &Volume, stance: Stance) -> WaterDepth {
    let is_wet = |height: f32| water.overlaps(Primitive::POINT, stance.feet + Vec3::Y * height);
    match is_wet(stance.hull.half_size().y) {
        true if is_wet(stance.eye_height) => WaterDepth::Eyes,
        true => WaterDepth::Waist,
        false if is_wet(ANKLE) => WaterDepth::Feet,
        false => WaterDepth::Dry,
    }
}

/// Whether a face is neither an end of the ladder nor its thin edge, which would catch those who
/// walk past along the wall.
fn is_climbable(shape: &Shape, normal: DVec3) -> bool {
    let extent = |axis: DVec3| axis.dot(shape.farthest(axis) - shape.farthest(-axis));
    normal.y.abs() <= MAX_LADDER_NORMAL_Y && {
        let width = extent(normal.cross(DVec3::Y).normalize_or_zero());
        width > MAX_EDGE_WIDTH || 2.0 * width > extent(normal)
    }
}

/// The side of the ladder through which the hull has gone least far.
fn ladder_normal(ladder: &Volume, stance: Stance) -> Option<Vec3> {
    let reach = Probe::new(stance.hull, ladder).leaving;
    let mut shallowest: Option<(f64, DVec3)> = None;
    for shape in ladder
        .shapes
        .iter()
        .filter(|shape| shape.overlaps(reach, stance.center()))
    {
        shape.face_normals(|normal| {
            let depth = normal.dot(
                shape.farthest(normal) + stance.hull.farthest(normal) - stance.center().as_dvec3(),
            );
            if is_climbable(shape, normal) && shallowest.is_none_or(|best| depth < best.0) {
                shallowest = Some((depth, normal));
            }
        });
    }
    shallowest.map(|best| best.1.as_vec3())
}
