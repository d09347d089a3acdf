//! Little-endian fields at offsets that a stranger chose.

use glam::Vec3;
use surf_levels::Error;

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

    /// Text that ends at a zero byte, or after `most` bytes.
    pub fn text(self, at: usize, most: usize) -> Result<String, Error> {
        let rest = self.rest(at)?.data.iter().take(most);
        let length = rest.take_while(|&&byte| byte != 0).count();
        Ok(String::from_utf8_lossy(self.slice(at, length)?.data).into_owned())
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
    fn cut_short(self) -> Error {
        Error::new(format!("{} is cut short or corrupt", self.name))
    }
}
