//! The wrapping that every stored file shares: signature, version, length, contents, CRC-32.

use std::fmt;
use std::rc::Rc;

use super::error::{Flaw, require};
use super::reader::Reader;
use super::writer::Writer;

const SIGNATURE_SIZE: usize = 8;
const HEADER_SIZE: usize = SIGNATURE_SIZE + 2 * size_of::<u32>();
const CHECKSUM_SIZE: usize = size_of::<u32>();
const MEGABYTE: u64 = 1_000_000;

/// Something that is kept as a file.
pub trait Stored: Sized {
    const KIND: FileKind;

    fn to_bytes(&self) -> Vec<u8>;

    fn from_bytes(file: &[u8]) -> Result<Self, LoadError>;
}

impl<T: Stored> Stored for Rc<T> {
    const KIND: FileKind = T::KIND;

    fn to_bytes(&self) -> Vec<u8> {
        T::to_bytes(self)
    }

    fn from_bytes(file: &[u8]) -> Result<Self, LoadError> {
        T::from_bytes(file).map(Rc::new)
    }
}

/// What a stored file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Replay,
    BestTime,
    Settings,
}

/// Why a file was refused. It displays as a clause: "it is cut short, at 10 bytes of 80".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError {
    NotA(FileKind),
    TooLarge { size: u64, limit: u64 },
    Newer { version: u32 },
    Cut { size: u64, expected: u64 },
    Damaged(&'static str),
}

impl From<Flaw> for LoadError {
    fn from(flaw: Flaw) -> Self {
        Self::Damaged(match flaw {
            Flaw::CutShort => "it ends in the middle of a value",
            Flaw::Damaged(how) => how,
        })
    }
}

impl FileKind {
    fn signature(self) -> &'static [u8; SIGNATURE_SIZE] {
        match self {
            Self::Replay => b"SURFPLAY",
            Self::BestTime => b"SURFTIME",
            Self::Settings => b"SURFSETS",
        }
    }

    fn newest_version(self) -> u32 {
        match self {
            Self::Replay => 2,
            Self::BestTime | Self::Settings => 1,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Replay => "surfreplay",
            Self::BestTime => "surftime",
            Self::Settings => "surfsettings",
        }
    }

    /// Lets a caller refuse a huge file without reading it.
    pub fn check_size(self, size: u64) -> Result<(), LoadError> {
        let limit = match self {
            Self::Replay => 64 * MEGABYTE,
            Self::BestTime | Self::Settings => MEGABYTE,
        };
        if size > limit {
            return Err(LoadError::TooLarge { size, limit });
        }
        Ok(())
    }

    pub(crate) fn seal(self, version: u32, contents: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        file.raw(self.signature());
        file.raw(version.to_le_bytes());
        file.raw((contents.len() as u32).to_le_bytes());
        file.raw(contents);
        file.raw(crc32fast::hash(&file).to_le_bytes());
        file
    }

    /// The format version, and the contents.
    pub(crate) fn open(self, file: &[u8]) -> Result<(u32, Reader<'_>), LoadError> {
        let size = file.len() as u64;
        self.check_size(size)?;
        if !(self.signature()).starts_with(&file[..file.len().min(SIGNATURE_SIZE)]) {
            return Err(LoadError::NotA(self));
        }
        let wrapping = (HEADER_SIZE + CHECKSUM_SIZE) as u64;
        if file.len() < HEADER_SIZE {
            let expected = wrapping;
            return Err(LoadError::Cut { size, expected });
        }

        // The version comes first, since a later one may change everything after it.
        let mut header = Reader(&file[SIGNATURE_SIZE..]);
        let version = u32::from_le_bytes(header.array()?);
        if version > self.newest_version() {
            return Err(LoadError::Newer { version });
        }
        require(version > 0, "its version is 0")?;
        let expected = wrapping + u64::from(u32::from_le_bytes(header.array()?));
        if size < expected {
            return Err(LoadError::Cut { size, expected });
        }
        require(size == expected, "there are bytes after its end")?;

        let (checked, checksum) = file.split_at(file.len() - CHECKSUM_SIZE);
        let intact = checksum == crc32fast::hash(checked).to_le_bytes();
        require(intact, "its checksum does not match")?;
        Ok((version, Reader(&checked[HEADER_SIZE..])))
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Replay => "replay",
            Self::BestTime => "best time",
            Self::Settings => "settings",
        })
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotA(kind) => write!(f, "it is not a Surf {kind} file"),
            Self::TooLarge { size, limit } => {
                write!(f, "it is too large, at {size} bytes; the limit is {limit}")
            }
            Self::Newer { version } => {
                write!(f, "it has format version {version}, from a newer release")
            }
            Self::Cut { size, expected } => {
                write!(f, "it is cut short, at {size} bytes of at least {expected}")
            }
            Self::Damaged(how) => write!(f, "it is damaged: {how}"),
        }
    }
}

impl std::error::Error for LoadError {}
