//! Reading numbers, varints and strings, refusing what no writer makes.

use glam::Vec3;

use super::error::{DecodeError, Flaw, require};
use super::{VARINT_BITS, VARINT_MORE};

pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn slice(&mut self, len: usize) -> Result<&'a [u8], Flaw> {
        let (taken, rest) = self.0.split_at_checked(len).ok_or(Flaw::CutShort)?;
        self.0 = rest;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        self.slice(N)?.try_into().map_err(|_| Flaw::CutShort)
    }

    pub fn byte(&mut self) -> Result<u8, Flaw> {
        self.array().map(u8::from_le_bytes)
    }

    /// Reads a format version from 1 to `newest`.
    pub fn version(&mut self, newest: u8) -> Result<u8, DecodeError> {
        match self.byte()? {
            0 => Err(DecodeError::damaged("format version 0")),
            version if version > newest => Err(DecodeError::NewerVersion(version)),
            version => Ok(version),
        }
    }

    pub fn u16(&mut self) -> Result<u16, Flaw> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Flaw> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64, Flaw> {
        self.array().map(u64::from_le_bytes)
    }

    pub fn f32(&mut self) -> Result<f32, Flaw> {
        let value = f32::from_le_bytes(self.array()?);
        require(value.is_finite(), "a number is not finite").map(|()| value)
    }

    pub fn f64(&mut self) -> Result<f64, Flaw> {
        let value = f64::from_le_bytes(self.array()?);
        require(value.is_finite(), "a number is not finite").map(|()| value)
    }

    pub fn vec3(&mut self) -> Result<Vec3, Flaw> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    pub fn seconds(&mut self) -> Result<f64, Flaw> {
        let value = self.f64()?;
        require(value >= 0.0, "a time is negative").map(|()| value)
    }

    pub fn varint(&mut self) -> Result<i64, Flaw> {
        let mut zigzag = 0u64;
        for shift in (0..u64::BITS).step_by(VARINT_BITS) {
            let byte = self.byte()?;
            zigzag |= u64::from(byte & !VARINT_MORE) << shift;
            if byte & VARINT_MORE == 0 {
                return Ok((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64));
            }
        }
        Err(Flaw::Damaged("a number is too long"))
    }

    /// Every item takes at least a byte, so no count can make us allocate beyond the input's size.
    pub fn count(&mut self) -> Result<usize, Flaw> {
        usize::try_from(self.varint()?)
            .ok()
            .filter(|&count| count <= self.0.len())
            .ok_or(Flaw::Damaged("a count is larger than the file"))
    }

    pub fn counted(&mut self) -> Result<&'a [u8], Flaw> {
        let length = self.count()?;
        self.slice(length)
    }

    pub fn text(&mut self) -> Result<String, Flaw> {
        let text =
            str::from_utf8(self.counted()?).map_err(|_| Flaw::Damaged("some text is not UTF-8"))?;
        require(!text.contains('\0'), "some text holds a null").map(|()| text.to_owned())
    }

    pub fn finish(&self) -> Result<(), Flaw> {
        require(self.0.is_empty(), "there are bytes after its end")
    }
}
