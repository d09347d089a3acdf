//! The block syntax under `.vmf`, read by `source-kv`. Its own tree copies the text and forgets where
//! it stood; this one borrows it, so every name still knows its line.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::report::Error;

/// Nearly every block is a brush's side.
const KEYS_OF_A_SIDE: usize = 8;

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

    /// Repeated blocks share the first one's name, so only their own keys show where they stand.
    fn first_text(&self) -> &'a str {
        self.keys
            .first()
            .map(|&(key, _)| key)
            .or(self.blocks.first().map(|block| block.name))
            .unwrap_or(self.name)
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

    /// The line of the block's name, which is the last thing before its opening brace.
    pub fn of_block(&self, block: &Block) -> usize {
        let first = block.first_text();
        let before = self.text.get(..self.offset(first));
        match before.and_then(|before| before.trim_end_matches('"').trim_end().strip_suffix('{')) {
            Some(head) => self.of(&head[head.trim_end().len()..]),
            None => self.of(first),
        }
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
        Entry {
            name: "",
            parent: &mut holder,
        }
        .deserialize(deserializer)?;
        Ok(holder.blocks.pop().unwrap_or_default())
    }
}

/// Adds what stands after one name to its parent.
struct Entry<'p, 'a> {
    name: &'a str,
    parent: &'p mut Block<'a>,
}

/// `source-kv` hands over all the values of a repeated name together.
struct Repeats<'p, 'a>(Entry<'p, 'a>);

impl<'a> DeserializeSeed<'a> for Repeats<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self.0)
    }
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

    fn visit_seq<A: SeqAccess<'a>>(self, mut values: A) -> Result<(), A::Error> {
        while values
            .next_element_seed(Entry {
                name: self.name,
                parent: self.parent,
            })?
            .is_some()
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut block = Block {
            name: self.name,
            keys: Vec::with_capacity(KEYS_OF_A_SIDE),
            blocks: Vec::new(),
        };
        while let Some(name) = entries.next_key()? {
            entries.next_value_seed(Repeats(Entry {
                name,
                parent: &mut block,
            }))?;
        }
        self.parent.blocks.push(block);
        Ok(())
    }
}
