//! What a level has done to a body that goes with it wherever it goes.

use super::memory::Memory;
use super::volume::Action;
use crate::DecodeError;
use crate::store::{Reader, Writer};

/// A body's kept gravity and tags, with the delayed effects that will change them, and what it has
/// done to the level's doors and logic.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LastingEffects {
    memory: Memory,
    pub(crate) deeds: Vec<u8>,
}

impl LastingEffects {
    /// Empty if there are none.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let [mut memory, mut out] = Default::default();
        if self.memory.has_lasting_effects() || !self.deeds.is_empty() {
            self.memory.write(&mut memory);
            out.counted(memory);
            out.raw(&self.deeds);
        }
        out
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        let mut reader = Reader(bytes);
        let memory = Memory::from_bytes(reader.counted()?)?;
        Ok(Self::of(&memory, reader.0.to_vec()))
    }

    pub(crate) fn of(memory: &Memory, deeds: Vec<u8>) -> Self {
        let mut kept = Memory::default();
        copy(memory, &mut kept);
        (kept.delayed).retain(|delayed| !matches!(delayed.action, Action::AddVelocity(_)));
        Self {
            memory: kept,
            deeds,
        }
    }

    /// A level's own timers change it all the time, so what was done to that is left out.
    pub(crate) fn has_body_like(&self, other: &Self) -> bool {
        self.memory == other.memory
    }

    /// Replaces a body's own, and drops any boost that it was waiting for.
    pub(crate) fn give_to(&self, memory: &mut Memory) {
        copy(&self.memory, memory);
    }
}

fn copy(from: &Memory, to: &mut Memory) {
    (to.gravity_scale, to.tags) = (from.gravity_scale, from.tags);
    to.delayed.clone_from(&from.delayed);
}
