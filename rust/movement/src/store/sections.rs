//! The tagged parts of a saved state. A part with nothing to say is left out.

use super::error::{DecodeError, require};
use super::reader::Reader;
use super::writer::Writer;

/// A section's place here is its number in saved states, so new ones go last.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tag {
    /// What the rules that came after the first release remember.
    Rules,
    /// The buttons that were held in the last tick.
    Buttons,
    /// Whatever the hooks save.
    Hooks,
    /// What the last tick touched, which hooks can read.
    Contacts,
    /// The timers that follow the body.
    Timers,
    /// What the player has done to the level's logic.
    Level,
}

const TAGS: usize = Tag::Level as usize + 1;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sections<'a>([&'a [u8]; TAGS]);

impl<'a> Sections<'a> {
    pub fn with(mut self, tag: Tag, bytes: &'a [u8]) -> Self {
        self.0[tag as usize] = bytes;
        self
    }

    /// Empty if there is no such section.
    pub fn get(&self, tag: Tag) -> &'a [u8] {
        self.0[tag as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.present().next().is_none()
    }

    fn present(&self) -> impl Iterator<Item = (u8, &'a [u8])> {
        (0..).zip(self.0).filter(|(_, bytes)| !bytes.is_empty())
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.count(self.present().count());
        for (tag, bytes) in self.present() {
            out.push(tag);
            out.counted(bytes);
        }
    }

    pub fn read(reader: &mut Reader<'a>) -> Result<Self, DecodeError> {
        let mut sections = Self::default();
        for _ in 0..reader.count()? {
            let tag = reader.byte()?;
            let Some(slot) = sections.0.get_mut(usize::from(tag)) else {
                return Err(DecodeError::UnknownSection(tag));
            };
            require(slot.is_empty(), "a section comes twice")?;
            *slot = reader.counted()?;
        }
        Ok(sections)
    }
}
