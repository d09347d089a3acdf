//! Watches a ride, keeps its line, and says when and how it has ended.

use glam::Vec3;
use surf_movement::runs::{Crossing, Zone};
use surf_movement::{State, Tuning};

use super::verdict::{Outcome, Verdict};
use crate::model::plan;

/// Less time in the air than this, in seconds, is a bump and no flight.
const LEAST_FLIGHT: f64 = 0.5;
/// A rider who drops for this many seconds has fallen, and the first of them are kept to be drawn.
const LONGEST_DROP: f64 = 8.0;
const DROP_SHOWN: f64 = 2.0;
/// A crash takes this share of the speed over the ground in one tick, from this many run speeds.
const CRASH_LOSS: f32 = 0.5;
const CRASH_SPEEDS: f32 = 1.2;
/// A rider who surfs at that speed for this many seconds after a crash has got over it.
const RECOVERY_TIME: f64 = 1.0;
/// A rider who stays within this many metres for this many seconds has stopped.
const STALL_DISTANCE: f32 = 3.0;
const STALL_TIME: f64 = 4.0;
/// A teleport that leads this near to the line so far, in metres, has sent the rider back.
const SAME_PLACE: f32 = 5.0;
/// Only one tick in this many is compared with the line so far, and with one in as many of its own.
const COMPARISON_SPACING: usize = 8;

/// The end of one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub feet: Vec3,
    pub velocity: Vec3,
    /// It touched nothing.
    pub is_flying: bool,
    /// A teleport brought it here.
    pub is_arrival: bool,
}

/// A time in the air, as the indices of its first and last moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    pub first: usize,
    pub last: usize,
}

/// A tick that has just run.
#[derive(Clone, Copy)]
pub struct Watched<'a> {
    pub state: &'a State,
    pub tuning: &'a Tuning,
    pub is_touching: bool,
    pub teleported: bool,
    pub met_hazard: bool,
    /// A pad or a booster may take speed without a crash.
    pub met_volume: bool,
    pub zones: &'a [Crossing],
}

pub struct Judge {
    delta: f64,
    time_limit: f64,
    moments: Vec<Moment>,
    crashes: Vec<usize>,
    /// The crash that the rider has yet to get over, and the seconds surfed since.
    open_crash: Option<(usize, f64)>,
    /// The moment of each arrival by teleport.
    arrivals: Vec<usize>,
    stages: Vec<(usize, i32)>,
    track: String,
    started_at: f64,
    /// The last moments at which the rider was not dropping, and was far from where they were before.
    drop_from: usize,
    stall_from: usize,
}

impl Judge {
    pub fn new(start: &State, delta: f64, time_limit: f64) -> Self {
        Self {
            delta,
            time_limit,
            moments: vec![Moment {
                feet: start.position,
                velocity: start.velocity,
                is_flying: false,
                is_arrival: false,
            }],
            crashes: Vec::new(),
            open_crash: None,
            arrivals: Vec::new(),
            stages: Vec::new(),
            track: String::new(),
            started_at: 0.0,
            drop_from: 0,
            stall_from: 0,
        }
    }

    /// The start, and then each tick.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    pub fn crashes(&self) -> impl Iterator<Item = Vec3> {
        (self.crashes.iter()).filter_map(|index| Some(self.moments.get(*index)?.feet))
    }

    pub fn flights(&self) -> Vec<Flight> {
        let (mut flights, mut first) = (Vec::new(), 0);
        for run in (self.moments).chunk_by(|a, b| a.is_flying && b.is_flying && !b.is_arrival) {
            if self.seconds(run.len()) >= LEAST_FLIGHT {
                let last = first + run.len() - 1;
                flights.push(Flight { first, last });
            }
            first += run.len();
        }
        flights
    }

    /// Returns the verdict once there is one. The line may then be cut back to where it failed.
    pub fn watch(&mut self, tick: &Watched) -> Option<Verdict> {
        let now = self.moments.len();
        let before = self.moments[now - 1];
        let moment = Moment {
            feet: tick.state.position,
            velocity: tick.state.world_velocity(),
            is_flying: !tick.is_touching,
            is_arrival: tick.teleported,
        };
        self.moments.push(moment);
        if let Some(seconds) = self.follow_zones(tick.zones, now) {
            return Some(Verdict {
                seconds: seconds - self.started_at,
                ..self.end(Outcome::Finished, now - usize::from(tick.teleported))
            });
        }
        let is_back_at_start = tick.teleported
            && (tick.zones.iter())
                .any(|it| it.entered && it.zone == Zone::Start && it.track == self.track);
        if tick.met_hazard || is_back_at_start {
            return Some(self.fail(Outcome::Fell, now - 1));
        }
        self.arrivals.extend(tick.teleported.then_some(now));
        if let Some(arrival) = self.arrival_that_led_back(now) {
            return Some(self.fail(Outcome::Fell, arrival - 1));
        }
        self.look_for_crash(tick, &before, now);

        if tick.is_touching || tick.teleported || moment.velocity.y >= 0.0 {
            self.drop_from = now;
        }
        if moment.feet.distance(self.moments[self.stall_from].feet) > STALL_DISTANCE {
            self.stall_from = now;
        }
        if self.seconds(now - self.drop_from) > LONGEST_DROP {
            let shown = self.drop_from + (DROP_SHOWN / self.delta) as usize;
            Some(self.fail(Outcome::Fell, shown))
        } else if self.seconds(now - self.stall_from) > STALL_TIME {
            let crash = self.open_crash.map_or(0, |(crash, _)| crash);
            Some(self.fail(Outcome::Stopped, self.stall_from.max(crash)))
        } else {
            (self.seconds(now) >= self.time_limit).then(|| self.end(Outcome::OutOfTime, now))
        }
    }

    fn seconds(&self, ticks: usize) -> f64 {
        ticks as f64 * self.delta
    }

    /// Returns the time of a finish.
    fn follow_zones(&mut self, zones: &[Crossing], now: usize) -> Option<f64> {
        for crossing in zones {
            let seconds = self.seconds(now - 1) + crossing.fraction * self.delta;
            match (crossing.zone, crossing.entered) {
                (Zone::Start, false) if crossing.travelled => {
                    self.track.clone_from(&crossing.track);
                    self.started_at = seconds;
                }
                _ if crossing.track != self.track => {}
                (Zone::Stage(number), true) => self.stages.push((now, number)),
                (Zone::End, true) => return Some(seconds),
                _ => {}
            }
        }
        None
    }

    /// The last teleport, if the rider has since come round to where they were before it.
    fn arrival_that_led_back(&self, now: usize) -> Option<usize> {
        let arrival = *self.arrivals.last()?;
        if !(now - arrival).is_multiple_of(COMPARISON_SPACING) {
            return None;
        }
        let here = self.moments[now];
        // A short teleport may put the rider beside the place that it took them from.
        let earlier = &self.moments[..arrival.saturating_sub((LEAST_FLIGHT / self.delta) as usize)];
        let is_same = |then: &Moment| {
            then.feet.distance(here.feet) < SAME_PLACE
                && plan::level(then.velocity).dot(here.velocity) >= 0.0
        };
        let mut samples = earlier.iter().step_by(COMPARISON_SPACING);
        samples.any(is_same).then_some(arrival)
    }

    fn look_for_crash(&mut self, tick: &Watched, before: &Moment, now: usize) {
        let speed = |moment: &Moment| plan::level(moment.velocity).length();
        let (was, is) = (speed(before), speed(&self.moments[now]));
        let fast = CRASH_SPEEDS * tick.tuning.ground_speed_limit;
        let is_hard = was > fast && is < was * (1.0 - CRASH_LOSS) && tick.is_touching;
        if is_hard && !tick.teleported && !tick.met_volume {
            self.crashes.push(now);
            self.open_crash.get_or_insert((now, 0.0));
        } else if let Some((_, surfed)) = &mut self.open_crash
            && tick.state.is_surfing()
            && is > fast
        {
            *surfed += self.delta;
        }
        (self.open_crash).take_if(|(_, surfed)| *surfed > RECOVERY_TIME);
    }

    /// A crash that came first is to blame.
    fn fail(&mut self, outcome: Outcome, last: usize) -> Verdict {
        match self.open_crash.filter(|(crash, _)| *crash <= last) {
            Some((crash, _)) => self.end(Outcome::Crashed, crash),
            None => self.end(outcome, last),
        }
    }

    fn end(&mut self, outcome: Outcome, last: usize) -> Verdict {
        self.moments.truncate(last + 1);
        self.crashes.retain(|crash| *crash <= last);
        let speed = |moment: &Moment| plan::level(moment.velocity).length();
        let has_failed = matches!(outcome, Outcome::Fell | Outcome::Crashed);
        let flight = (self.flights().pop())
            .filter(|flight| has_failed && self.seconds(last - flight.last) < LEAST_FLIGHT);
        let takeoff = flight.map(|flight| &self.moments[flight.first]);
        Verdict {
            outcome,
            seconds: (self.seconds(last) - self.started_at).max(0.0),
            place: self.moments[last].feet,
            stage: (self.stages.iter().rev().find(|it| it.0 <= last)).map(|it| it.1),
            takeoff: takeoff.map(|moment| (moment.feet, speed(moment))),
            top_speed: self.moments.iter().map(speed).fold(0.0, f32::max),
        }
    }
}
