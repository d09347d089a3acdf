//! Writes Source maps and assets for the tests and benchmarks, since no free compiler makes them.
//! Everything is in map units, with Z up.

pub mod archives;
pub mod assets;
mod map;
pub mod places;
mod record;
mod solid;

pub use map::{Prop, SourceMap, Terrain};
pub use solid::Solid;

/// Paths, and what is in each.
pub type Files = Vec<(String, Vec<u8>)>;

/// Gives five bytes of LZMA properties, and a raw stream.
pub type Lzma = fn(&[u8]) -> ([u8; 5], Vec<u8>);
