//! A model that a map asks for, before the model is read.

use glam::DVec3;

/// In map units, with Z up.
pub(crate) struct Prop {
    /// As the map has it, such as `models/ramps/a.mdl`.
    pub model: String,
    pub origin: DVec3,
    /// Pitch, yaw and roll in degrees.
    pub angles: DVec3,
    pub scale: DVec3,
    pub skin: usize,
    pub solidity: Solidity,
    pub is_drawn: bool,
    /// An index into the file's entities, unless it is a static prop.
    pub source: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solidity {
    None,
    Box,
    /// By its `.phy`.
    Physics,
}

impl Solidity {
    /// By the number that Source gives it.
    pub fn of(number: u8) -> Self {
        match number {
            0 => Self::None,
            2 | 3 => Self::Box,
            _ => Self::Physics,
        }
    }
}
