//! Little-endian reading and writing for saved states and tunings.

use std::fmt;

use glam::Vec3;

/// Why stored bytes were refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DecodeError {
    CutShort,
    /// Written by a later release, in this format version.
    NewerVersion(u8),
    /// Says what is wrong.
    Damaged(String),
}

impl DecodeError {
    pub(crate) fn damaged(what: impl Into<String>) -> Self {
        Self::Damaged(what.into())
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutShort => f.write_str("the data is cut short"),
            Self::NewerVersion(version) => {
                write!(f, "format version {version} is from a newer release")
            }
            Self::Damaged(what) => write!(f, "the data is damaged: {what}"),
        }
    }
}

impl std::error::Error for DecodeError {}

pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn slice(&mut self, len: usize) -> Result<&'a [u8], DecodeError> {
        let (taken, rest) = self.0.split_at_checked(len).ok_or(DecodeError::CutShort)?;
        self.0 = rest;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        self.slice(N)?.try_into().map_err(|_| DecodeError::CutShort)
    }

    pub fn byte(&mut self) -> Result<u8, DecodeError> {
        Ok(self.array::<1>()?[0])
    }

    /// Reads a format version from 1 to `newest`.
    pub fn version(&mut self, newest: u8) -> Result<u8, DecodeError> {
        match self.byte()? {
            0 => Err(DecodeError::damaged("format version 0")),
            version if version > newest => Err(DecodeError::NewerVersion(version)),
            version => Ok(version),
        }
    }

    pub fn u64(&mut self) -> Result<u64, DecodeError> {
        self.array().map(u64::from_le_bytes)
    }

    pub fn finite(&mut self) -> Result<f32, DecodeError> {
        match self.array().map(f32::from_le_bytes)? {
            value if value.is_finite() => Ok(value),
            value => Err(DecodeError::damaged(format!("it holds {value}"))),
        }
    }

    pub fn vec3(&mut self) -> Result<Vec3, DecodeError> {
        Ok(Vec3::new(self.finite()?, self.finite()?, self.finite()?))
    }
}

pub(crate) fn write_floats(out: &mut Vec<u8>, values: &[f32]) {
    out.extend(values.iter().flat_map(|value| value.to_le_bytes()));
}
