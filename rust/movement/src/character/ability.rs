//! A form in which hooks can save several abilities.

use crate::DecodeError;
use crate::store::{Reader, Writer};

/// One ability's named values, for [`Hooks::save`](super::Hooks::save).
#[derive(Clone, Debug, PartialEq)]
pub struct SavedAbility {
    identity: String,
    is_enabled: bool,
    values: Vec<(String, Vec<u8>)>,
}

impl SavedAbility {
    pub fn new(identity: &str, is_enabled: bool) -> Self {
        Self {
            identity: identity.into(),
            is_enabled,
            values: Vec::new(),
        }
    }

    pub fn add(&mut self, name: String, value: Vec<u8>) {
        self.values.push((name, value));
    }

    pub fn identity(&self) -> &str {
        &self.identity
    }

    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    pub fn get(&self, name: &str) -> Option<&[u8]> {
        let found = self.values.iter().find(|(known, _)| known == name);
        found.map(|(_, value)| value.as_slice())
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.counted(&self.identity);
        out.push(self.is_enabled.into());
        out.count(self.values.len());
        for (name, value) in &self.values {
            out.counted(name);
            out.counted(value);
        }
    }

    /// Reads as many as were written one after another.
    pub fn read_all(bytes: &[u8]) -> Result<Vec<Self>, DecodeError> {
        let (mut reader, mut all) = (Reader(bytes), Vec::new());
        while !reader.0.is_empty() {
            let mut ability = Self::new(&reader.text()?, reader.byte()? != 0);
            for _ in 0..reader.count()? {
                ability.add(reader.text()?, reader.counted()?.to_vec());
            }
            all.push(ability);
        }
        Ok(all)
    }
}
