//! Tells listeners what a timer has done since they last heard, however its ticks were replayed.

use super::conditions::Conditions;
use super::timer::{Counts, Finish, RunNumber, Timer, TimerEvent};
use super::times::RunTimes;
use super::zones::{Crossing, Ending, TimedTick};

/// What a rollback undid usually happens again a few ticks later. It is waited for this long, in
/// seconds, before listeners hear that it did not.
const PATIENCE: f64 = 0.5;
/// The stages of a run are forgotten once this many more have started.
const RUNS_REMEMBERED: u32 = 64;

/// A start is always followed by one cancel or one finish.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RunNews {
    Started,
    Canceled,
    StageReached { stage: i32, time: f64 },
    Finished(Finish),
}

/// What listeners know. It is no part of the saved state.
#[derive(Debug, Default)]
pub(super) struct Told {
    /// The run that they believe is under way.
    run: Option<RunNumber>,
    stages: Vec<(RunNumber, i32)>,
    counts: Counts,
    /// The seconds for which the timer has been behind them.
    waited: f64,
}

impl Told {
    /// Listeners who have heard all that `timer` has done.
    pub fn all(timer: &Timer) -> Self {
        Self {
            run: timer.shown_run().map(|run| run.number),
            stages: stages_of(timer).collect(),
            counts: timer.counts(),
            waited: 0.0,
        }
    }

    pub fn finishes(&self) -> u32 {
        self.counts.finishes
    }

    /// Passes over a loaded state's past. Whether a run is under way remains to be told.
    pub fn skip_to(&mut self, loaded: Self) {
        let run = self.run.map(|believed| loaded.run.unwrap_or(believed));
        *self = Self { run, ..loaded };
    }

    /// After a fresh tick. A finish, and all after it, waits until `confirmed` reaches its tick.
    pub fn catch_up(&mut self, timer: &Timer, confirmed: Option<u64>) -> Vec<RunNews> {
        let mut news = Vec::new();
        if self.is_ahead_of(timer.counts()) {
            self.waited += timer.tick_length().unwrap_or(PATIENCE);
            if self.waited < PATIENCE {
                return news;
            }
            (self.stages).retain(|told| stages_of(timer).any(|stage| stage == *told));
        }
        self.waited = 0.0;

        let finishes = timer.finishes_after(self.counts.finishes);
        for (index, finish) in finishes.iter().enumerate() {
            self.follow(finish.run, &finish.times, &mut news);
            if confirmed.is_some_and(|confirmed| confirmed < finish.tick) {
                let left = (finishes.len() - index) as u32;
                self.counts.finishes = timer.counts().finishes.saturating_sub(left);
                return news;
            }
            self.run = None;
            news.push(RunNews::Finished(finish.clone()));
        }
        match timer.shown_run() {
            Some(run) => self.follow(run.number, &run.times, &mut news),
            None => news.extend(self.close()),
        }
        self.counts = timer.counts();
        news
    }

    /// After a cancel between ticks, which need not wait for the next.
    pub fn cancel(&mut self, timer: &Timer) -> Option<RunNews> {
        let has_finished = timer.counts().finishes > self.counts.finishes;
        self.counts.others = self.counts.others.max(timer.counts().others);
        if has_finished { None } else { self.close() }
    }

    fn is_ahead_of(&self, timer: Counts) -> bool {
        let told = self.counts;
        told.finishes > timer.finishes
            || told.finishes == timer.finishes
                && (told.starts > timer.starts
                    || told.starts == timer.starts && told.others > timer.others)
    }

    fn close(&mut self) -> Option<RunNews> {
        self.run.take().map(|_| RunNews::Canceled)
    }

    fn follow(&mut self, run: RunNumber, times: &RunTimes, news: &mut Vec<RunNews>) {
        if self.run != Some(run) {
            news.extend(self.close());
            news.push(RunNews::Started);
            self.run = Some(run);
            (self.stages).retain(|told| told.0.abs_diff(run) < RUNS_REMEMBERED);
        }
        for &(stage, time) in &times.splits {
            if !self.stages.iter().rev().any(|told| *told == (run, stage)) {
                self.stages.push((run, stage));
                news.push(RunNews::StageReached { stage, time });
            }
        }
    }
}

fn stages_of(timer: &Timer) -> impl Iterator<Item = (RunNumber, i32)> {
    let running = timer.runs().iter().map(|run| (run.number, &run.times));
    let finished = (timer.finishes_after(0).iter()).map(|finish| (finish.run, &finish.times));
    (finished.chain(running))
        .flat_map(|(run, times)| times.splits.iter().map(move |split| (run, split.0)))
}

impl Timer {
    /// Counts one tick of a body that is never rolled back. `crossings` are in order.
    pub fn tick(
        &mut self,
        conditions: Conditions,
        crossings: &[Crossing],
        ending: Ending,
    ) -> Vec<TimerEvent> {
        let held = crossings.iter().filter(|_| ending.in_start);
        let told = (!crossings.is_empty()).then(|| Told::all(self));
        self.count(&TimedTick {
            conditions,
            crossings,
            starts: &held.map(|at| at.track.clone()).collect::<Vec<_>>(),
            settled: ending.settled,
            ..TimedTick::default()
        });
        let news = told
            .into_iter()
            .flat_map(|mut told| told.catch_up(self, None));
        news.map(|news| match news {
            RunNews::Started => TimerEvent::Started,
            RunNews::Canceled => TimerEvent::Canceled,
            RunNews::StageReached { stage, time } => TimerEvent::StageReached { stage, time },
            RunNews::Finished(Finish {
                times, practice, ..
            }) => TimerEvent::Finished { times, practice },
        })
        .collect()
    }
}
