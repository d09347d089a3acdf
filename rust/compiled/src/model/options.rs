//! What the caller chooses.

use std::path::PathBuf;

/// How to read a compiled map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    pub level: surf_levels::Options,
    /// Folders and archives to search, in order, for what the map does not pack.
    pub game_folders: Vec<PathBuf>,
    /// The file's name, which picks the map from a `.pk3` that holds several.
    pub file_name: String,
    #[doc(hidden)]
    pub extras: surf_levels::internal::Extras,
}
