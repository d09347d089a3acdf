//! Little-endian fields at offsets that a stranger chose.

use glam::{DVec3, DVec4, Vec3};
use surf_levels::Error;
use surf_levels::limits::MAX_COORDINATE;

use super::limits::{MAX_ENTRY_BYTES, check_size};

/// A byte that is not UTF-8 becomes the character of that number, as it does in a map's entities.
/// The games compare bytes, and authors name files in their own code pages.
pub(crate) fn text_of(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// Some bytes, and what to call them in an error.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<'a> {
    pub data: &'a [u8],
    pub name: &'static str,
}

macro_rules! numbers {
    ($($kind:ident),*) => {$(
        pub fn $kind(self, at: usize) -> Result<$kind, Error> {
            self.array(at).map($kind::from_le_bytes)
        }
    )*};
}

impl<'a> Bytes<'a> {
    pub fn new(name: &'static str, data: &'a [u8]) -> Self {
        Self { data, name }
    }

    numbers!(u8, u16, i16, u32, i32, f32);

    /// An offset, a count or an index, stored in 32 bits.
    pub fn index(self, at: usize) -> Result<usize, Error> {
        self.u32(at).map(|value| value as usize)
    }

    pub fn vec3(self, at: usize) -> Result<Vec3, Error> {
        let fields = self.slice(at, 12)?;
        Ok(Vec3::new(fields.f32(0)?, fields.f32(4)?, fields.f32(8)?))
    }

    /// An index that some versions of a format store in 16 bits, and others in 32.
    pub fn short_or_long(self, at: usize, is_long: bool) -> Result<usize, Error> {
        match is_long {
            true => self.index(at),
            false => self.u16(at).map(usize::from),
        }
    }

    /// A place or an offset in a map.
    pub fn point(self, at: usize) -> Result<DVec3, Error> {
        let point = self.vec3(at)?.as_dvec3();
        let is_near = point.abs().cmple(DVec3::splat(MAX_COORDINATE)).all();
        is_near
            .then_some(point)
            .ok_or_else(|| Error::new(format!("{} has a point that is too far away", self.name)))
    }

    /// An axis and an offset, which take a point to a place in an image.
    pub fn projection(self, at: usize) -> Result<DVec4, Error> {
        Ok(self.vec3(at)?.extend(self.f32(at + 12)?).as_dvec4())
    }

    pub fn array<const N: usize>(self, at: usize) -> Result<[u8; N], Error> {
        let field = self.data.get(at..).and_then(<[u8]>::first_chunk);
        field.copied().ok_or_else(|| self.cut_short())
    }

    pub fn slice(self, at: usize, length: usize) -> Result<Self, Error> {
        let data = self.data.get(at..).and_then(|rest| rest.get(..length));
        Ok(Self::new(self.name, data.ok_or_else(|| self.cut_short())?))
    }

    pub fn rest(self, at: usize) -> Result<Self, Error> {
        self.slice(at, self.data.len().saturating_sub(at))
    }

    /// What the offset and length at `at` point to.
    pub fn lump(self, at: usize, name: &'static str) -> Result<Self, Error> {
        match self.index(at + 4)? {
            0 => Ok(Self::new(name, &[])),
            length => Self::new(name, self.data).slice(self.index(at)?, length),
        }
    }

    /// As [`Self::lump`], for any but a pakfile.
    pub fn limited_lump(self, at: usize, name: &'static str) -> Result<Self, Error> {
        check_size(name, self.u32(at + 4)?.into(), MAX_ENTRY_BYTES)?;
        self.lump(at, name)
    }

    /// Where the last lump ends, by a directory at `at` whose entries begin with an offset and a length.
    pub fn extent_of_lumps(self, at: usize, count: usize, size: usize) -> Result<u64, Error> {
        let mut entries = self.records(at, count, size)?;
        entries.try_fold(0, |extent: u64, entry| match u64::from(entry.u32(4)?) {
            0 => Ok(extent),
            length => Ok(extent.max(u64::from(entry.u32(0)?) + length)),
        })
    }

    /// Text that ends at a zero byte, or after `most` bytes.
    pub fn text(self, at: usize, most: usize) -> Result<String, Error> {
        let rest = self.rest(at)?.data.iter().take(most);
        let length = rest.take_while(|&&byte| byte != 0).count();
        Ok(text_of(self.slice(at, length)?.data))
    }

    /// `count` records of `size` bytes from `at`, which are known to be there before any is read.
    pub fn records(
        self,
        at: usize,
        count: usize,
        size: usize,
    ) -> Result<impl ExactSizeIterator<Item = Self> + Clone, Error> {
        let all = self.slice(at, count.saturating_mul(size))?;
        let records = all.data.chunks_exact(size.max(1));
        Ok(records.map(move |data| Self::new(self.name, data)))
    }

    #[cold]
    pub fn cut_short(self) -> Error {
        Error::new(format!("{} is cut short or corrupt", self.name))
    }
}
