//! Shows another player between the server's reports, as little in the past as stays smooth.

use std::collections::VecDeque;

use super::counting::report_interval;
use super::report::{Counts, Report};
use crate::Appearance;
use crate::runs::turn_between;

const MOST_REPORTS: usize = 64;
/// The share of each new measure of the lead that enters its averages.
const AVERAGING: f64 = 0.03;
/// The lead that is aimed for allows for this many of its usual swings.
const SWINGS: f64 = 3.0;
/// How much the pace changes for each tick that the lead is off, and its limits.
const PACE_GAIN: f64 = 0.015;
const PACE: (f64, f64) = (0.7, 1.5);
/// With no report to move toward, the body goes straight on for this many seconds.
const GUESS: f64 = 0.06;
/// A body that is this many seconds late jumps ahead.
const LATEST: f64 = 1.0;

/// A body in one tick, and what has happened to it since the last.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown {
    pub appearance: Appearance,
    pub jumped: bool,
    /// The speed of the fall.
    pub landed: Option<f32>,
    pub teleported: bool,
    /// It is not where the last tick led, so nothing may smooth the way.
    pub is_cut: bool,
}

#[derive(Debug)]
pub struct Playback {
    tick_rate: f64,
    interval: f64,
    /// In order, each with its clock, which here does not wrap.
    reports: VecDeque<(i64, Report)>,
    /// The moment that is shown.
    now: f64,
    /// How far the newest report is ahead of that, and by how much it varies.
    lead: f64,
    swing: f64,
    last: Option<(Counts, Appearance)>,
}

impl Playback {
    pub fn new(tick_rate: u32) -> Self {
        let interval = report_interval(tick_rate).into();
        Self {
            tick_rate: tick_rate.into(),
            interval,
            reports: VecDeque::new(),
            now: f64::NEG_INFINITY,
            lead: 0.0,
            swing: interval / 2.0,
            last: None,
        }
    }

    pub fn receive(&mut self, report: Report) {
        let newest = self.reports.back().map_or(0, |(clock, _)| *clock);
        let clock = newest + i64::from(report.clock.wrapping_sub(newest as u16) as i16);
        if ((newest - clock) as f64) > 4.0 * LATEST * self.tick_rate {
            // The server has begun counting again.
            self.reports.clear();
            self.now = f64::NEG_INFINITY;
        }
        match (self.reports).binary_search_by_key(&clock, |(known, _)| *known) {
            Ok(index) => self.reports[index].1 = report,
            Err(index) => self.reports.insert(index, (clock, report)),
        }
        if self.reports.len() > MOST_REPORTS {
            self.reports.pop_front();
        }
    }

    /// Moves on by one tick. `None` until the first report.
    pub fn advance(&mut self) -> Option<Shown> {
        let has_leapt = self.keep_pace(self.reports.back()?.0 as f64);
        while (self.reports.get(1)).is_some_and(|(clock, _)| *clock as f64 <= self.now) {
            self.reports.pop_front();
        }
        let (appearance, counts) = (self.blend()?, self.reports.front()?.1.counts);
        let (old, before) =
            (self.last.replace((counts, appearance))).unwrap_or((counts, appearance));
        let teleported = counts.cuts != old.cuts;
        Some(Shown {
            appearance,
            jumped: counts.jumps != old.jumps,
            landed: (counts.landings != old.landings).then_some((-before.velocity.y).max(0.0)),
            teleported,
            is_cut: teleported || has_leapt,
        })
    }

    /// Returns whether it had to leap.
    fn keep_pace(&mut self, newest: f64) -> bool {
        let wanted = self.interval + 1.0 + SWINGS * self.swing;
        let lead = newest - self.now;
        if lead > wanted + LATEST * self.tick_rate {
            (self.now, self.lead) = (newest - wanted, wanted);
            return true;
        }
        // A stall is no measure of the usual swing.
        let surprise = lead - self.lead;
        self.lead += surprise * AVERAGING;
        self.swing += (surprise.abs().min(2.0 * self.interval) - self.swing) * AVERAGING / 2.0;
        let pace = (1.0 + (self.lead - wanted) * PACE_GAIN).clamp(PACE.0, PACE.1);
        self.now = (self.now + pace).min(newest + GUESS * self.tick_rate);
        false
    }

    fn blend(&self) -> Option<Appearance> {
        let (clock, from) = self.reports.front()?;
        let (ticks, mut look) = ((self.now - *clock as f64).max(0.0), from.appearance);
        match self.reports.get(1) {
            Some((next, to)) if to.counts.cuts == from.counts.cuts => {
                let (share, to) = ((ticks / (next - clock) as f64) as f32, &to.appearance);
                look.position = look.position.lerp(to.position, share);
                look.yaw += turn_between(look.yaw, to.yaw) * share;
                look.pitch += (to.pitch - look.pitch) * share;
                // A landing or a jump changes the velocity at once.
                if self.reports[1].1.counts == from.counts {
                    look.velocity = look.velocity.lerp(to.velocity, share);
                }
            }
            _ => look.position += look.velocity * (ticks / self.tick_rate).min(GUESS) as f32,
        }
        Some(look).filter(|look| look.position.is_finite())
    }
}
