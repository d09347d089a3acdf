//! Where a level's assets are looked for: the map's own archive, then the user's game folders.

mod folder;
mod name;
mod packed;
mod search;
mod zipped;

pub(crate) use name::normalize;
pub(crate) use packed::{PALETTE, miptex_path};
pub(crate) use search::Files;
pub(crate) use zipped::map_in;
