//! Those that a timer tells directly, so that a replay is complete before a script hears of its run.

use super::bests::BestKey;
use crate::simulation::LiveTick;

pub(super) struct FinishedRun {
    pub course: String,
    pub time: f64,
    pub practice: bool,
    /// Where the run belongs, if it is the new best.
    pub best: Option<BestKey>,
    /// Whether its time reached a file. If not, the replay on disk belongs to another time.
    pub saved: bool,
}

pub(super) trait RunListener {
    /// Each tick of the timer's body, before what that tick did to the run.
    fn ticked(&self, tick: &LiveTick);

    /// `time` is what the timer already shows.
    fn started(&self, time: f64);

    fn canceled(&self);

    fn finished(&self, run: &FinishedRun);
}
