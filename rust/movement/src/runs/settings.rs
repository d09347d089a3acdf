//! A game's saved options: named plain values, which cannot describe an object.

use std::collections::BTreeMap;

use super::{FileKind, LoadError, Stored};
use crate::store::Writer;

const BOOL: u8 = 0;
const INT: u8 = 1;
const FLOAT: u8 = 2;
const TEXT: u8 = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Bool(bool),
    Int(i64),
    /// Always finite.
    Float(f64),
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(pub BTreeMap<String, Setting>);

impl Stored for Settings {
    const KIND: FileKind = FileKind::Settings;

    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.count(self.0.len());
        for (key, value) in &self.0 {
            out.counted(key);
            match value {
                Setting::Bool(on) => out.raw([BOOL, u8::from(*on)]),
                Setting::Int(number) => {
                    out.raw([INT]);
                    out.varint(*number);
                }
                Setting::Float(number) => {
                    out.raw([FLOAT]);
                    out.raw(number.to_le_bytes());
                }
                Setting::Text(text) => {
                    out.raw([TEXT]);
                    out.counted(text);
                }
            }
        }
        Self::KIND.seal(1, &out)
    }

    fn from_bytes(file: &[u8]) -> Result<Self, LoadError> {
        let (_, mut input) = Self::KIND.open(file)?;
        let mut values = BTreeMap::new();
        for _ in 0..input.count()? {
            let key = input.text()?;
            let value = match input.byte()? {
                BOOL => Setting::Bool(input.byte()? != 0),
                INT => Setting::Int(input.varint()?),
                FLOAT => Setting::Float(input.f64()?),
                TEXT => Setting::Text(input.text()?),
                _ => return Err(LoadError::Damaged("a value has an unknown type")),
            };
            values.insert(key, value);
        }
        input.finish()?;
        Ok(Self(values))
    }
}
