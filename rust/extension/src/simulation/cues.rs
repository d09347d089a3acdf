//! A game's orders to movers. No command holds them, so they are kept by tick, and a rollback gives
//! them again.

use std::cell::RefCell;

use surf_movement::logic::Cue;

use super::Simulation;

/// No rollback goes back further than this many ticks.
const LIFE: u64 = 1024;

#[derive(Default)]
pub(super) struct Cues(RefCell<Vec<Given>>);

pub(super) struct Given {
    cue: Cue,
    /// The body's count of ticks before the one that carries it out.
    tick: u64,
    /// It waits for the next fresh tick, whatever count that turns out to have.
    is_new: bool,
}

impl Cues {
    /// Those of the tick that follows the count of `tick`.
    pub fn of_tick(&self, tick: u64, is_fresh: bool) -> Vec<Cue> {
        let mut all = self.0.borrow_mut();
        if is_fresh {
            all.retain(|given| given.is_new || (1..LIFE).contains(&tick.wrapping_sub(given.tick)));
            for given in all.iter_mut().filter(|given| given.is_new) {
                (given.tick, given.is_new) = (tick, false);
            }
        }
        let due = all.iter().filter(|given| given.tick == tick);
        due.map(|given| given.cue).collect()
    }

    pub fn replace(&self, others: Vec<Given>) -> Vec<Given> {
        self.0.replace(others)
    }
}

impl Simulation {
    /// For the next tick.
    pub fn cue(&self, cue: Cue) {
        let is_in_tick = self.core.try_borrow().is_err();
        let tick = self.state.get().tick.wrapping_add(is_in_tick.into());
        let is_new = !self.switches.get().resimulating;
        let mut all = self.cues.0.borrow_mut();
        // Only the last word on a mover counts, which bounds the list for a body that never ticks.
        all.retain(|given| {
            given.cue.part != cue.part || (given.tick, given.is_new) != (tick, is_new)
        });
        all.push(Given { cue, tick, is_new });
    }
}
