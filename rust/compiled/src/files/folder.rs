//! Loose files. A name from a level is only ever compared with what a folder lists, never joined
//! into a path, so it cannot lead anywhere else.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::support::text_of;

/// Entries by their lower-case names, which several may share.
pub(super) type Listing = BTreeSet<(String, PathBuf)>;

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
        self.locate(name).into_iter().find(|path| path.is_file())
    }

    pub fn list(&mut self, folder: &str) -> Vec<String> {
        let entries = self.locate(folder).into_iter().flat_map(|path| list(&path));
        entries
            .map(|(name, _)| format!("{folder}/{name}"))
            .collect()
    }

    /// Where a path really is, unless a link takes it out of the folder.
    pub fn resolve(&self, path: &Path) -> Option<PathBuf> {
        (path.canonicalize().ok()).filter(|path| path.starts_with(&self.root))
    }

    /// Everything of that name: on Linux, `Materials` can stand beside `materials`.
    fn locate(&mut self, name: &str) -> BTreeSet<PathBuf> {
        let mut found = BTreeSet::from([self.root.clone()]);
        for part in name.split('/') {
            let mut inner = Vec::new();
            for path in found {
                let listing = (self.listings.entry(path)).or_insert_with_key(|path| list(path));
                let from_here = listing.range((part.to_owned(), PathBuf::new())..);
                let namesakes = from_here.take_while(|(name, _)| name == part);
                inner.extend(namesakes.map(|(_, path)| path.clone()));
            }
            found = inner.iter().filter_map(|path| self.resolve(path)).collect();
        }
        found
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
