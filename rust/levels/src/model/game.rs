//! Which game a level was made for. The same class name behaves differently in each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Quake,
    Quake2,
    Quake3,
    GoldSrc,
    Source,
}

impl Game {
    /// How far a spawn's origin is above the player's feet.
    pub(crate) fn spawn_height(self) -> f64 {
        match self {
            Self::Quake | Self::Quake2 | Self::Quake3 => 24.0,
            Self::GoldSrc => 36.0,
            Self::Source => 0.0,
        }
    }

    /// How far a teleport destination's origin is above the arriving player's feet.
    pub(crate) fn destination_height(self) -> f64 {
        match self {
            Self::Quake => self.spawn_height() - 27.0,
            Self::Quake2 => self.spawn_height() - 10.0,
            Self::Quake3 => self.spawn_height() - 1.0,
            Self::GoldSrc => -1.0,
            Self::Source => 0.0,
        }
    }
}
