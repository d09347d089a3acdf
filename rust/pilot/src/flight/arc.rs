//! Where a flight would end, and how good that would be. It is a rough guess, made with rays.

use glam::Vec3;
use surf_movement::Hit;

use crate::guidance::{Pace, pursue};
use crate::model::{Rider, Senses, Sign, plan};

/// The seconds of one ray, and how many moves it is worked out in.
const LEG_TIME: f32 = 0.2;
const MOVES_PER_LEG: u8 = 3;
const MOST_LEGS: u8 = 25;
/// The share of the hardest turn that a guess relies on.
const TURN_SHARE: f32 = 0.7;
/// The arc sinks to this many hull widths below the feet, since on a slope a corner lands first.
const SAG_WIDTHS: f32 = 0.5;
/// A ramp that does not go on for this many metres is a sliver.
const LEAST_RUN: f32 = 4.0;
/// A floor within this many metres of the finish is better than another.
const NEAR_FINISH: f32 = 40.0;

/// What each kind of landing is worth. A ramp's is less by the speed that it takes.
pub(super) mod worth {
    pub const FINISH: f32 = 1.1;
    pub const RAMP: f32 = 1.0;
    pub const WAY_ON: f32 = 0.7;
    /// Anything below this is a last resort.
    pub const GOOD: f32 = 0.5;
    pub const FLOOR: f32 = 0.3;
    pub const SLIVER: f32 = 0.1;
}

#[derive(Clone, Copy)]
pub struct Launch {
    pub feet: Vec3,
    pub velocity: Vec3,
}

impl Launch {
    pub fn of(rider: &Rider) -> Self {
        Self {
            feet: rider.state.position,
            velocity: rider.state.world_velocity(),
        }
    }
}

/// A way to fly.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub heading: Vec3,
    /// A point of the line to close on, and the metres to take over it.
    pub line: Option<(Vec3, f32)>,
    pub pace: Pace,
}

impl Aim {
    pub fn along(heading: Vec3) -> Self {
        Self {
            heading,
            line: None,
            pace: Pace::Coast,
        }
    }

    pub fn heading_at(&self, feet: Vec3) -> Vec3 {
        (self.line).map_or(self.heading, |(point, reach)| {
            pursue(self.heading, point - feet, reach)
        })
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Landing {
    pub worth: f32,
    /// The face, if it is a ramp's.
    pub ramp: Option<Hit>,
    pub velocity: Vec3,
    pub seconds: f32,
}

pub(super) fn fly(rider: &Rider, senses: &mut dyn Senses, launch: Launch, aim: &Aim) -> Landing {
    let (mut now, mut from) = (launch, launch.feet + Vec3::Y * rider.hull.skin());
    for leg in 1..=MOST_LEGS {
        for _ in 0..MOVES_PER_LEG {
            now = moved(rider, now, aim, LEG_TIME / f32::from(MOVES_PER_LEG));
        }
        let to = now.feet - Vec3::Y * (SAG_WIDTHS * rider.hull.size.x);
        let hit = senses.ray(from, to);
        let mut landing = Landing {
            velocity: now.velocity,
            seconds: f32::from(leg) * LEG_TIME,
            ..Landing::default()
        };
        match (senses.sign(from, hit.map_or(to, |hit| hit.point)), hit) {
            (Some(Sign::Finish), _) => landing.worth = worth::FINISH,
            (Some(Sign::WayOn), _) => landing.worth = worth::WAY_ON,
            (Some(Sign::Pit), _) => {}
            (None, Some(hit)) => {
                landing.worth = worth_of(rider, senses, &hit, now.velocity);
                landing.ramp = Some(hit).filter(|hit| rider.is_ramp(hit.normal));
            }
            (None, None) => {
                from = to;
                continue;
            }
        }
        return landing;
    }
    Landing::default()
}

fn moved(rider: &Rider, now: Launch, aim: &Aim, seconds: f32) -> Launch {
    let wanted = aim.heading_at(now.feet);
    let travel = plan::direction(now.velocity).unwrap_or(wanted);
    let speed = (aim.pace).speed_after(rider, plan::level(now.velocity).length(), seconds);
    let push = match aim.pace {
        Pace::Stretch => rider.best_push(),
        _ => rider.hardest_push() * TURN_SHARE,
    };
    let most = push * seconds / rider.delta / speed.max(f32::EPSILON);
    let turn = plan::angle(travel, wanted).max(-most).min(most);
    let fall = now.velocity.y - rider.tuning.gravity * seconds;
    let velocity = (plan::turned(travel, turn) * speed).with_y(fall);
    Launch {
        feet: now.feet + (now.velocity + velocity) * (seconds / 2.0),
        velocity,
    }
}

fn worth_of(rider: &Rider, senses: &mut dyn Senses, hit: &Hit, velocity: Vec3) -> f32 {
    if rider.is_floor(hit.normal) {
        let to_finish = (senses.finish(hit.point)).map_or(NEAR_FINISH, |it| it.distance(hit.point));
        return worth::FLOOR * (2.0 - (to_finish / NEAR_FINISH).min(1.0));
    }
    let contour = plan::direction(plan::right_of(hit.normal)).filter(|_| rider.is_ramp(hit.normal));
    let Some(contour) = contour else {
        return 0.0;
    };
    let further = hit.point + contour * LEAST_RUN.copysign(contour.dot(velocity));
    let goes_on = senses.ray(further + hit.normal, further - hit.normal);
    if !goes_on.is_some_and(|it| rider.is_ramp(it.normal)) {
        return worth::SLIVER;
    }
    let kept = velocity.reject_from_normalized(hit.normal).length() / velocity.length();
    // Flying square at a ramp leaves no way along it, however little speed that takes.
    let along = plan::direction(velocity).map_or(1.0, |travel| travel.dot(contour).abs());
    worth::RAMP * (1.0 + kept.min(1.0) + along) / 3.0
}
