//! A tick as the volumes see it, and what they make of it.

use super::scene::VolumeId;
use crate::{Outcome, TickInput};

/// A tick that has just run.
#[derive(Clone, Copy, Debug)]
pub struct Travel<'a> {
    pub input: &'a TickInput<'a>,
    pub outcome: &'a Outcome,
    /// Nobody will hear of its crossings, as in a resimulated tick.
    pub is_silent: bool,
}

/// A body's entry into a volume, or its exit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub volume: VolumeId,
    pub entered: bool,
    /// False if the body was put in or out, or the volume was switched off.
    pub travelled: bool,
    /// The share of the tick that had passed.
    pub fraction: f32,
}
