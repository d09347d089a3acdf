//! The games' own archives, which are a directory and uncompressed files: `.vpk`, `.wad` and `.pak`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::name::{MAX_NAME_BYTES, children, normalize};
use crate::support::limits::{MAX_ARCHIVE_ENTRIES, MAX_ENTRY_BYTES, check_count, check_size};
use crate::support::{Bytes, Error, text_of};

/// Quake's colours, which a `.wad` may hold too.
pub(crate) const PALETTE: &str = "gfx/palette.lmp";

/// The name under which a `.wad`'s texture is found.
pub(crate) fn miptex_path(name: &str) -> String {
    format!("{name}.mip")
}

pub(super) struct Packed {
    path: PathBuf,
    /// The numbered files of a `.vpk` that were found.
    volumes: BTreeMap<u16, PathBuf>,
    entries: BTreeMap<String, Entry>,
}

#[derive(Default)]
pub(super) struct Entry {
    /// A `.vpk` keeps a file's first bytes in its directory.
    head: Vec<u8>,
    /// The numbered `.vpk` that holds the rest, unless the directory's own file does.
    volume: Option<u16>,
    offset: u64,
    length: u32,
}

impl Entry {
    pub fn size(&self) -> u64 {
        self.head.len() as u64 + u64::from(self.length)
    }
}

impl Packed {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut packed = Self {
            path: path.to_owned(),
            volumes: BTreeMap::new(),
            entries: BTreeMap::new(),
        };
        let header = read_span(path, 0, 12)?;
        let header = Bytes::new("its header", &header);
        match &header.array(0)? {
            b"\x34\x12\xaa\x55" => packed.read_vpk(header)?,
            b"WAD2" | b"WAD3" => packed.read_wad(header)?,
            b"PACK" => packed.read_pak(header)?,
            _ => return Err(Error::new("it is not a .vpk, .wad, .pak or .pk3 archive")),
        }
        Ok(packed)
    }

    pub fn find(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        children(self.entries.keys(), folder)
    }

    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        if entry.length == 0 {
            return Ok(entry.head.clone());
        }
        let path = match entry.volume {
            None => &self.path,
            Some(volume) => self.volumes.get(&volume).ok_or_else(|| {
                Error::new(format!("{} is missing", volume_name(&self.path, volume)))
            })?,
        };
        let mut bytes = read_span(path, entry.offset, entry.length.into())?;
        bytes.splice(..0, entry.head.iter().copied());
        Ok(bytes)
    }

    fn find_volumes(&self) -> io::Result<BTreeMap<u16, PathBuf>> {
        let path = self.path.canonicalize()?;
        let mut folder = Folder::open(path.parent().unwrap_or(&path))?;
        let used: BTreeSet<u16> = self
            .entries
            .values()
            .filter_map(|entry| entry.volume)
            .collect();
        let find = |volume| Some((volume, folder.find(&volume_name(&path, volume))?));
        Ok(used.into_iter().filter_map(find).collect())
    }

    /// The directory is a list of extensions, each with a list of folders, each with a list of files.
    fn read_vpk(&mut self, header: Bytes) -> Result<(), Error> {
        const IN_THIS_FILE: u16 = 0x7fff;
        const ENTRY_BYTES: usize = 18;
        let start = match header.u32(4)? {
            1 => 12,
            2 => 28,
            other => return Err(Error::new(format!("VPK version {other} is not known"))),
        };
        let length = u64::from(header.u32(8)?);
        let tree = read_span(&self.path, start, length)?;
        let mut tree = Bytes::new("its directory", &tree);
        while let Some(extension) = next_name(&mut tree)? {
            while let Some(folder) = next_name(&mut tree)? {
                while let Some(file) = next_name(&mut tree)? {
                    let head = tree.slice(ENTRY_BYTES, tree.u16(4)?.into())?.data;
                    let volume = Some(tree.u16(6)?).filter(|&volume| volume != IN_THIS_FILE);
                    let base = if volume.is_none() { start + length } else { 0 };
                    let entry = Entry {
                        head: head.to_vec(),
                        volume,
                        offset: base + u64::from(tree.u32(8)?),
                        length: tree.u32(12)?,
                    };
                    self.add(&format!("{}/{file}.{extension}", folder.trim()), entry)?;
                    tree = tree.rest(ENTRY_BYTES + head.len())?;
                }
            }
        }
        self.volumes = self.find_volumes().unwrap_or_default();
        Ok(())
    }

    fn read_wad(&mut self, header: Bytes) -> Result<(), Error> {
        const ENTRY_BYTES: usize = 32;
        const PALETTE_KIND: u8 = b'@';
        let length = u64::from(header.u32(4)?) * ENTRY_BYTES as u64;
        let directory = read_span(&self.path, header.u32(8)?.into(), length)?;
        for record in directory.chunks_exact(ENTRY_BYTES) {
            let record = Bytes::new("its directory", record);
            let name = record.text(16, 16)?;
            let path = match record.u8(12)? {
                PALETTE_KIND if name.eq_ignore_ascii_case("palette") => PALETTE.to_owned(),
                _ => miptex_path(&name),
            };
            self.add_span(&path, record)?;
        }
        Ok(())
    }

    fn read_pak(&mut self, header: Bytes) -> Result<(), Error> {
        const NAME_BYTES: usize = 56;
        let directory = read_span(&self.path, header.u32(4)?.into(), header.u32(8)?.into())?;
        for record in directory.chunks_exact(NAME_BYTES + 8) {
            let record = Bytes::new("its directory", record);
            self.add_span(&record.text(0, NAME_BYTES)?, record.rest(NAME_BYTES)?)?;
        }
        Ok(())
    }

    /// `span` begins with an offset and a length.
    fn add_span(&mut self, name: &str, span: Bytes) -> Result<(), Error> {
        let entry = Entry {
            offset: span.u32(0)?.into(),
            length: span.u32(4)?,
            ..Entry::default()
        };
        self.add(name, entry)
    }

    fn add(&mut self, name: &str, entry: Entry) -> Result<(), Error> {
        self.entries
            .extend(normalize(name).map(|name| (name, entry)));
        check_count(
            "files in an archive",
            self.entries.len(),
            MAX_ARCHIVE_ENTRIES,
        )
    }
}

/// In lower case. `x_dir.vpk` has its files in `x_000.vpk` and so on.
fn volume_name(directory: &Path, volume: u16) -> String {
    let name = text_of(directory.file_name().unwrap_or_default().as_encoded_bytes());
    let stem = name.rsplit_once('_').map_or(&*name, |(stem, _)| stem);
    format!("{stem}_{volume:03}.vpk").to_lowercase()
}

/// Takes a name from a `.vpk`'s directory. An empty one ends a list.
fn next_name(tree: &mut Bytes) -> Result<Option<String>, Error> {
    let name = tree.data.iter().take(MAX_NAME_BYTES);
    let length = name.take_while(|&&byte| byte != 0).count();
    let name = tree.text(0, length)?;
    *tree = tree.rest(length + 1)?;
    Ok((length > 0).then_some(name))
}

pub(super) fn read_span(path: &Path, offset: u64, length: u64) -> Result<Vec<u8>, Error> {
    check_size("a part of it", length, MAX_ENTRY_BYTES)?;
    let read = || -> io::Result<Vec<u8>> {
        let mut file = File::open(path)?;
        if offset + length > file.metadata()?.len() {
            return Err(io::Error::other("the file is cut short or corrupt"));
        }
        let mut bytes = vec![0; length as usize];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| {
        let name = path.file_name().unwrap_or_default();
        Error::new(format!("cannot read {}: {error}", name.display()))
    })
}
