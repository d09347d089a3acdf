//! What a rider does on the ground.

use glam::Vec3;

use crate::flight::{is_safe_to_hop, is_worth_jumping};
use crate::guidance::Line;
use crate::model::{Rider, Senses, plan};

/// A rider this near the end of their way, in metres, has arrived.
const ARRIVED: f32 = 1.0;
/// A rider walks to a finish no further than this, feeling for floor at this spacing, in metres.
const LONGEST_WALK: f32 = 80.0;
const FOOTING_SPACING: f32 = 2.0;
/// A rider hops to keep any speed above this many times their run speed.
const HOP_SPEEDS: f32 = 1.3;
/// A hop is not begun at more than this angle to the way, or this many seconds from its end.
const HOP_ANGLE: f32 = 0.5;
const HOP_TIME: f32 = 1.0;
/// The heights above the floor at which pads are looked for, in metres.
const PAD_HEIGHTS: [f32; 3] = [0.02, 0.2, 0.5];
/// A path that is lower than a jump's height, this many metres on, leads down and not across.
const GAP_REACH: f32 = 4.0;

/// Which way to go, and how far.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub heading: Vec3,
    pub distance: f32,
}

impl Way {
    pub fn has_ended(&self) -> bool {
        self.distance < ARRIVED
    }
}

fn has_floor(rider: &Rider, senses: &mut dyn Senses, feet: Vec3) -> bool {
    let reach = Vec3::Y * rider.hull.size.y;
    (senses.ray(feet + reach, feet - reach / 2.0)).is_some_and(|hit| rider.is_floor(hit.normal))
}

/// The way to the finish, if it is in plain sight across a floor.
pub(super) fn way_to_finish(rider: &Rider, senses: &mut dyn Senses) -> Option<Way> {
    let feet = rider.state.position;
    let finish = senses.finish(feet)?;
    let (heading, distance) = plan::level(finish - feet).normalize_and_length();
    let head = feet + Vec3::Y * rider.hull.size.y;
    let steps = (distance / FOOTING_SPACING) as u16;
    let step = |index: u16| feet + heading * (f32::from(index) * FOOTING_SPACING);
    let is_clear = finish.distance(feet) < LONGEST_WALK
        && senses.ray(head, finish).is_none()
        && (1..=steps).all(|index| has_floor(rider, senses, step(index)));
    is_clear.then_some(Way { heading, distance })
}

pub(super) fn wants_jump(
    rider: &Rider,
    senses: &mut dyn Senses,
    way: Way,
    path: Option<&Line>,
) -> bool {
    let (feet, speed) = (rider.state.position, rider.speed());
    let Some(travel) = rider.travel() else {
        return false;
    };
    let next = feet + travel * (2.0 * speed * rider.delta);
    if !has_floor(rider, senses, next) {
        let jump_height = rider.tuning.jump_speed * rider.tuning.jump_speed / 2.0;
        return match path {
            Some(path) => (feet.y - path.ahead(GAP_REACH).y) * rider.tuning.gravity < jump_height,
            None => is_worth_jumping(rider, senses, next + travel * rider.hull.size.x, travel),
        };
    }
    // A hop could clear a pad or a low zone.
    let is_clear = |senses: &mut dyn Senses, height: f32| {
        let from = feet + Vec3::Y * height;
        (senses.sign(from, from + travel * speed * HOP_TIME)).is_none()
    };
    speed > HOP_SPEEDS * rider.tuning.ground_speed_limit
        && plan::angle(travel, way.heading).abs() < HOP_ANGLE
        && way.distance > speed * HOP_TIME
        && PAD_HEIGHTS
            .into_iter()
            .all(|height| is_clear(senses, height))
        && is_safe_to_hop(rider, senses, travel)
}
