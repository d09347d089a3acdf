//! Every run of a track begins with the lasting effects that the body first brought to its start.

use super::Timer;
use crate::runs::zones::{TimedTick, Zone};
use crate::volumes::LastingEffects;

impl Timer {
    /// After a tick's crossings. Returns the effects that the body must have from now on, if it
    /// has come back to a start.
    pub(super) fn level_effects(&mut self, tick: &TimedTick) -> Option<LastingEffects> {
        let was_affected = std::mem::replace(&mut self.is_affected, tick.is_affected);
        let present = tick.effects?;
        let entries = (tick.crossings.iter()).filter(|at| at.zone == Zone::Start && at.entered);
        let arrivals: Vec<_> = entries.map(|at| &at.track).collect();
        // A start that is crossed within one tick begins a run at once.
        let has_begun = |track: &&String| **track == self.track;
        if self.is_running() && !arrivals.iter().any(has_begun) {
            // The shown run keeps its effects, so the run from this start is the one to give way.
            for track in arrivals {
                self.unfair.retain(|unfair| unfair != track);
                if self
                    .baseline(track)
                    .map_or(!tick.is_affected, |due| due.has_body_like(present))
                {
                    continue;
                }
                match self.runs.iter_mut().find(|run| run.track == *track) {
                    Some(run) => run.practice = true,
                    None => self.unfair.push(track.clone()),
                }
            }
            return None;
        }

        let track = arrivals
            .iter()
            .find(|track| ***track == self.track)
            .or(arrivals.first())?;
        // What a practice tool brought along is not what the level gives on the way in.
        let fallback = (self.practice && was_affected).then(|| {
            self.baselines
                .first()
                .map(|first| first.1.clone())
                .unwrap_or_default()
        });
        let due = self.baseline(track).cloned().or(fallback);
        let effects = due.as_ref().unwrap_or(present);
        for &track in &arrivals {
            if self.baseline(track).is_none() {
                self.baselines.push((track.clone(), effects.clone()));
            }
        }
        self.unfair.clear();
        if !effects.has_body_like(present) {
            // Another track's run is no longer what the level made it.
            let others = self
                .runs
                .iter_mut()
                .filter(|run| !arrivals.contains(&&run.track));
            others.for_each(|run| run.practice = true);
        }
        due
    }

    fn baseline(&self, track: &str) -> Option<&LastingEffects> {
        let found = self.baselines.iter().find(|known| known.0 == track);
        found.map(|known| &known.1)
    }
}
