//! Those that a timer tells directly, so that a replay is complete before a script hears of its run.

use std::rc::Rc;

use surf_movement::runs::{Finish, Replay, Timekeeper};

use crate::simulation::LiveTick;

pub(super) trait RunListener {
    /// Each tick of the timer's body, fresh or replayed, once the timer has counted it.
    fn ticked(&self, tick: &LiveTick, keeper: &Timekeeper);

    /// Makes the replay of a run, if it has recorded it.
    fn finish(&self, finish: &Finish, course: &str) -> Option<Rc<Replay>>;

    /// The run has been judged, and saved if it is the best.
    fn announce(&self);
}
