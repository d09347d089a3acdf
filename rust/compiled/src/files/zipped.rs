//! A Source map's pakfile, or a `.pk3`.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::rc::Rc;

use surf_levels::excerpt;
use zip::{CompressionMethod, ZipArchive};

use super::name::{children, normalize};
use crate::support::limits::{MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES, check_count, check_size};
use crate::support::{Bytes, Error, text_of, unpack};

pub(super) trait Storage: Read + Seek {}

impl<T: Read + Seek> Storage for T {}

/// Fails once it has given all the bytes that are `left`.
struct Rationed<'a> {
    storage: Box<dyn Storage + 'a>,
    left: Rc<Cell<u64>>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left.get() == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        let length = self.storage.read(buffer)?;
        self.left.set(self.left.get().saturating_sub(length as u64));
        Ok(length)
    }
}

impl Seek for Rationed<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.storage.seek(to)
    }
}

pub(super) struct Zipped<'a> {
    archive: ZipArchive<Rationed<'a>>,
    indices: BTreeMap<String, usize>,
}

impl<'a> Zipped<'a> {
    pub fn open(mut storage: Box<dyn Storage + 'a>) -> Result<Self, Error> {
        // The crate searches the whole archive again for each record that looks like its end.
        let length = storage.seek(SeekFrom::End(0)).map_err(damaged)?;
        let left = Rc::new(Cell::new(4 * length + (1 << 20)));
        let storage = Rationed {
            storage,
            left: left.clone(),
        };
        let mut archive = ZipArchive::new(storage).map_err(|error| match left.get() {
            0 => damaged("its directory cannot be found"),
            _ => damaged(error),
        })?;
        left.set(u64::MAX);
        check_count("files in an archive", archive.len(), MAX_ARCHIVE_ENTRIES)?;
        let mut indices = BTreeMap::new();
        for index in 0..archive.len() {
            let name = match archive.name_for_index(index) {
                Some(name) if name.is_ascii() => normalize(name),
                // The games compare bytes, and their tools do not mark names as UTF-8.
                _ => (archive.by_index_raw(index).ok())
                    .and_then(|entry| normalize(&text_of(entry.name_raw()))),
            };
            indices.extend(name.map(|name| (name, index)));
        }
        Ok(Self { archive, indices })
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        children(self.indices.keys(), folder)
    }

    /// `approve` sees the unpacked size before anything is unpacked.
    pub fn read(
        &mut self,
        name: &str,
        approve: impl FnOnce(u64) -> Result<(), Error>,
    ) -> Result<Option<Vec<u8>>, Error> {
        let Some(&index) = self.indices.get(name) else {
            return Ok(None);
        };
        let raw = self.archive.by_index_raw(index).map_err(damaged)?;
        let (size, packed_size) = (raw.size(), raw.compressed_size());
        approve(size.max(packed_size))?;
        if raw.compression() == CompressionMethod::LZMA {
            let packed = read_all(raw, packed_size)?;
            let packed = Bytes::new("a packed file", &packed);
            // After a version, and the length of the properties.
            return unpack::lzma(packed.array(4)?, packed.rest(9)?.data, size as usize).map(Some);
        }
        drop(raw);
        read_all(self.archive.by_index(index).map_err(damaged)?, size).map(Some)
    }
}

/// The name and bytes of the `.bsp` in a `.pk3`: the one named like `file_name`, or else the first.
pub(crate) fn map_in(pk3: &[u8], file_name: &str) -> Result<(String, Vec<u8>), Error> {
    let mut zipped = Zipped::open(Box::new(Cursor::new(pk3)))?;
    let wanted = normalize(file_name).unwrap_or_default();
    // macOS adds a `._NAME` of attributes for each file that it packs.
    let is_map = |name: &&String| name.ends_with(".bsp") && !stem(name).starts_with("._");
    let maps = zipped.indices.keys().filter(is_map);
    let name = maps.min_by_key(|name| stem(name) != stem(&wanted)).cloned();
    let name = name.unwrap_or_default();
    let approve = |size| check_size(&excerpt(&name), size, MAX_UNPACKED_BYTES);
    match zipped.read(&name, approve)?.filter(|_| !name.is_empty()) {
        Some(bytes) => Ok((name, bytes)),
        None => Err(Error::new("the archive holds no .bsp")),
    }
}

fn stem(path: &str) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// Reads one byte past `size`, so that the checksum is compared and a lie about the size is seen.
fn read_all(entry: impl Read, size: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = unpack::room_for(size as usize + 1)?;
    entry
        .take(size + 1)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    if bytes.len() as u64 != size {
        return Err(damaged("a file is not of its stated size"));
    }
    Ok(bytes)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the archive is cut short or corrupt ({cause})"))
}
