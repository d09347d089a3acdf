//! Times a run in ticks, plus the fractions of a tick at which its zones were crossed.

use super::conditions::Conditions;
use super::times::RunTimes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Start,
    Stage(i32),
    End,
}

/// The hull began or ceased to touch a zone.
#[derive(Clone, Debug)]
pub struct Crossing {
    pub zone: Zone,
    pub track: String,
    pub entered: bool,
    /// False if the body was put there. That starts no run.
    pub travelled: bool,
    /// How far through the tick, from 0 to 1.
    pub fraction: f64,
}

/// How the body ended a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    /// In some start zone, so that leaving another starts no run. Read only with a crossing.
    pub in_start: bool,
    /// On the ground at no more than running speed, so nothing is left of a practice tool's help.
    pub settled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TimerEvent {
    Started,
    Canceled,
    StageReached { stage: i32, time: f64 },
    Finished { times: RunTimes, practice: bool },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Idle,
    AtStart,
    Running,
    Finished,
}

#[derive(Clone, Debug, Default)]
pub struct Timer {
    phase: Phase,
    track: String,
    practice: bool,
    /// A respawned body has no speed from other conditions.
    just_respawned: bool,
    conditions: Conditions,
    /// Whole ticks under the present conditions, and the seconds to add to them.
    ticks: u64,
    offset: f64,
    times: RunTimes,
}

impl Timer {
    /// Counts one tick. `crossings` are in order.
    pub fn tick(
        &mut self,
        conditions: Conditions,
        crossings: &[Crossing],
        ending: Ending,
    ) -> Vec<TimerEvent> {
        if conditions != self.conditions {
            // Before the start too, or speed built under one tuning would count under another.
            self.practice |=
                matches!(self.phase, Phase::AtStart | Phase::Running) && !self.just_respawned;
            self.offset = self.time_at(0.0);
            self.ticks = 0;
            self.conditions = conditions;
        }
        // Of several start zones, only the last to be left counts.
        let leaves_start = |at: &Crossing| at.zone == Zone::Start && !at.entered;
        let departure = (crossings.iter().rposition(leaves_start)).filter(|_| !ending.in_start);
        let events = (crossings.iter().enumerate())
            .filter(|(index, at)| !leaves_start(at) || departure == Some(*index))
            .filter_map(|(_, at)| self.cross(at))
            .collect();
        self.ticks += 1;
        self.just_respawned = false;
        match self.phase {
            Phase::Running => self.times.total = self.time_at(0.0),
            Phase::AtStart if ending.settled => self.practice = false,
            _ => {}
        }
        events
    }

    fn cross(&mut self, crossing: &Crossing) -> Option<TimerEvent> {
        let counts = crossing.entered && self.is_running() && crossing.track == self.track;
        let time = self.time_at(crossing.fraction);
        match crossing.zone {
            Zone::Start if crossing.entered => {
                let canceled = self.cancel();
                self.phase = Phase::AtStart;
                self.track.clone_from(&crossing.track);
                canceled
            }
            Zone::Start if !crossing.travelled => {
                self.phase = Phase::Idle;
                None
            }
            Zone::Start => {
                self.phase = Phase::Running;
                self.track.clone_from(&crossing.track);
                self.ticks = 0;
                self.offset = -crossing.fraction * self.conditions.tick_length;
                self.times = RunTimes::default();
                Some(TimerEvent::Started)
            }
            Zone::Stage(stage) if counts && self.times.split(stage).is_none() => {
                self.times.splits.push((stage, time));
                Some(TimerEvent::StageReached { stage, time })
            }
            Zone::End if counts => {
                self.phase = Phase::Finished;
                self.times.total = time;
                Some(TimerEvent::Finished {
                    times: self.times.clone(),
                    practice: self.practice,
                })
            }
            Zone::Stage(_) | Zone::End => None,
        }
    }

    fn time_at(&self, fraction: f64) -> f64 {
        self.offset + (self.ticks as f64 + fraction) * self.conditions.tick_length
    }

    /// Stops and clears the run, and reports it if one was under way.
    pub fn cancel(&mut self) -> Option<TimerEvent> {
        let canceled = self.is_running().then_some(TimerEvent::Canceled);
        if self.phase != Phase::AtStart {
            self.phase = Phase::Idle;
        }
        self.times = RunTimes::default();
        canceled
    }

    /// The body is back at its spawn and at rest, so the next run is a clean one.
    pub fn respawn(&mut self) -> Option<TimerEvent> {
        self.practice = false;
        self.just_respawned = true;
        self.cancel()
    }

    pub fn mark_practice(&mut self) {
        self.practice = true;
    }

    pub fn is_practice(&self) -> bool {
        self.practice
    }

    pub fn is_running(&self) -> bool {
        self.phase == Phase::Running
    }

    pub fn track(&self) -> &str {
        &self.track
    }

    /// The run so far, or the one just finished.
    pub fn times(&self) -> &RunTimes {
        &self.times
    }

    /// 0 before a run, then 1 until a stage zone is reached.
    pub fn stage(&self) -> i32 {
        match self.phase {
            Phase::Idle | Phase::AtStart => 0,
            Phase::Running | Phase::Finished => self.times.splits.last().map_or(1, |split| split.0),
        }
    }
}
