//! Bounds on what a file may ask for, each far above any real map.

use surf_levels::Error;

/// Of a file as it is stored, of the map inside it, and of all its lumps unpacked.
pub const MAX_UNPACKED_BYTES: usize = 1536 << 20;
/// Of one lump other than the pakfile, or of one file in an archive.
pub const MAX_ENTRY_BYTES: usize = 512 << 20;
/// Pixels along one side of an image.
pub const MAX_IMAGE_SIDE: usize = 8192;

/// Refuses a size before anything is read or allocated.
pub fn check_size(what: &str, bytes: u64, limit: usize) -> Result<(), Error> {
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
