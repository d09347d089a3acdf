//! What a tick and its crossings do to the runs.

use super::{Finish, Run, Timer, count_one};
use crate::runs::conditions::Conditions;
use crate::runs::times::RunTimes;
use crate::runs::zones::{Crossing, TimedTick, Zone};
use crate::volumes::LastingEffects;

/// A new finish displaces those that are more ticks old than this, which no rollback reaches.
const FINISH_LIFE: u64 = 1024;
const MOST_FINISHES: usize = 8;

impl Run {
    fn time_at(&self, fraction: f64, conditions: Conditions) -> f64 {
        (self.offset + (f64::from(self.ticks) + fraction) * conditions.tick_length).max(0.0)
    }
}

impl Timer {
    /// Returns the lasting effects that the body must be given, if it has come back to a start.
    pub(in crate::runs) fn count(&mut self, tick: &TimedTick) -> Option<LastingEffects> {
        self.change_conditions(tick.conditions);
        let (mut arrived, mut split) = (false, false);
        for (index, crossing) in tick.crossings.iter().enumerate() {
            match (crossing.zone, crossing.entered) {
                (Zone::Start, true) => {
                    self.arrive(crossing);
                    arrived = true;
                }
                (Zone::Start, false) if is_departure(tick, index) => self.depart(crossing),
                (Zone::Stage(stage), true) => split |= self.split(stage, crossing),
                (Zone::End, true) => self.finish(crossing, tick),
                _ => {}
            }
        }
        // Passing through another track's start, or landing on it at a stage, is part of a run.
        let turns_to_start = match self.is_running() {
            true => tick.at_rest || (arrived && tick.teleported && !split),
            false => arrived,
        };
        if turns_to_start
            && !self.waiting.contains(&self.track)
            && let Some(track) = self.waiting.iter().min().cloned()
        {
            self.show(&track);
        }
        let effects = self.level_effects(tick);

        for run in &mut self.runs {
            count_one(&mut run.ticks);
            run.times.total = run.time_at(0.0, self.conditions);
        }
        self.just_respawned = false;
        if tick.settled && !self.waiting.is_empty() {
            self.practice = false;
        }
        effects
    }

    fn change_conditions(&mut self, conditions: Conditions) {
        if conditions == self.conditions {
            return;
        }
        // Before the start too, or speed built under one tuning would count under another.
        if !(self.just_respawned || self.runs.is_empty() && self.waiting.is_empty()) {
            self.mark_practice();
        }
        for run in &mut self.runs {
            (run.offset, run.ticks) = (run.time_at(0.0, self.conditions), 0);
        }
        self.conditions = conditions;
    }

    fn show(&mut self, track: &str) {
        self.shows_finish = false;
        if self.track != track {
            track.clone_into(&mut self.track);
            count_one(&mut self.counts.others);
        }
    }

    fn arrive(
        &mut self,
        Crossing {
            track, travelled, ..
        }: &Crossing,
    ) {
        self.drop_runs(|run| run.track == *track || !travelled);
        self.shows_finish = false;
        if !self.waiting.contains(track) {
            self.waiting.push(track.clone());
        }
    }

    fn depart(&mut self, crossing: &Crossing) {
        let track = &crossing.track;
        self.waiting.retain(|waiting| waiting != track);
        let is_unfair = self.unfair.contains(track);
        self.unfair.retain(|unfair| unfair != track);
        if !crossing.travelled {
            return;
        }
        if !(self.is_running() || self.waiting.contains(&self.track)) {
            self.show(track);
        }
        self.drop_runs(|run| run.track == *track);
        count_one(&mut self.counts.starts);
        self.runs.push(Run {
            number: self.counts.starts,
            times: RunTimes::default(),
            track: track.clone(),
            practice: self.practice || is_unfair,
            ticks: 0,
            offset: -crossing.fraction * self.conditions.tick_length,
        });
    }

    /// Returns whether it was a run's first touch of the stage.
    fn split(&mut self, stage: i32, crossing: &Crossing) -> bool {
        let shown = self.shown_run().map(|run| run.times.splits.len());
        let is_due =
            |run: &&mut Run| run.track == crossing.track && run.times.split(stage).is_none();
        let Some(run) = self.runs.iter_mut().find(is_due) else {
            return false;
        };
        let time = run.time_at(crossing.fraction, self.conditions);
        run.times.splits.push((stage, time));
        count_one(&mut self.counts.others);
        if Some(run.times.splits.len()) > shown {
            self.show(&crossing.track);
        }
        true
    }

    fn finish(&mut self, crossing: &Crossing, tick: &TimedTick) {
        let Some(index) = (self.runs.iter()).position(|run| run.track == crossing.track) else {
            return;
        };
        let mut run = self.runs.remove(index);
        run.times.total = run.time_at(crossing.fraction, self.conditions);
        let is_missed = |(track, stage): &(String, i32)| {
            *track == run.track && run.times.split(*stage).is_none()
        };
        let practice = run.practice || tick.required_stages.iter().any(is_missed);
        self.show(&run.track);
        self.shows_finish = true;

        let is_stale = |old: &Finish| old.tick.abs_diff(tick.number) > FINISH_LIFE;
        while self.finishes.len() >= MOST_FINISHES || self.finishes.first().is_some_and(is_stale) {
            self.finishes.remove(0);
        }
        count_one(&mut self.counts.finishes);
        self.finishes.push(Finish {
            track: run.track,
            conditions: self.conditions,
            times: run.times,
            practice,
            run: run.number,
            tick: tick.number,
        });
    }
}

/// Of a track's start zones, only the last to be left counts.
fn is_departure(tick: &TimedTick, index: usize) -> bool {
    let track = &tick.crossings[index].track;
    let leaves = |at: &Crossing| at.zone == Zone::Start && !at.entered && at.track == *track;
    !(tick.starts.contains(track) || tick.crossings[index + 1..].iter().any(leaves))
}
