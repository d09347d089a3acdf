//! The block syntax under `.vmf`, read by `source-kv`. Its own tree copies the text and forgets where
//! it stood; this one borrows it, so every name still knows its line.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};

use crate::report::Error;

/// Asks `source-kv` for entries in the file's order. Otherwise it gathers repeated names, which
/// takes as long as the parsing.
const IN_FILE_ORDER: &str = "$source_kv::Value";

#[derive(Default)]
pub(super) struct Block<'a> {
    pub name: &'a str,
    pub keys: Vec<(&'a str, &'a str)>,
    pub blocks: Vec<Block<'a>>,
}

impl<'a> Block<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        source_kv::from_str(text).map_err(|error| match error {
            source_kv::Error::Syntax { line, msg, .. } => Error::at(line, msg),
            other => Error::new(other.to_string()),
        })
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.keys
            .iter()
            .rfind(|(name, _)| name.eq_ignore_ascii_case(key))
            .map(|&(_, value)| value)
    }

    pub fn children(&self, name: &str) -> impl Iterator<Item = &Block<'a>> {
        self.blocks.iter().filter(move |block| block.is(name))
    }
}

/// Finds the line of any slice of one text.
pub(super) struct Lines<'a> {
    text: &'a str,
    /// The line at the start of each stretch of the text.
    milestones: Vec<usize>,
}

impl<'a> Lines<'a> {
    /// Bytes. Few enough that a stretch's count fits in a byte, which the compiler vectorises.
    const STRETCH: usize = 128;

    pub fn new(text: &'a str) -> Self {
        let mut line = 1;
        let mut milestones = vec![line];
        milestones.extend(text.as_bytes().chunks(Self::STRETCH).map(|stretch| {
            line += Self::breaks_in(stretch);
            line
        }));
        Self { text, milestones }
    }

    pub fn of(&self, slice: &str) -> usize {
        let offset = self.offset(slice);
        let stretch = offset / Self::STRETCH;
        self.milestones[stretch]
            + Self::breaks_in(&self.text.as_bytes()[stretch * Self::STRETCH..offset])
    }

    fn offset(&self, slice: &str) -> usize {
        slice
            .as_ptr()
            .addr()
            .wrapping_sub(self.text.as_ptr().addr())
            .min(self.text.len())
    }

    fn breaks_in(stretch: &[u8]) -> usize {
        stretch
            .iter()
            .map(|&byte| u8::from(byte == b'\n'))
            .sum::<u8>()
            .into()
    }
}

impl<'a> Deserialize<'a> for Block<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let mut holder = Block::default();
        let root = Entry {
            name: "",
            parent: &mut holder,
        };
        deserializer.deserialize_newtype_struct(IN_FILE_ORDER, root)?;
        Ok(holder.blocks.pop().unwrap_or_default())
    }
}

/// Adds what stands after one name to its parent.
struct Entry<'p, 'a> {
    name: &'a str,
    parent: &'p mut Block<'a>,
}

impl<'a> DeserializeSeed<'a> for Entry<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Entry<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value or a block")
    }

    fn visit_borrowed_str<E>(self, value: &'a str) -> Result<(), E> {
        self.parent.keys.push((self.name, value));
        Ok(())
    }

    fn visit_newtype_struct<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut block = Block {
            name: self.name,
            keys: Vec::with_capacity(entries.size_hint().unwrap_or(0)),
            blocks: Vec::new(),
        };
        while let Some(name) = entries.next_key()? {
            entries.next_value_seed(Entry {
                name,
                parent: &mut block,
            })?;
        }
        self.parent.blocks.push(block);
        Ok(())
    }
}
