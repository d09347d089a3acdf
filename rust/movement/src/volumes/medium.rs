//! The volumes that act for as long as a body is in them.

use glam::{DVec3, Vec3};

use super::memory::Memory;
use super::primitive::Primitive;
use super::route::Probe;
use super::scene::VolumeId;
use super::shape::Shape;
use super::volume::{Behavior, Volume, bounded};
use crate::{Hull, LadderRule, MAP_UNIT, State, Surroundings, SwimRule, Tuning, WaterDepth};

/// Feet are wet when water reaches this far above the soles.
const ANKLE: f32 = MAP_UNIT;
/// Slower than this, in m/s, is at rest.
const STOPPED: f32 = MAP_UNIT;
/// A face that points further up or down than this is the end of a ladder, not its front.
const MAX_LADDER_NORMAL_Y: f64 = 0.7;
/// A wider face, in metres, is never taken for a ladder's edge.
const MAX_EDGE_WIDTH: f64 = 0.5;

/// Where a body is, and the size that it has there.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub feet: Vec3,
    pub hull: Primitive,
    eye_height: f32,
    /// Swimming starts when water reaches this far above the feet.
    waist_height: f32,
    on_ladder: bool,
    /// The velocity of a body that a ladder would catch with no key held.
    catchable: Option<Vec3>,
}

impl Stance {
    pub fn new(state: &State, standing: &Hull, tuning: &Tuning) -> Self {
        let hull = Primitive::from(&state.hull(standing, tuning));
        let eye_height = state.eye_height(standing, tuning);
        Self {
            feet: state.position,
            hull,
            eye_height,
            waist_height: match tuning.swim_rule {
                SwimRule::Quake3 => (eye_height - state.eye_lag) / 2.0,
                _ => hull.half_size().y,
            },
            on_ladder: state.is_on_ladder(),
            catchable: (tuning.ladder_rule == LadderRule::GoldSrc && !state.is_on_ladder())
                .then_some(state.velocity),
        }
    }

    /// A ladder that ends below the knee is not taken hold of, so stepping off its top is no trip.
    fn can_grip(&self, ladder: &Volume) -> bool {
        let knee = self.feet.y + self.hull.half_size().y / 2.0;
        self.on_ladder || ladder.bounds.max.y > knee
    }

    /// A body on its way to or from a ladder is caught only by touching it. One that has stopped
    /// within reach may be up against a solid that the ladder is set into.
    fn is_passing(&self, ladder: &Volume, normal: Vec3) -> bool {
        let is_moving = |velocity: Vec3| velocity.dot(normal).abs() > STOPPED;
        self.catchable.is_some_and(is_moving) && !ladder.overlaps(self.hull, self.center())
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
                let normal = normal.or_else(|| ladder_normal(volume, stance));
                surroundings.ladder = normal.filter(|normal| !stance.is_passing(volume, *normal));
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

pub(super) fn is_waist_deep<'a>(
    volumes: impl Iterator<Item = (VolumeId, &'a Volume)>,
    stance: Stance,
    memory: &Memory,
) -> bool {
    volumes.map(|(_, volume)| volume).any(|volume| {
        matches!(volume.settings.behavior, Behavior::Water)
            && volume.settings.active
            && volume.settings.admits(&memory.tags)
            && water_depth(volume, stance) >= WaterDepth::Waist
    })
}

fn water_depth(water: &Volume, stance: Stance) -> WaterDepth {
    let is_wet = |height: f32| water.overlaps(Primitive::POINT, stance.feet + Vec3::Y * height);
    match is_wet(stance.waist_height) {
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
