//! A timer whose body may be saved, loaded and rolled back.

use super::timer::{RunNumber, Timer};
use super::told::{RunNews, Told};
use super::zones::TimedTick;
use crate::volumes::LastingEffects;

/// Where a loaded state came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// A rollback or a quick load, as the next fresh tick will show.
    Game,
    /// The authority, whose timer is taken as it is.
    Server,
}

/// What loads have done since the last fresh tick.
#[derive(Debug, Default)]
struct Loads {
    /// What the last loaded timer had already done.
    past: Option<Told>,
    /// The last state held no timer, so ours is still at the last fresh tick.
    left_timer_behind: bool,
    has_server_state: bool,
}

/// Counts fresh and replayed ticks alike, and has news of each thing once.
#[derive(Debug, Default)]
pub struct Timekeeper {
    timer: Timer,
    told: Told,
    loads: Option<Loads>,
    last_fresh: Option<u64>,
    /// The body's count of ticks, as far as we know.
    now: u64,
    /// How many runs had started before the last tick.
    earlier_starts: u32,
    /// How many runs were seen to start, here or by the server.
    most_starts: u32,
    /// When the game last gave these orders. No tick holds them, so a rollback gives them again.
    marked_at: Option<u64>,
    canceled_at: Option<u64>,
}

impl Timekeeper {
    pub fn timer(&self) -> &Timer {
        &self.timer
    }

    /// Returns the lasting effects that the body must be given, if it has come back to a start.
    #[must_use]
    pub fn count(&mut self, tick: &TimedTick) -> Option<LastingEffects> {
        let before = tick.number.wrapping_sub(1);
        self.earlier_starts = self.timer.counts().starts;
        let is_behind = (self.loads.as_ref()).is_some_and(|loads| loads.left_timer_behind);
        if tick.is_fresh {
            self.judge_loads(before);
            self.last_fresh = Some(tick.number);
        } else if is_behind {
            return None;
        }
        if is_behind {
            self.timer.suspect_effects();
        }
        if self.canceled_at == Some(before) {
            self.timer.cancel();
        }
        if self.marked_at == Some(before) {
            self.timer.mark_practice();
        }
        // A loaded timer already knows which zones hold the body.
        let known = if is_behind { 0 } else { tick.caught_up };
        let crossings = tick.crossings.get(known..).unwrap_or_default();
        let effects = self.timer.count(&TimedTick { crossings, ..*tick });
        self.now = tick.number;
        self.most_starts = self.most_starts.max(self.timer.counts().starts);
        effects
    }

    /// A rollback returns to the tick that it left. Any other load is a quick load.
    fn judge_loads(&mut self, before: u64) {
        if self.last_fresh == Some(before) {
            return;
        }
        let past = self.loads.as_mut().and_then(|loads| loads.past.take());
        let is_trusted = (self.loads.as_ref()).is_some_and(|loads| loads.has_server_state);
        let is_first = self.last_fresh.is_none();
        let is_quick_load = !is_trusted && (!is_first || past.is_some());
        if let Some(past) = past.filter(|_| is_quick_load || is_first) {
            self.told.skip_to(past);
        }
        if is_quick_load {
            (self.marked_at, self.canceled_at) = (Some(before), None);
            self.timer.mark_finishes_after(self.told.finishes());
        }
    }

    /// What to tell after a fresh tick. With `confirmed`, a finish waits until that reaches its tick.
    pub fn news(&mut self, confirmed: Option<u64>) -> Vec<RunNews> {
        self.loads = None;
        self.told.catch_up(&self.timer, confirmed)
    }

    /// The body has loaded a state at `tick`, which held `timer` or none.
    pub fn load(&mut self, timer: Option<Timer>, tick: u64, origin: Origin) {
        let loads = self.loads.get_or_insert_default();
        loads.left_timer_behind = timer.is_none();
        loads.has_server_state |= origin == Origin::Server;
        let Some(mut timer) = timer else {
            return;
        };
        match origin {
            Origin::Game => timer.inherit_marks(&self.timer, self.most_starts),
            Origin::Server => {
                (self.marked_at, self.canceled_at) = (None, None);
                self.most_starts = self.most_starts.max(timer.counts().starts);
            }
        }
        loads.past = Some(Told::all(&timer));
        (self.timer, self.now) = (timer, tick);
    }

    /// Its ticks stop for a while, or come from another body, which is no quick load.
    pub fn lose_body(&mut self) {
        (self.last_fresh, self.marked_at, self.canceled_at) = (None, None, None);
    }

    pub fn mark_practice(&mut self) {
        self.marked_at = Some(self.now);
        self.timer.mark_practice();
    }

    /// Amid replayed ticks, the news waits for the next fresh one.
    pub fn cancel(&mut self, is_fresh: bool) -> Option<RunNews> {
        self.canceled_at = Some(self.now);
        self.timer.cancel();
        is_fresh.then(|| self.told.cancel(&self.timer))?
    }

    /// As [`Timekeeper::cancel`], and the next run is a clean one.
    pub fn respawn(&mut self, is_fresh: bool) -> Option<RunNews> {
        self.marked_at.take_if(|at| *at == self.now);
        self.timer.respawn();
        self.timer.forget_volumes();
        is_fresh.then(|| self.told.cancel(&self.timer))?
    }

    pub(super) fn has_just_started(&self, run: RunNumber) -> bool {
        run > self.earlier_starts
    }

    /// Whether a state was loaded since the last news.
    pub(super) fn was_loaded(&self) -> bool {
        self.loads.is_some()
    }
}
