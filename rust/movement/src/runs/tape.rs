//! Recordings in progress, which hold the ticks as they finally ran.

use super::replay::{Replay, Snapshot};
use super::timekeeper::Timekeeper;
use super::timer::{Finish, RunNumber, Timer};
use crate::Input;
use crate::logic::Cue;

/// The recording of a canceled run is kept for this many ticks, in case a rollback revives it.
const CANCELED_LIFE: u64 = 1024;

/// A tick that has just run, as a tape sees it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TapedTick<'a> {
    /// The body's count of ticks, with this one.
    pub number: u64,
    /// False if a rollback is running it again.
    pub is_fresh: bool,
    pub input: Input,
    pub delta: f64,
    pub after: Snapshot,
    #[doc(hidden)]
    pub cues: &'a [Cue],
}

#[derive(Debug)]
struct Take {
    /// `None` if it was started by hand, outside a run.
    run: Option<RunNumber>,
    /// `None` once it has been stopped, so that its run gets no other.
    replay: Option<Replay>,
    /// The body's count of ticks at the last frame.
    last_tick: u64,
}

/// Records each of a timer's runs, or whatever lies between a start and a stop.
#[derive(Debug, Default)]
pub struct Tape {
    takes: Vec<Take>,
}

impl Tape {
    /// Replaces the recording under way with `replay`, which begins at the body's count of `tick`.
    pub fn start(&mut self, replay: Replay, tick: u64, timer: Option<&Timer>) {
        self.begin(shown_run(timer), replay, tick);
    }

    pub fn stop(&mut self, timer: Option<&Timer>) -> Option<Replay> {
        let index = self.current(timer)?;
        self.takes[index].replay.take()
    }

    pub fn is_recording(&self, timer: Option<&Timer>) -> bool {
        self.current(timer).is_some()
    }

    /// The recording of a finished run.
    pub fn replay_of(&self, finish: &Finish) -> Option<Replay> {
        let take = (self.takes.iter()).find(|take| take.run == Some(finish.run))?;
        let mut replay = take.replay.clone()?;
        replay.header.run_time = Some(finish.times.total);
        replay.header.practice = finish.practice;
        Some(replay)
    }

    /// Call it between [`Timekeeper::count`] and [`Timekeeper::news`]. `blank` makes a replay that
    /// begins now, at the timer's reading that it is given. Returns whether a replay became full.
    pub fn record(
        &mut self,
        tick: &TapedTick,
        keeper: Option<&Timekeeper>,
        blank: impl Fn(f64) -> Replay,
    ) -> bool {
        let timer = keeper.map(Timekeeper::timer);
        let mut became_full = false;
        self.takes.retain_mut(|take| {
            if !take.rewind(tick) {
                if take.run.is_none() && take.last_tick == tick.number {
                    take.replay = take.replay.as_ref().map(|_| blank(0.0));
                }
                return take.run.is_none();
            }
            if take
                .run
                .is_none_or(|run| live_runs(timer, tick).any(|live| live.0 == run))
            {
                became_full |= take.append(tick);
            }
            true
        });
        for (run, time) in live_runs(timer, tick) {
            let is_new = keeper.is_some_and(|keeper| keeper.has_just_started(run));
            let is_resumed = keeper.is_some_and(Timekeeper::was_loaded)
                && self.takes.iter().all(|take| take.run != Some(run));
            if is_new || is_resumed {
                self.takes.retain(|take| take.is_of_use(timer, tick));
                self.begin(Some(run), blank(time), tick.number);
            }
        }
        became_full
    }

    fn begin(&mut self, run: Option<RunNumber>, replay: Replay, last_tick: u64) {
        self.takes
            .retain(|take| take.run.is_some() && take.run != run);
        let replay = Some(replay);
        self.takes.push(Take {
            run,
            replay,
            last_tick,
        });
    }

    fn current(&self, timer: Option<&Timer>) -> Option<usize> {
        let run = shown_run(timer);
        (self.takes.iter())
            .position(|take| take.replay.is_some() && (take.run.is_none() || take.run == run))
    }
}

impl Take {
    /// Drops the frames that `tick` replaces. Returns false if the take began with it or after it.
    fn rewind(&mut self, tick: &TapedTick) -> bool {
        if self.last_tick < tick.number {
            return true;
        }
        let Some(replay) = &mut self.replay else {
            return true;
        };
        let length = replay.ticks.len() as u64;
        // With no run to go back in, a quick load is one more thing that happened.
        if tick.is_fresh && self.run.is_none() && (length > 0 || self.last_tick > tick.number) {
            return true;
        }
        let surplus = (self.last_tick - tick.number).saturating_add(1);
        let dropped = surplus.min(length);
        replay.ticks.truncate((length - dropped) as usize);
        (replay.cues).retain(|(tick, _)| *tick < replay.ticks.len());
        self.last_tick -= dropped;
        surplus <= length
    }

    /// Returns whether that filled the replay.
    fn append(&mut self, tick: &TapedTick) -> bool {
        let Some(replay) = &mut self.replay else {
            return false;
        };
        let mut after = tick.after;
        after.teleported |= self.last_tick.wrapping_add(1) != tick.number;
        let had_room = replay.record_input(tick.input, tick.delta, after);
        if had_room {
            self.last_tick = tick.number;
            let index = replay.ticks.len() - 1;
            (replay.cues).extend(tick.cues.iter().map(|&cue| (index, cue)));
        }
        had_room && replay.ticks.len() == Replay::MAX_TICKS
    }

    fn is_of_use(&self, timer: Option<&Timer>, tick: &TapedTick) -> bool {
        let mut finishes = timer.into_iter().flat_map(|timer| timer.finishes_after(0));
        self.last_tick.abs_diff(tick.number) <= CANCELED_LIFE
            || live_runs(timer, tick).any(|live| Some(live.0) == self.run)
            || finishes.any(|finish| Some(finish.run) == self.run)
    }
}

fn shown_run(timer: Option<&Timer>) -> Option<RunNumber> {
    Some(timer?.shown_run()?.number)
}

/// The runs that `tick` is part of, and their times.
fn live_runs<'a>(
    timer: Option<&'a Timer>,
    tick: &'a TapedTick,
) -> impl Iterator<Item = (RunNumber, f64)> + 'a {
    timer.into_iter().flat_map(|timer| {
        let running = timer.runs().iter().map(|run| (run.number, run.times.total));
        let finishes = timer.finishes_after(0).iter();
        let finished = finishes.filter(|finish| finish.tick >= tick.number);
        running.chain(finished.map(|finish| (finish.run, finish.times.total)))
    })
}
