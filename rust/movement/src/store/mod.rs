//! The bytes that saved states and stored files are made of. All numbers are little-endian.

mod container;
mod error;
mod reader;
mod sections;
mod writer;

pub use container::{FileKind, LoadError, Stored};
pub use error::DecodeError;
pub(crate) use error::require;
pub(crate) use reader::Reader;
pub(crate) use sections::{Sections, Tag};
pub(crate) use writer::Writer;

const VARINT_MORE: u8 = 0x80;
const VARINT_BITS: usize = 7;
pub(crate) use error::Flaw;
