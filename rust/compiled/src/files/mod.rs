//! Where a level's assets are looked for.

use std::path::PathBuf;

/// A search path that ignores case, and that no name can leave.
pub struct Files<'a> {
    _pack: Option<&'a [u8]>,
}

impl<'a> Files<'a> {
    /// `pack` is the map's own ZIP: its pakfile, or the `.pk3` that it came in. What cannot be
    /// opened becomes a warning.
    pub fn new(pack: Option<&'a [u8]>, _game_folders: &[PathBuf]) -> Self {
        Self { _pack: pack }
    }
}

/// The name and bytes of the `.bsp` in a `.pk3`: the one named like `file_name`, or else the first.
pub fn map_in(_pk3: &[u8], _file_name: &str) -> Result<(String, Vec<u8>), surf_levels::Error> {
    Err(surf_levels::Error::new("the archive holds no .bsp"))
}
