//! What a timer is told of a tick.

use super::conditions::Conditions;
use crate::volumes::LastingEffects;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Start,
    Stage(i32),
    End,
}

/// The hull began or ceased to touch a zone.
#[derive(Clone, Debug)]
pub struct Crossing {
    pub zone: Zone,
    pub track: String,
    pub entered: bool,
    /// False if the body was put there. That starts no run.
    pub travelled: bool,
    /// How far through the tick, from 0 to 1.
    pub fraction: f64,
}

/// How the body ended a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    /// In some start zone, so that leaving another starts no run. Read only with a crossing.
    pub in_start: bool,
    /// On the ground at no more than running speed, so nothing is left of a practice tool's help.
    pub settled: bool,
}

/// A tick that has just run, as a timer sees it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TimedTick<'a> {
    /// The body's count of ticks, with this one.
    pub number: u64,
    /// False if a rollback is running it again.
    pub is_fresh: bool,
    pub conditions: Conditions,
    /// In order.
    pub crossings: &'a [Crossing],
    /// How many of the first crossings only catch up with a restore or a respawn.
    pub caught_up: usize,
    /// The tracks whose start zones hold the body afterwards. Read only with a crossing.
    pub starts: &'a [String],
    /// The tracks and numbers of the stages that a best must have reached. Read only at a finish.
    pub required_stages: &'a [(String, i32)],
    /// As [`Ending::settled`].
    pub settled: bool,
    pub at_rest: bool,
    /// By a volume.
    pub teleported: bool,
    /// Whether the body has any lasting effects afterwards.
    pub is_affected: bool,
    /// Those effects. Read only with a crossing of a start zone.
    pub effects: Option<&'a LastingEffects>,
}
