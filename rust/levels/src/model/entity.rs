//! An entity as a file gives it: keys and values, borrowing the file's text.

use crate::text::number;

#[derive(Default)]
pub struct Entity<'a> {
    pub line: usize,
    pub keys: Vec<(&'a str, &'a str)>,
    /// Source's connections: the event, and the text that says what it does.
    pub outputs: Vec<(&'a str, &'a str)>,
}

impl<'a> Entity<'a> {
    /// The key's value, unless blank. Keys ignore case, and the last of a repeated key wins.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        let (_, value) = self
            .keys
            .iter()
            .rfind(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// In lower case.
    pub fn class(&self) -> String {
        self.get("classname")
            .unwrap_or_default()
            .to_ascii_lowercase()
    }

    /// Anything but a number other than zero is off: real files hold whole sentences here.
    pub fn is_on(&self, key: &str) -> bool {
        self.get(key)
            .and_then(number)
            .is_some_and(|value| value != 0.0)
    }

    pub fn has_flag(&self, flags: u32) -> bool {
        let set = self.get("spawnflags").and_then(number).unwrap_or(0.0);
        set as u32 & flags != 0
    }
}
