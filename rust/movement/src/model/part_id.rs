//! What a saved state calls a door, a trigger or another part of a level's logic.

use crate::store::{Flaw, Reader, Writer};

/// Its high bits tell the circuit, and the rest are its place there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId(u64);

impl PartId {
    const INDEX_BITS: u32 = 20;
    pub(crate) const PER_CIRCUIT: usize = 1 << Self::INDEX_BITS;
    const INDEX: u64 = Self::PER_CIRCUIT as u64 - 1;

    pub(crate) fn first_of(circuit: u64) -> Self {
        Self(circuit << Self::INDEX_BITS)
    }

    /// The part at another place in the same circuit.
    #[must_use]
    pub fn sibling(self, index: u32) -> Self {
        Self(self.0 & !Self::INDEX | u64::from(index).min(Self::INDEX))
    }

    pub fn index(self) -> u32 {
        (self.0 & Self::INDEX) as u32
    }

    pub(crate) fn write(self, out: &mut Vec<u8>) {
        out.raw(self.0.to_le_bytes());
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Flaw> {
        reader.u64().map(Self)
    }
}
