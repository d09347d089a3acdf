//! A lump that is a list of records of one size.

use std::borrow::Cow;
use std::ops::Range;

use surf_levels::Error;

use super::bytes::Bytes;

pub(crate) struct Table<'a> {
    name: &'static str,
    data: Cow<'a, [u8]>,
    size: usize,
}

impl<'a> Table<'a> {
    pub fn new(
        name: &'static str,
        data: impl Into<Cow<'a, [u8]>>,
        size: usize,
    ) -> Result<Self, Error> {
        let data = data.into();
        if !data.len().is_multiple_of(size) {
            return Err(Error::new(format!(
                "{name} is corrupt, or of an unknown version: it is not made of {size}-byte records"
            )));
        }
        Ok(Self { name, data, size })
    }

    pub fn len(&self) -> usize {
        self.data.len() / self.size
    }

    pub fn bytes(&self) -> Bytes<'_> {
        Bytes::new(self.name, &self.data)
    }

    pub fn get(&self, index: usize) -> Result<Bytes<'_>, Error> {
        (self.bytes()).slice(index.saturating_mul(self.size), self.size)
    }

    /// The indices of `count` records from `first`, if they are all there.
    pub fn span(&self, first: usize, count: usize) -> Result<Range<usize>, Error> {
        match first.checked_add(count) {
            _ if count == 0 => Ok(0..0),
            Some(end) if end <= self.len() => Ok(first..end),
            _ => Err(self.bytes().cut_short()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Bytes<'_>> {
        (self.data.chunks_exact(self.size)).map(|data| Bytes::new(self.name, data))
    }
}
