//! A level with the side tables that a compiled map adds.

use surf_levels::{DetailedLevel, Level};

use super::looks::Looks;

/// A compiled map. Its [`Level`] has what blocks and the entities, and no meshes.
pub struct CompiledLevel {
    pub(crate) detailed: DetailedLevel,
    pub(crate) looks: Looks,
}

impl CompiledLevel {
    pub fn level(&self) -> &Level {
        self.detailed.level()
    }

    pub fn detailed(&self) -> &DetailedLevel {
        &self.detailed
    }

    #[doc(hidden)]
    pub fn looks(&self) -> &Looks {
        &self.looks
    }

    /// Lets a builder free each image and batch as it goes.
    #[doc(hidden)]
    pub fn into_parts(self) -> (DetailedLevel, Looks) {
        (self.detailed, self.looks)
    }
}
