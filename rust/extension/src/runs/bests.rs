//! The best of something for each key, in memory and under `user://`.

use std::collections::BTreeMap;

use godot::prelude::*;
use surf_movement::runs::Stored;

use super::files::{self, Failure};

/// Names one course, track, tuning and tick rate.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct BestKey {
    pub name: String,
    /// Whether it is kept in a file as well as in memory.
    pub saved: bool,
}

impl BestKey {
    fn path<T: Stored>(&self) -> Option<GString> {
        let path = format!("user://surf/best/{}.{}", self.name, T::KIND.extension());
        self.saved.then(|| GString::from(&path))
    }

    fn load<T: Stored>(&self) -> Result<Option<T>, Failure> {
        (self.path::<T>()).map_or(Ok(None), |path| files::load_if_present(&path))
    }

    pub fn delete<T: Stored>(&self) {
        if let Some(Err(failure)) = self.path::<T>().map(|path| files::delete(&path)) {
            failure.log();
        }
    }
}

/// Remembers misses too, so that a bad file is reported once however often a HUD asks.
pub struct Bests<T>(BTreeMap<BestKey, Option<T>>);

impl<T> Default for Bests<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Stored> Bests<T> {
    pub fn get(&mut self, key: &BestKey) -> Option<&T> {
        let load = || key.load().inspect_err(Failure::log).unwrap_or(None);
        self.0.entry(key.clone()).or_insert_with(load).as_ref()
    }

    /// What the file holds now, which another node or another copy of the game may have written.
    pub fn reread(key: &BestKey) -> Option<T> {
        key.load().unwrap_or(None)
    }

    pub fn remember(&mut self, key: &BestKey, best: T) {
        self.0.insert(key.clone(), Some(best));
    }

    pub fn forget(&mut self, key: &BestKey) {
        self.0.remove(key);
        key.delete::<T>();
    }

    /// Writes the file if the key has one, and says whether it did.
    pub fn save(key: &BestKey, best: &T) -> bool {
        let save = |path| files::save(&path, best).inspect_err(Failure::log).is_ok();
        key.path::<T>().is_some_and(save)
    }
}
