//! What a character is given for one tick.

use crate::logic::Cue;
use crate::{Command, Hull, Tuning};

/// A command, and the game's own buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Every field must be finite; see [`Command::non_finite_field`].
    pub command: Command,
    /// One bit for each button that is held. Only hooks give them a meaning.
    pub buttons: u32,
}

impl Input {
    pub fn new(command: Command, buttons: u32) -> Self {
        Self { command, buttons }
    }
}

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self::new(command, 0)
    }
}

/// What a tick obeys and does not change.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rules<'a> {
    /// Must be valid; see [`Tuning::validate`].
    pub tuning: &'a Tuning,
    /// The hull while standing. At first it is the tuning's box.
    pub hull: Hull,
    /// The character flies through solids and volumes, and no hook runs.
    pub noclip: bool,
    /// False for a tick that is being run again after a restore.
    pub is_fresh: bool,
    /// A level's hazard puts the character back at its start. At first it does.
    pub returns_from_hazards: bool,
    #[doc(hidden)]
    pub cues: &'a [Cue],
}

impl<'a> Rules<'a> {
    pub fn new(tuning: &'a Tuning) -> Self {
        Self {
            tuning,
            hull: tuning.hull(),
            noclip: false,
            is_fresh: true,
            returns_from_hazards: true,
            cues: &[],
        }
    }
}
