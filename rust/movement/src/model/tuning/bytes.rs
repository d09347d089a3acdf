//! A tuning as bytes: a version, then the name and value of each setting that differs from the
//! default, sorted by name. Adding or reordering settings therefore changes no stored tuning.

use super::{SETTINGS, Tuning};
use crate::store::{DecodeError, Reader, Writer};

const VERSION: u8 = 1;

impl Tuning {
    /// Equal tunings give equal bytes, in every release.
    pub fn to_bytes(&self) -> Vec<u8> {
        let default = Self::default();
        let mut changed = Vec::new();
        for setting in SETTINGS {
            let value = (setting.get)(self);
            if value != (setting.get)(&default) {
                let place = changed.partition_point(|(name, _)| *name < setting.name);
                changed.insert(place, (setting.name, value));
            }
        }
        let mut out = vec![VERSION, changed.len() as u8];
        for (name, value) in changed {
            out.push(name.len() as u8);
            out.extend(name.as_bytes());
            // Adding zero turns -0 into 0.
            out.floats(&[value + 0.0]);
        }
        out
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut reader = Reader(bytes);
        reader.version(VERSION)?;
        let mut tuning = Self::default();
        for _ in 0..reader.byte()? {
            let len = reader.byte()?;
            let name = reader.slice(len.into())?;
            let Some(setting) = SETTINGS.iter().find(|known| known.name.as_bytes() == name) else {
                let name = name.escape_ascii();
                return Err(DecodeError::damaged(format!("unknown setting \"{name}\"")));
            };
            let value = reader.f32()?;
            (setting.set)(&mut tuning, value);
            if (setting.get)(&tuning) != value {
                let name = setting.name;
                return Err(DecodeError::damaged(format!(
                    "{name} has no choice {value}"
                )));
            }
        }
        if !reader.0.is_empty() {
            return Err(DecodeError::damaged("bytes follow the last setting"));
        }
        match tuning.validate() {
            Ok(()) => Ok(tuning),
            Err(invalid) => Err(DecodeError::damaged(invalid.to_string())),
        }
    }
}
