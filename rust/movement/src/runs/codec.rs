//! The little-endian numbers, varints and strings that stored files are made of.

use super::LoadError;

const VARINT_MORE: u8 = 0x80;
const VARINT_BITS: usize = 7;

#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn raw(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.extend_from_slice(bytes.as_ref());
    }

    /// Zigzag, so that small numbers of either sign take one byte.
    pub fn varint(&mut self, value: i64) {
        let mut rest = ((value << 1) ^ (value >> 63)) as u64;
        while rest >= u64::from(VARINT_MORE) {
            self.0.push(rest as u8 | VARINT_MORE);
            rest >>= VARINT_BITS;
        }
        self.0.push(rest as u8);
    }

    pub fn count(&mut self, count: usize) {
        self.varint(count as i64);
    }

    pub fn counted(&mut self, bytes: impl AsRef<[u8]>) {
        self.count(bytes.as_ref().len());
        self.raw(bytes);
    }
}

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], LoadError> {
        let (head, rest) = (self.0.split_first_chunk())
            .ok_or(LoadError::Damaged("it ends in the middle of a value"))?;
        self.0 = rest;
        Ok(*head)
    }

    pub fn byte(&mut self) -> Result<u8, LoadError> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn f32(&mut self) -> Result<f32, LoadError> {
        let value = f32::from_le_bytes(self.array()?);
        require(value.is_finite(), "a number is not finite").map(|()| value)
    }

    pub fn f64(&mut self) -> Result<f64, LoadError> {
        let value = f64::from_le_bytes(self.array()?);
        require(value.is_finite(), "a number is not finite").map(|()| value)
    }

    pub fn seconds(&mut self) -> Result<f64, LoadError> {
        let value = self.f64()?;
        require(value >= 0.0, "a time is negative").map(|()| value)
    }

    pub fn varint(&mut self) -> Result<i64, LoadError> {
        let mut zigzag = 0u64;
        for shift in (0..u64::BITS).step_by(VARINT_BITS) {
            let byte = self.byte()?;
            zigzag |= u64::from(byte & !VARINT_MORE) << shift;
            if byte & VARINT_MORE == 0 {
                return Ok((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64));
            }
        }
        Err(LoadError::Damaged("a number is too long"))
    }

    /// Every item takes at least a byte, so no count can make us allocate beyond the file's size.
    pub fn count(&mut self) -> Result<usize, LoadError> {
        usize::try_from(self.varint()?)
            .ok()
            .filter(|&count| count <= self.0.len())
            .ok_or(LoadError::Damaged("a count is larger than the file"))
    }

    pub fn counted(&mut self) -> Result<&'a [u8], LoadError> {
        let length = self.count()?;
        let (head, rest) = self.0.split_at(length);
        self.0 = rest;
        Ok(head)
    }

    pub fn text(&mut self) -> Result<String, LoadError> {
        let text = str::from_utf8(self.counted()?)
            .map_err(|_| LoadError::Damaged("some text is not UTF-8"))?;
        require(!text.contains('\0'), "some text holds a null").map(|()| text.to_owned())
    }

    pub fn finish(self) -> Result<(), LoadError> {
        require(self.0.is_empty(), "there are bytes after its end")
    }
}

pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), LoadError> {
    holds.then_some(()).ok_or(LoadError::Damaged(otherwise))
}
