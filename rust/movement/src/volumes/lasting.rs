//! What volumes have done to a body that goes with it wherever it goes.

use super::memory::Memory;
use super::volume::Action;
use crate::DecodeError;

/// A body's kept gravity and tags, with the delayed effects that will change them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LastingEffects(Memory);

impl LastingEffects {
    /// Empty if there are none.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.0.has_lasting_effects() {
            self.0.write(&mut out);
        }
        out
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        match bytes {
            [] => Ok(Self::default()),
            _ => Memory::from_bytes(bytes).map(|memory| Self::of(&memory)),
        }
    }

    pub(crate) fn of(memory: &Memory) -> Self {
        let mut lasting = Self::default();
        copy(memory, &mut lasting.0);
        (lasting.0.delayed).retain(|delayed| !matches!(delayed.action, Action::AddVelocity(_)));
        lasting
    }

    /// Replaces a body's own, and drops any boost that it was waiting for.
    pub(crate) fn give_to(&self, memory: &mut Memory) {
        copy(&self.0, memory);
    }
}

fn copy(from: &Memory, to: &mut Memory) {
    (to.gravity_scale, to.tags) = (from.gravity_scale, from.tags);
    to.delayed.clone_from(&from.delayed);
}
