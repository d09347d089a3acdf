//! The block syntax under `.vmf`, read by `source-kv`. Its own tree copies the text and forgets where
//! it stood; this one borrows it, so every name still knows its line.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};

use super::solid::Solid;
use crate::report::Error;

/// Asks `source-kv` for entries in the file's order. Otherwise it gathers repeated names, which
/// takes a fifth of the time to read a level.
const IN_FILE_ORDER: &str = "$source_kv::Value";

#[derive(Default)]
pub(super) struct Block<'a> {
    pub name: &'a str,
    pub keys: Vec<(&'a str, &'a str)>,
    pub blocks: Vec<Block<'a>>,
    /// These are most of a file, so each is read at once and its blocks are not kept.
    pub solids: Vec<Solid<'a>>,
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
            ..Block::default()
        };
        while let Some(name) = entries.next_key()? {
            entries.next_value_seed(Entry {
                name,
                parent: &mut block,
            })?;
        }
        match block.is("solid") {
            true => self.parent.solids.push(Solid::read(&block)),
            false => self.parent.blocks.push(block),
        }
        Ok(())
    }
}
