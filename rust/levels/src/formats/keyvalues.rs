//! The block syntax under `.vmf`, read by `source-kv`. Its own tree copies the text and forgets where
//! it stood; this one borrows it, so every value still knows its line.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::text::{Error, Lines};

/// Nearly every block is a side.
const KEYS_OF_A_SIDE: usize = 8;

/// `source-kv` gives a repeated name once, so namesakes share the slice of the first.
#[derive(Default)]
pub(super) struct Block<'a> {
    pub name: &'a str,
    /// In the file's order.
    pub keys: Vec<(&'a str, &'a str)>,
    blocks: Vec<Block<'a>>,
    /// The first name inside it.
    opening: Option<&'a str>,
}

impl<'a> Block<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        source_kv::from_str(text).map_err(|error| match error {
            source_kv::Error::Syntax { line, msg, .. } => Error::at(line, msg),
            other => Error::new(other.to_string()),
        })
    }

    /// An empty block has no text of its own, and gives the line of its first namesake.
    pub fn line(&self, lines: &Lines) -> usize {
        match self.opening {
            Some(opening) => lines.of_word_before(self.name, opening),
            None => lines.of(self.name),
        }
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

    /// In the file's order.
    pub fn children(&self, name: &str) -> impl Iterator<Item = &Block<'a>> {
        self.blocks.iter().filter(move |block| block.is(name))
    }
}

impl<'a> Deserialize<'a> for Block<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let mut holder = Block::default();
        let root = Entry {
            name: "",
            parent: &mut holder,
        };
        root.deserialize(deserializer)?;
        Ok(holder.blocks.pop().unwrap_or_default())
    }
}

/// Adds what stands after one name to its parent: a value, a block, or a list if the name repeats.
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

    fn visit_seq<A: SeqAccess<'a>>(self, mut namesakes: A) -> Result<(), A::Error> {
        let Self { name, parent } = self;
        while namesakes
            .next_element_seed(Entry { name, parent })?
            .is_some()
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut block = Block {
            name: self.name,
            keys: Vec::with_capacity(KEYS_OF_A_SIDE),
            ..Block::default()
        };
        while let Some(name) = entries.next_key()? {
            block.opening.get_or_insert(name);
            entries.next_value_seed(Entry {
                name,
                parent: &mut block,
            })?;
        }
        block.keys.sort_unstable_by_key(|(_, value)| value.as_ptr());
        self.parent.blocks.push(block);
        Ok(())
    }
}
