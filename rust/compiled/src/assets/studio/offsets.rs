//! Following the offsets that a model's records hold.

use crate::support::limits::MAX_MODEL_PARTS;
use crate::support::{Bytes, Error};

/// What the offset at `at` points to. It counts from the start of `record`.
pub(super) fn follow(record: Bytes, at: usize) -> Result<Bytes, Error> {
    record.rest(record.index(at)?)
}

/// The records of a count and an offset at `at`. Each runs on to the end of the file, so that its
/// own offsets can be followed.
pub(super) fn list(
    record: Bytes<'_>,
    at: usize,
    size: usize,
) -> Result<impl Iterator<Item = Bytes<'_>>, Error> {
    let count = check_part_count(record.index(at)?)?;
    let first = if count == 0 {
        record
    } else {
        follow(record, at + 4)?
    };
    first.slice(0, count * size)?;
    Ok((0..count).filter_map(move |index| first.rest(index * size).ok()))
}

pub(super) fn check_part_count(count: usize) -> Result<usize, Error> {
    if count > MAX_MODEL_PARTS {
        return Err(Error::new(format!(
            "it is over the limit of {MAX_MODEL_PARTS} meshes, materials, skins or bones"
        )));
    }
    Ok(count)
}
