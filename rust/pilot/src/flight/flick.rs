//! Turning up a ramp just before its end, which trades speed for height to cross a gap.

use glam::Vec3;

use super::arc::{self, Aim, Launch, worth};
use crate::guidance::{Pace, Section, Trace};
use crate::model::{Rider, Senses, plan};

/// How far up the face a rider may turn, in degrees. The least that leads anywhere is taken.
const ANGLES: [f32; 5] = [0.0, 7.0, 14.0, 22.0, 32.0];
/// The turns in the air that are tried after each, in degrees.
const TURNS: [f32; 9] = [0.0, -5.0, 5.0, -12.0, 12.0, -24.0, 24.0, -45.0, 45.0];
const ARCS_PER_TICK: usize = 3;
/// The share of the expected speed that is relied on.
const CAUTION: f32 = 0.95;
/// A ramp's end needs no flick if a flight at this share of the speed would land well.
const BRAKED_SHARE: f32 = 0.6;
/// In seconds: how long a flick may take, and how much longer than its hardest turn it does take.
const LONGEST: f32 = 0.6;
const SETTLING_TIME: f32 = 0.1;

#[derive(Clone, Copy)]
struct Turn {
    heading: Vec3,
    /// How far before the end it begins.
    distance: f32,
}

/// How to leave one ramp.
#[derive(Default)]
pub struct Flick {
    tried: usize,
    chosen: Option<Turn>,
}

impl Flick {
    /// The heading to take now, if the time has come to turn.
    pub fn heading(
        &mut self,
        rider: &Rider,
        senses: &mut dyn Senses,
        trace: &Trace,
    ) -> Option<Vec3> {
        let end = trace.end()?;
        for _ in 0..ARCS_PER_TICK {
            if self.chosen.is_none() {
                self.chosen = self.try_next(rider, senses, trace, end);
            }
        }
        let is_due = |turn: &Turn| turn.distance > trace.line.remaining();
        self.chosen.filter(is_due).map(|turn| turn.heading)
    }

    fn try_next(
        &mut self,
        rider: &Rider,
        senses: &mut dyn Senses,
        trace: &Trace,
        end: &Section,
    ) -> Option<Turn> {
        let angle = ANGLES.get(self.tried / TURNS.len())?.to_radians();
        let aside = TURNS[self.tried % TURNS.len()].to_radians();
        self.tried += 1;
        let (turn, launch) = leaving(rider, trace, end, angle)?;
        let mut lands = |pace| {
            let heading = plan::turned(plan::direction(end.axis).unwrap_or(turn.heading), aside);
            let aim = Aim {
                pace,
                ..Aim::along(heading)
            };
            arc::fly(rider, senses, launch, &aim).worth >= worth::GOOD
        };
        let braked = Pace::Brake(rider.speed() * BRAKED_SHARE);
        (lands(Pace::Coast) || (self.tried == 1 && lands(braked))).then_some(turn)
    }
}

/// The turn that leaves at an angle up the face, and the launch that it gives. `None` if it cannot be made.
fn leaving(rider: &Rider, trace: &Trace, end: &Section, angle: f32) -> Option<(Turn, Launch)> {
    let (gravity, up) = (rider.tuning.gravity, end.up());
    let drop = trace.line.ahead(0.0).y - end.hit.point.y;
    let energy = rider.state.velocity.length_squared() + 2.0 * gravity * drop;
    let (sin, cos) = libm::sincosf(angle);
    let rise = energy.max(0.0).sqrt() * sin;
    let lift = rider.climbing_push() / rider.delta * end.hit.normal.y - gravity * up.y;
    let seconds = match angle > 0.0 {
        true => rise / lift.max(f32::EPSILON) + SETTLING_TIME,
        false => 0.0,
    };
    let climb = rise * seconds / 2.0;
    let speed = (energy - 2.0 * gravity * climb * up.y).max(0.0).sqrt();
    let velocity = (end.axis * cos + up * sin) * speed;
    let turn = Turn {
        heading: plan::direction(velocity)?,
        distance: if angle > 0.0 { speed * seconds } else { 0.0 },
    };
    // The hull leaves a little past the end, and rests on the face by its corner.
    let clearance = (end.axis + Vec3::Y) * rider.hull.size.x / 2.0;
    let launch = Launch {
        feet: end.hit.point + up * climb + clearance + end.hit.normal * rider.hull.half_size().x,
        velocity: velocity * CAUTION,
    };
    (seconds <= LONGEST && end.above.is_none_or(|room| climb <= room)).then_some((turn, launch))
}
