//! Loose files. A name from a level is only ever compared with what a folder lists, never joined
//! into a path, so it cannot lead anywhere else.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::support::text_of;

/// Entries by their lower-case names.
pub(super) type Listing = BTreeMap<String, PathBuf>;

pub(super) struct Folder {
    root: PathBuf,
    listings: HashMap<PathBuf, Listing>,
}

impl Folder {
    pub fn open(root: &Path) -> io::Result<Self> {
        Ok(Self {
            root: root.canonicalize()?,
            listings: HashMap::new(),
        })
    }

    /// `None` for anything but a plain file, and for a link that leads out of the folder.
    pub fn find(&mut self, name: &str) -> Option<PathBuf> {
        let path = self.locate(name)?.canonicalize().ok()?;
        (path.starts_with(&self.root) && path.is_file()).then_some(path)
    }

    pub fn list(&mut self, folder: &str) -> Vec<String> {
        let names = self.locate(folder).map(|path| list(&path).into_keys());
        let names = names.into_iter().flatten();
        names.map(|name| format!("{folder}/{name}")).collect()
    }

    fn locate(&mut self, name: &str) -> Option<PathBuf> {
        name.split('/').try_fold(self.root.clone(), |path, part| {
            let listing = (self.listings.entry(path)).or_insert_with_key(|path| list(path));
            listing.get(part).cloned()
        })
    }
}

/// Empty for anything but a folder that can be read.
pub(super) fn list(path: &Path) -> Listing {
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries
        .map(|entry| {
            (
                text_of(entry.file_name().as_encoded_bytes()).to_lowercase(),
                entry.path(),
            )
        })
        .collect()
}
