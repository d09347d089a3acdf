//! Bounds on what a file may ask for, each far above any real level.

use crate::text::Error;

pub const MAX_FILE_BYTES: usize = 256 << 20;
/// Of `.vmf` blocks and of TrenchBroom groups.
pub const MAX_NESTING: usize = 100;
pub const MAX_BRUSH_FACES: usize = 2048;
/// Control points along one side of a patch.
pub const MAX_PATCH_SIDE: usize = 255;
pub const MAX_DISPLACEMENT_POWER: u32 = 4;
/// Patches multiply their control points, so the file's size alone does not bound memory.
pub const MAX_TRIANGLES: usize = 8_000_000;
pub const MAX_ENTITIES: usize = 200_000;
/// A zone file may hold a whole server's maps.
pub const MAX_ZONE_FILE_BYTES: usize = 16 << 20;
/// That a zone file gives one map.
pub const MAX_ZONES: usize = 1024;
/// Of a zone's outline.
pub const MAX_ZONE_CORNERS: usize = 64;
/// Map units from the origin, along any axis.
pub const MAX_COORDINATE: f64 = 1_048_576.0;
/// Metres per map unit.
pub const SCALE_RANGE: std::ops::RangeInclusive<f64> = 0.0001..=100.0;

/// Lets a caller refuse a file before reading it.
pub fn check_file_size(bytes: u64) -> Result<(), Error> {
    check_size(bytes, MAX_FILE_BYTES)
}

/// Lets a caller refuse a zone file before reading it.
pub fn check_zone_file_size(bytes: u64) -> Result<(), Error> {
    check_size(bytes, MAX_ZONE_FILE_BYTES)
}

fn check_size(bytes: u64, limit: usize) -> Result<(), Error> {
    if bytes > limit as u64 {
        let limit = limit >> 20;
        return Err(Error::new(format!(
            "the file has {bytes} bytes, over the limit of {limit} MiB"
        )));
    }
    Ok(())
}

pub(crate) fn check_face_count(count: usize) -> Result<(), String> {
    if count > MAX_BRUSH_FACES {
        return Err(format!(
            "the brush is over the limit of {MAX_BRUSH_FACES} faces"
        ));
    }
    Ok(())
}
