//! The search path.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Cursor};
use std::path::{Path, PathBuf};

use super::folder::{self, Folder, Listing};
use super::name::normalize;
use super::packed::{Packed, read_span};
use super::zipped::Zipped;
use crate::support::Error;
use crate::support::limits::{MAX_UNPACKED_BYTES, check_size};

/// A folder with one of these in it holds a game's content.
const CONTENT_FOLDERS: [&str; 5] = ["materials", "models", "textures", "gfx", "maps"];

/// A search path that ignores case, and that no name can leave.
pub(crate) struct Files<'a> {
    places: Vec<Place<'a>>,
    /// Bytes so far. An archive's files can overlap, so its own size does not bound them.
    total: u64,
    /// About what could not be opened.
    pub warnings: Vec<String>,
}

enum Place<'a> {
    Folder(Folder),
    Packed(Packed),
    Zipped(Zipped<'a>),
}

impl<'a> Files<'a> {
    /// `pack` is the map's own ZIP: its pakfile, or the `.pk3` that it came in.
    pub fn new(pack: Option<&'a [u8]>, game_folders: &[PathBuf]) -> Self {
        let mut files = Self {
            places: Vec::new(),
            total: 0,
            warnings: Vec::new(),
        };
        if let Some(pack) = pack.filter(|pack| !pack.is_empty()) {
            let zipped = Zipped::open(Box::new(Cursor::new(pack)));
            files.add("the map's packed files", zipped.map(Place::Zipped));
        }
        for path in game_folders {
            if path.is_dir() {
                files.add_game(path);
            } else {
                files.add(path.display(), open_archive(path));
            }
        }
        files
    }

    /// The first file of that name, unless it has more than `limit` bytes.
    pub fn read(&mut self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, Error> {
        let Some(name) = normalize(name) else {
            return Ok(None);
        };
        let mut approve = |size| {
            check_size("it", size, limit)?;
            check_size(
                "all that the map uses",
                self.total + size,
                MAX_UNPACKED_BYTES,
            )?;
            self.total += size;
            Ok(())
        };
        for place in &mut self.places {
            if let Some(bytes) = place.read(&name, &mut approve)? {
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }

    /// The paths of what lies directly in a folder, in the order of the search.
    pub fn list(&mut self, folder: &str) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let names = self.places.iter_mut().flat_map(|place| match place {
            Place::Folder(loose) => loose.list(folder),
            Place::Packed(packed) => packed.list(folder),
            Place::Zipped(zipped) => zipped.list(folder),
        });
        names.filter(|name| seen.insert(name.clone())).collect()
    }

    /// A game's installation has its content one folder down, as in `cstrike` and `hl2`, and what
    /// servers have sent one further.
    fn add_game(&mut self, path: &Path) {
        let listing = folder::list(path);
        self.add_folder(path, &listing);
        let is_installation = !holds_content(&listing);
        for (name, child) in listing {
            if is_installation || name == "download" {
                let inner = folder::list(&child);
                if holds_content(&inner) && !child.is_symlink() {
                    self.add_game(&child);
                }
            }
        }
    }

    fn add_folder(&mut self, path: &Path, listing: &Listing) {
        let loose = match Folder::open(path) {
            Ok(loose) => loose,
            Err(error) => return self.add(path.display(), Err(unreadable(error))),
        };
        let open = |archive| match loose.resolve(archive) {
            Some(_) => open_archive(archive),
            None => Err(Error::new(
                "it is a link that leads out of its folder. To use it, add it to `game_folders`",
            )),
        };
        // Backwards, since `pak1` overrides `pak0`.
        let archives = listing.iter().rev().filter(|(name, _)| is_archive(name));
        let archives: Vec<_> = archives
            .map(|(_, archive)| (archive, open(archive)))
            .collect();
        self.places.push(Place::Folder(loose));
        for (archive, place) in archives {
            self.add(archive.display(), place);
        }
    }

    fn add(&mut self, what: impl std::fmt::Display, place: Result<Place<'a>, Error>) {
        match place {
            Ok(place) => self.places.push(place),
            Err(error) => self.warnings.push(format!("Skipped {what}: {error}.")),
        }
    }
}

impl Place<'_> {
    fn read(
        &mut self,
        name: &str,
        approve: impl FnOnce(u64) -> Result<(), Error>,
    ) -> Result<Option<Vec<u8>>, Error> {
        let bytes = match self {
            Self::Zipped(zipped) => return zipped.read(name, approve),
            Self::Packed(packed) => packed.find(name).map(|entry| {
                approve(entry.size())?;
                packed.read(entry)
            }),
            Self::Folder(loose) => loose.find(name).map(|path| {
                let size = path.metadata().map_err(unreadable)?.len();
                approve(size)?;
                read_span(&path, 0, size)
            }),
        };
        bytes.transpose()
    }
}

fn holds_content(listing: &Listing) -> bool {
    (listing.iter()).any(|(name, _)| is_archive(name) || CONTENT_FOLDERS.contains(&name.as_str()))
}

/// A numbered `.vpk` is only read through its directory. Quake's `.pak` is `pak0.pak` and so on,
/// unlike the browser's in a Source game.
fn is_archive(name: &str) -> bool {
    let is_number = |text: &str| text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit());
    match name.rsplit_once('.') {
        Some((stem, "vpk")) => !stem.rsplit_once('_').is_some_and(|(_, end)| is_number(end)),
        Some((stem, "pak")) => stem.starts_with("pak"),
        Some((_, "wad" | "pk3")) => true,
        _ => false,
    }
}

fn open_archive<'a>(path: &Path) -> Result<Place<'a>, Error> {
    if !path.is_file() {
        return Err(Error::new("there is no such folder or archive"));
    }
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("pk3") || extension.eq_ignore_ascii_case("zip") {
        let file = BufReader::new(File::open(path).map_err(unreadable)?);
        return Zipped::open(Box::new(file)).map(Place::Zipped);
    }
    Packed::open(path).map(Place::Packed)
}

fn unreadable(error: io::Error) -> Error {
    Error::new(format!("cannot read it: {error}"))
}
