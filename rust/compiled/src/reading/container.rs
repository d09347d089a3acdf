//! Gets a map out of a `.bz2` or a `.pk3`, and tells its format. A file's name says nothing here.

use std::io::Read;

use bzip2::read::MultiBzDecoder;

use crate::files::map_in;
use crate::support::limits::{MAX_UNPACKED_BYTES, check_file_size, check_size};
use crate::support::{Bytes, Error, Progress, unpack};
use crate::{quake, quake3, source};

const BZIP2: &[u8] = b"BZh";
const ZIP: &[u8] = b"PK";
/// Unpacked between two reports of progress. The first holds any header.
const PIECE: u64 = 256 << 10;
/// How far a packed map is followed past its last lump, which must reach the next checksum.
const TRAILER: usize = 4 << 20;

#[derive(Clone, Copy)]
pub(super) enum Family {
    Source,
    Quake,
    Quake3,
}

pub(super) struct Contents {
    pub family: Family,
    pub map: Vec<u8>,
    /// The `.pk3` that it came in.
    pub archive: Option<Vec<u8>>,
}

pub(super) fn is_packed(file: &[u8]) -> bool {
    file.starts_with(BZIP2) || file.starts_with(ZIP)
}

pub(super) async fn open(file: Vec<u8>, name: &str, progress: Progress) -> Result<Contents, Error> {
    check_file_size(file.len() as u64)?;
    let (map, archive) = if file.starts_with(BZIP2) {
        (bunzip(&file, progress).await?, None)
    } else if file.starts_with(ZIP) {
        (map_in(&file, name)?.1, Some(file))
    } else {
        (file, None)
    };
    let (family, extent) = identify(&map)?;
    if map.len() < extent {
        let length = map.len();
        return Err(Error::new(format!(
            "the map is cut short or corrupt: it has {length} bytes, and its header needs {extent}"
        )));
    }
    Ok(Contents {
        family,
        map,
        archive,
    })
}

/// The format, and how long the map must be.
fn identify(start: &[u8]) -> Result<(Family, usize), Error> {
    let header = Bytes::new("the map's header", start);
    let (family, extent) = match start {
        [] => return Err(Error::new("the file is empty")),
        [b'V', b'B', b'S', b'P', ..] => (Family::Source, source::extent(header)?),
        [b'I', b'B', b'S', b'P', ..] => (Family::Quake3, quake3::extent(header)?),
        [29 | 30, 0, 0, 0, ..] | [b'B', b'S', b'P', b'2', ..] => {
            (Family::Quake, quake::extent(header)?)
        }
        _ => {
            let start = surf_levels::excerpt(&header.text(0, 16)?);
            return Err(Error::new(format!(
                "this is not a compiled map of Source, GoldSrc, Quake or Quake 3: it begins `{start}`"
            )));
        }
    };
    check_size("the map", extent, MAX_UNPACKED_BYTES)?;
    Ok((family, extent as usize))
}

/// The stream does not state its size, so the map's header is judged before the rest is unpacked.
async fn bunzip(file: &[u8], progress: Progress) -> Result<Vec<u8>, Error> {
    let mut decoder = MultiBzDecoder::new(file);
    let mut piece = |map: &mut Vec<u8>| {
        let read = decoder.by_ref().take(PIECE).read_to_end(map);
        read.map_err(|_| Error::new("the .bz2 is cut short or corrupt"))
    };
    let mut start = Vec::new();
    piece(&mut start)?;
    let (_, extent) = identify(&start)?;
    let mut map = unpack::room_for(extent + TRAILER + PIECE as usize)?;
    map.append(&mut start);
    while map.len() < extent + TRAILER && piece(&mut map)? > 0 {
        progress.reach(map.len(), extent).await;
    }
    Ok(map)
}
