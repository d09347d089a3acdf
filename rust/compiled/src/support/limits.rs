//! Bounds on what a file may ask for, each far above any real map.

use surf_levels::Error;

/// Of a file as it is stored, of the map inside it, and of all its lumps unpacked.
pub const MAX_UNPACKED_BYTES: usize = 1536 << 20;
/// Of one lump other than the pakfile, or of one file in an archive.
pub const MAX_ENTRY_BYTES: usize = 512 << 20;
/// Each key of an entity takes many times its text in memory.
pub const MAX_ENTITY_BYTES: usize = 64 << 20;
/// Pixels along one side of an image.
pub const MAX_IMAGE_SIDE: usize = 8192;
/// Of all of a map's textures, as the engine holds them.
pub const MAX_TEXTURE_BYTES: usize = 1536 << 20;
/// Of one material or shader script.
pub const MAX_SCRIPT_BYTES: usize = 4 << 20;
pub const MAX_ARCHIVE_ENTRIES: usize = 1_000_000;
/// Different names of textures, materials and models.
pub const MAX_ASSETS: usize = 65_536;
pub const MAX_PROPS: usize = 262_144;
/// Of one model, drawn or solid, and of one face.
pub const MAX_MODEL_TRIANGLES: usize = 1_000_000;
/// Meshes, materials, skins or bones of one model.
pub const MAX_MODEL_PARTS: usize = 1024;
/// Sides of one brush, which in Quake and GoldSrc is the depth of the tree.
pub const MAX_BRUSH_SIDES: usize = 1024;
/// Sides of all brushes, and apart from those, the nodes and leaves met in finding them.
pub const MAX_SIDES: usize = 8_000_000;
pub const MAX_LIGHTMAP_SAMPLES: usize = 64_000_000;
/// Instances within instances of a `.vmf`.
pub const MAX_INSTANCE_DEPTH: usize = 16;

/// Lets a caller refuse a file before reading it.
pub fn check_file_size(bytes: u64) -> Result<(), Error> {
    check_size("the file", bytes, MAX_UNPACKED_BYTES)
}

/// Refuses a size before anything is allocated.
pub(crate) fn check_size(what: &str, bytes: u64, limit: usize) -> Result<(), Error> {
    if bytes > limit as u64 {
        let limit = limit >> 20;
        return Err(Error::new(format!(
            "{what} has {bytes} bytes, over the limit of {limit} MiB"
        )));
    }
    Ok(())
}

pub(crate) fn check_count(what: &str, count: usize, limit: usize) -> Result<(), Error> {
    if count > limit {
        return Err(Error::new(format!(
            "the map is over the limit of {limit} {what}"
        )));
    }
    Ok(())
}

/// A running count with a limit. Records can refer to each other many times over, so a file's size
/// does not bound the work that it asks for.
pub(crate) struct Budget {
    what: &'static str,
    limit: usize,
    spent: usize,
}

impl Budget {
    pub fn new(what: &'static str, limit: usize) -> Self {
        Self {
            what,
            limit,
            spent: 0,
        }
    }

    pub fn spend(&mut self, count: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(count);
        check_count(self.what, self.spent, self.limit)
    }
}
