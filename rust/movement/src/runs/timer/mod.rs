//! Times runs in ticks, plus the fractions of a tick at which their zones were crossed.
//!
//! Each track has its own run, so tracks may share a start or cross. One of them is shown.

mod baselines;
mod bytes;
mod counting;

use super::conditions::Conditions;
use super::times::RunTimes;
use crate::volumes::LastingEffects;

/// Tells a run from the others of its timer. They are numbered from 1 as they start.
pub(super) type RunNumber = u32;

#[derive(Clone, Debug, PartialEq)]
pub enum TimerEvent {
    Started,
    Canceled,
    StageReached { stage: i32, time: f64 },
    Finished { times: RunTimes, practice: bool },
}

/// A run that is under way.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub number: RunNumber,
    pub times: RunTimes,
    track: String,
    practice: bool,
    /// Whole ticks under the present conditions, and the seconds to add to them.
    ticks: u32,
    offset: f64,
}

/// A run that reached its end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    pub track: String,
    pub conditions: Conditions,
    pub times: RunTimes,
    pub practice: bool,
    pub(super) run: RunNumber,
    /// The body's count of ticks, with the one that finished.
    pub(super) tick: u64,
}

/// How many times things have happened. Only a restore takes these back.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub starts: u32,
    pub finishes: u32,
    /// Splits, cancels and changes of the shown track.
    pub others: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Timer {
    /// The track that is shown.
    track: String,
    runs: Vec<Run>,
    /// The tracks whose start zones hold the body.
    waiting: Vec<String>,
    /// The latest finishes, oldest first. They outlast their runs, so that none goes untold.
    finishes: Vec<Finish>,
    shows_finish: bool,
    /// The effects that each track's runs begin with.
    baselines: Vec<(String, LastingEffects)>,
    /// The waiting tracks whose starts were entered with other effects than those.
    unfair: Vec<String>,
    /// The body had lasting effects before this tick, or may have.
    is_affected: bool,
    /// The mark that the next run starts with.
    practice: bool,
    /// A respawned body has no speed from other conditions.
    just_respawned: bool,
    conditions: Conditions,
    counts: Counts,
}

impl Timer {
    /// Stops and clears every run, and reports it if the shown one was under way.
    pub fn cancel(&mut self) -> Option<TimerEvent> {
        let canceled = self.is_running().then_some(TimerEvent::Canceled);
        self.drop_runs(|_| true);
        self.shows_finish = false;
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
        self.runs.iter_mut().for_each(|run| run.practice = true);
    }

    pub fn is_practice(&self) -> bool {
        self.practice
            || self.shown_run().is_some_and(|run| run.practice)
            || self.shown_finish().is_some_and(|finish| finish.practice)
    }

    pub fn is_running(&self) -> bool {
        self.shown_run().is_some()
    }

    pub fn track(&self) -> &str {
        &self.track
    }

    /// The run so far, or the one just finished.
    pub fn times(&self) -> &RunTimes {
        static NONE: RunTimes = RunTimes {
            total: 0.0,
            splits: Vec::new(),
        };
        self.shown_times().unwrap_or(&NONE)
    }

    /// 0 before a run, then 1 until a stage zone is reached.
    pub fn stage(&self) -> i32 {
        (self.shown_times()).map_or(0, |times| times.splits.last().map_or(1, |split| split.0))
    }

    /// The length of the last tick, if there was one.
    pub fn tick_length(&self) -> Option<f64> {
        Some(self.conditions.tick_length).filter(|length| *length > 0.0)
    }

    fn shown_times(&self) -> Option<&RunTimes> {
        let running = self.shown_run().map(|run| &run.times);
        running.or_else(|| Some(&self.shown_finish()?.times))
    }

    fn shown_finish(&self) -> Option<&Finish> {
        self.finishes.last().filter(|_| self.shows_finish)
    }

    pub(super) fn shown_run(&self) -> Option<&Run> {
        self.runs.iter().find(|run| run.track == self.track)
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(super) fn counts(&self) -> Counts {
        self.counts
    }

    /// The finishes that came after the first `count`, as far as they are kept.
    pub(super) fn finishes_after(&self, count: u32) -> &[Finish] {
        let newer = self.counts.finishes.saturating_sub(count) as usize;
        &self.finishes[self.finishes.len().saturating_sub(newer)..]
    }

    pub(super) fn mark_finishes_after(&mut self, count: u32) {
        let newer = self.finishes_after(count).len();
        let finishes = self.finishes.iter_mut().rev().take(newer);
        finishes.for_each(|finish| finish.practice = true);
    }

    /// Marks the runs that `other` has marked, and those that it never saw start.
    pub(super) fn inherit_marks(&mut self, other: &Self, last_seen: RunNumber) {
        let is_marked = |number| {
            let mut known = other.runs.iter();
            number > last_seen || known.any(|run| run.number == number && run.practice)
        };
        for run in &mut self.runs {
            run.practice |= is_marked(run.number);
        }
        for finish in &mut self.finishes {
            finish.practice |= is_marked(finish.run);
        }
        if other.practice {
            self.mark_practice();
        }
    }

    /// The body has forgotten its effects and the zones that it was in, and will enter them afresh.
    pub(super) fn forget_volumes(&mut self) {
        (self.waiting, self.baselines, self.unfair, self.is_affected) = Default::default();
    }

    /// The body has loaded a state that we know nothing of.
    pub(super) fn suspect_effects(&mut self) {
        self.is_affected = true;
    }

    fn drop_runs(&mut self, is_dropped: impl Fn(&Run) -> bool) {
        let before = self.runs.len();
        self.runs.retain(|run| !is_dropped(run));
        if self.runs.len() < before {
            count_one(&mut self.counts.others);
        }
    }
}

/// A restored count may be anything.
fn count_one(count: &mut u32) {
    *count = count.saturating_add(1);
}
