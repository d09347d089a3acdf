//! The list of static props, which is one of the game's own lumps.

use glam::DVec3;

use super::lumps::{SourceMap, unpacked};
use crate::model::{Prop, Solidity};
use crate::support::limits::{MAX_ENTRY_BYTES, MAX_PROPS, check_count};
use crate::support::{Bytes, Error};

const NAME: &str = "the list of static props";
const NAME_BYTES: usize = 128;
const COMPRESSED: u16 = 1;
/// No prop is stretched or shrunk by more.
const SCALES: std::ops::RangeInclusive<f32> = 0.001..=1000.0;

pub(super) fn read(map: &SourceMap) -> Result<Vec<Prop>, Error> {
    let directory = map.game.bytes();
    if directory.data.is_empty() {
        return Ok(Vec::new());
    }
    let mut entries = directory.records(4, directory.index(0)?, 16)?;
    let Some(entry) = entries.find(|entry| entry.data.starts_with(b"prps")) else {
        return Ok(Vec::new());
    };
    let rest = Bytes::new(NAME, map.file.data).rest(entry.index(8)?)?;
    let stored = match entry.u16(4)? & COMPRESSED {
        0 => rest.slice(0, entry.index(12)?)?,
        _ => rest,
    };
    let list = unpacked(NAME, stored, MAX_ENTRY_BYTES)?;
    if list.is_empty() {
        return Ok(Vec::new());
    }
    props(Bytes::new(NAME, &list), entry.u16(6)?)
}

/// Three counted lists: of names, of leaves and of props.
fn props(list: Bytes, version: u16) -> Result<Vec<Prop>, Error> {
    let names = list.slice(4, list.index(0)?.saturating_mul(NAME_BYTES))?;
    let leaves = list.rest(4 + names.data.len())?;
    let leaf_bytes = leaves
        .index(0)?
        .saturating_mul(if version >= 12 { 4 } else { 2 });
    let props = leaves.rest(4)?.rest(leaf_bytes)?;
    let count = props.index(0)?;
    check_count("static props", count, MAX_PROPS)?;
    // Games that share a version do not share a size.
    let size = ((props.data.len() - 4) / count.max(1)).max(1);
    let prop = |record: Bytes| {
        let scale = match (version, size) {
            (13.., 88..) => record.vec3(76)?.to_array(),
            (11.., 80..) => [record.f32(76)?; 3],
            _ => [1.0; 3],
        };
        let is_sane = scale.iter().all(|scale| SCALES.contains(scale));
        Ok(Prop {
            model: names.text(usize::from(record.u16(24)?) * NAME_BYTES, NAME_BYTES)?,
            origin: record.point(0)?,
            angles: record.point(12)?,
            scale: if is_sane {
                scale.map(f64::from).into()
            } else {
                DVec3::ONE
            },
            skin: record.index(32)?,
            solidity: Solidity::of(record.u8(30)?),
            is_drawn: true,
            source: None,
        })
    };
    props.records(4, count, size)?.map(prop).collect()
}
