//! Which runs are compared with each other.

use super::setup::Setup;
use crate::Tuning;

/// What two runs must share for their times to be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// A checksum of the tuning.
    pub tuning: u32,
    pub tick_length: f64,
}

impl Conditions {
    /// A preset, edited or not, keeps the checksum that it had before its rules were corrected.
    pub fn new(tuning: &Tuning, tick_length: f64) -> Self {
        let tuning = crc32fast::hash(&tuning.as_first_released().to_bytes());
        Self {
            tuning,
            tick_length,
        }
    }

    /// An empty setup changes nothing, so a body with none keeps its released key.
    pub fn with(mut self, setup: &Setup) -> Self {
        if !setup.is_empty() {
            let mut bytes = self.tuning.to_le_bytes().to_vec();
            setup.write(&mut bytes);
            self.tuning = crc32fast::hash(&bytes);
        }
        self
    }
}

/// The file name of a best time. Names are hashed, so they can never act as a path.
pub fn best_key(course: &str, track: &str, conditions: Conditions) -> String {
    let [course, track] = [course, track].map(|name| crc32fast::hash(name.as_bytes()));
    let microseconds = (conditions.tick_length * 1e6).round() as u32;
    format!(
        "{course:08x}-{track:08x}-{:08x}-{microseconds}",
        conditions.tuning
    )
}
