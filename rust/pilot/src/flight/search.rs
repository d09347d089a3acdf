//! Trying a fan of flights for the best, a few in each tick.

use glam::Vec3;

use super::arc::{self, Aim, Landing, Launch, worth};
use crate::guidance::{BEST_LANE, Pace, Section};
use crate::model::{Rider, Senses, plan};

/// The turns that are tried, in degrees.
const TURNS: [i8; 21] = [
    -90, -65, -45, -33, -24, -17, -12, -8, -5, -2, 0, 2, 5, 8, 12, 17, 24, 33, 45, 65, 90,
];
const ARCS_PER_TICK: usize = 3;
/// The shares of its speed that a rider tries slowing to, if every flight overshoots.
const BRAKED_SHARES: [f32; 3] = [0.75, 0.5, 0.25];
/// What a radian of turning and a second of flying take from a landing's worth.
const TURN_COST: f32 = 0.25;
const TIME_COST: f32 = 0.03;
/// What a flight gains from its neighbours landing well too, which leaves room for error.
const MARGIN_WORTH: f32 = 0.1;
/// What any pace but coasting must gain.
const EFFORT_COST: f32 = 0.05;
/// The lanes that a rider tries to land in, the best first.
const LANES: [f32; 3] = [BEST_LANE, 0.55, 0.75];
/// A rider closes on a lane over this share of the flight, and over no less than this many metres.
const LINING_UP_SHARE: f32 = 0.3;
const LEAST_LINING_UP: f32 = 1.5;
/// The seconds between checks that the chosen flight still lands well.
const CHECK_INTERVAL: f32 = 0.3;

#[derive(Clone, Copy)]
struct Choice {
    aim: Aim,
    landing: Landing,
    score: f32,
}

struct Search {
    ahead: Vec3,
    /// 0 coasts, 1 stretches, and the rest brake.
    round: usize,
    speed: f32,
    tried: Vec<Choice>,
    best: Option<Choice>,
}

impl Search {
    fn new(ahead: Vec3, speed: f32) -> Self {
        Self {
            ahead,
            round: 0,
            speed,
            tried: Vec::new(),
            best: None,
        }
    }

    fn pace(&self) -> Option<Pace> {
        Some(match self.round {
            0 => Pace::Coast,
            1 => Pace::Stretch,
            round => Pace::Brake(self.speed * BRAKED_SHARES.get(round - 2)?),
        })
    }

    /// Tries one more flight, and returns the best once there is no need of another.
    fn advance(&mut self, rider: &Rider, senses: &mut dyn Senses) -> Option<Choice> {
        let turn = f32::from(*TURNS.get(self.tried.len())?).to_radians();
        let aim = Aim {
            pace: self.pace()?,
            ..Aim::along(plan::turned(self.ahead, turn))
        };
        let landing = arc::fly(rider, senses, Launch::of(rider), &aim);
        let effort = if self.round > 0 { EFFORT_COST } else { 0.0 };
        let time = if landing.worth > 0.0 {
            landing.seconds
        } else {
            0.0
        };
        let score = landing.worth - TURN_COST * turn.abs() - TIME_COST * time - effort;
        self.tried.push(Choice {
            aim,
            landing,
            score,
        });
        if self.tried.len() < TURNS.len() {
            return None;
        }

        let tried = std::mem::take(&mut self.tried);
        let worth_at = |index: usize| tried.get(index).map_or(0.0, |it| it.landing.worth);
        let with_margin = |(index, choice): (usize, &Choice)| {
            let beside = worth_at(index.wrapping_sub(1)).min(worth_at(index + 1));
            Choice {
                score: choice.score + MARGIN_WORTH * beside.min(choice.landing.worth),
                ..*choice
            }
        };
        let choices = tried.iter().enumerate().map(with_margin).chain(self.best);
        self.best = choices.max_by(|a, b| a.score.total_cmp(&b.score));
        self.round += 1;
        (self.best).filter(|best| best.landing.worth >= worth::GOOD || self.pace().is_none())
    }
}

/// A flight that arrives along the ramp and in a good lane, if there is one.
fn lined_up(rider: &Rider, senses: &mut dyn Senses, direct: &Choice) -> Option<Aim> {
    let Landing { ramp, velocity, .. } = direct.landing;
    // The heading settles it for a rider who drops straight down.
    let section = Section::survey(rider, senses, ramp?, velocity + direct.aim.heading)?;
    let distance = plan::level(section.hit.point - rider.state.position).length();
    let heading = plan::direction(section.axis)?;
    let aim_at = |lane| {
        let point = section.hit.point + section.up() * section.offset_to(lane);
        Aim {
            heading,
            line: Some((point, (distance * LINING_UP_SHARE).max(LEAST_LINING_UP))),
            pace: direct.aim.pace,
        }
    };
    LANES.map(aim_at).into_iter().find(|aim| {
        let landing = arc::fly(rider, senses, Launch::of(rider), aim);
        let is_same_face = |hit: surf_movement::Hit| hit.normal.dot(section.hit.normal) > 0.8;
        landing.worth >= worth::GOOD && landing.ramp.is_some_and(is_same_face)
    })
}

/// Steers one flight.
pub struct Navigator {
    aim: Aim,
    search: Option<Search>,
    until_check: f32,
}

impl Navigator {
    pub fn new(rider: &Rider, ahead: Vec3) -> Self {
        Self {
            aim: Aim::along(ahead),
            search: Some(Search::new(ahead, rider.speed())),
            until_check: 0.0,
        }
    }

    pub fn aim(&mut self, rider: &Rider, senses: &mut dyn Senses) -> Aim {
        if let Some(search) = &mut self.search {
            if let Some(best) = (0..ARCS_PER_TICK).find_map(|_| search.advance(rider, senses)) {
                self.aim = lined_up(rider, senses, &best).unwrap_or(best.aim);
                (self.search, self.until_check) = (None, CHECK_INTERVAL);
            }
            return self.aim;
        }
        self.until_check -= rider.delta;
        if self.until_check <= 0.0 {
            self.until_check = CHECK_INTERVAL;
            if arc::fly(rider, senses, Launch::of(rider), &self.aim).worth < worth::GOOD {
                let ahead = rider.travel().unwrap_or(self.aim.heading);
                self.search = Some(Search::new(ahead, rider.speed()));
            }
        }
        self.aim
    }
}

/// The best worth of a few flights from the rider's place, with some speed upward.
fn prospects(rider: &Rider, senses: &mut dyn Senses, from: Vec3, ahead: Vec3, rise: f32) -> f32 {
    let launch = Launch {
        feet: from,
        velocity: rider.state.world_velocity().with_y(rise),
    };
    let worth_of = |turn: f32| {
        let aim = Aim {
            pace: Pace::Stretch,
            ..Aim::along(plan::turned(ahead, turn))
        };
        arc::fly(rider, senses, launch, &aim).worth
    };
    [-0.5, 0.0, 0.5]
        .map(worth_of)
        .into_iter()
        .fold(0.0, f32::max)
}

/// Whether a jump from an edge leads anywhere that walking off at `brink` does not.
pub fn is_worth_jumping(rider: &Rider, senses: &mut dyn Senses, brink: Vec3, ahead: Vec3) -> bool {
    let walking = prospects(rider, senses, brink, ahead, 0.0);
    walking < worth::GOOD
        && prospects(rider, senses, brink, ahead, rider.tuning.jump_speed) > walking
}

/// Whether a hop straight ahead comes down on something.
pub fn is_safe_to_hop(rider: &Rider, senses: &mut dyn Senses, ahead: Vec3) -> bool {
    let mut launch = Launch::of(rider);
    launch.velocity.y = rider.tuning.jump_speed;
    arc::fly(rider, senses, launch, &Aim::along(ahead)).worth >= worth::FLOOR
}
