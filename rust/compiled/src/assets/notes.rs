//! What to tell the user about assets that are missing or bad.

use std::collections::BTreeSet;

use surf_levels::excerpt;

use crate::support::Error;

const MAX_FAULTS: usize = 20;
const MAX_MISSING_NAMES: usize = 10;

#[derive(Default)]
pub(super) struct Notes {
    pub missing: Names,
    faults: Vec<String>,
    unlisted: usize,
}

impl Notes {
    /// Turns a failure into a warning that names the file.
    pub fn check<T>(&mut self, path: &str, result: Result<T, Error>) -> Option<T> {
        match &result {
            Ok(_) => {}
            Err(_) if self.faults.len() == MAX_FAULTS => self.unlisted += 1,
            Err(error) => self
                .faults
                .push(format!("Skipped {}: {error}.", excerpt(path))),
        }
        result.ok()
    }

    pub fn finish(mut self) -> Vec<String> {
        if self.unlisted > 0 {
            self.faults
                .push(format!("Skipped {} more files.", self.unlisted));
        }
        let heading = "Textures that are neither in the map nor in `game_folders`";
        let missing = self.missing.sentence(heading, MAX_MISSING_NAMES);
        missing.into_iter().chain(self.faults).collect()
    }
}

/// Names from a map, for one warning.
#[derive(Default)]
pub(crate) struct Names(BTreeSet<String>);

impl Names {
    pub fn add(&mut self, name: &str) {
        self.0.insert(excerpt(name));
    }

    /// `None` if there are no names.
    pub fn sentence(self, heading: &str, most: usize) -> Option<String> {
        let unlisted = self.0.len().saturating_sub(most);
        let more = (unlisted > 0).then(|| format!("and {unlisted} more"));
        let names: Vec<String> = self.0.into_iter().take(most).chain(more).collect();
        (!names.is_empty()).then(|| format!("{heading}: {}.", names.join(", ")))
    }
}
