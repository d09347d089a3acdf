//! Those that a timer tells directly, so that a replay is complete before a script hears of its run.

use surf_movement::runs::{Finish, Timekeeper};

use super::bests::BestKey;
use crate::simulation::LiveTick;

pub(super) struct FinishedRun {
    pub course: String,
    pub finish: Finish,
    /// Where the run belongs, if it is the new best.
    pub best: Option<BestKey>,
    /// Whether its time reached a file. If not, the replay on disk belongs to another time.
    pub saved: bool,
}

pub(super) trait RunListener {
    /// Each tick of the timer's body, fresh or replayed, once the timer has counted it.
    fn ticked(&self, tick: &LiveTick, keeper: &Timekeeper);

    fn finished(&self, run: &FinishedRun);
}
