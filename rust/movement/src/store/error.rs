//! Why bytes were refused.

use std::fmt;

/// Why stored bytes were refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DecodeError {
    CutShort,
    /// Written by a later release, in this format version.
    NewerVersion(u8),
    /// Says what is wrong.
    Damaged(String),
    /// A state holds a section that a later release added.
    UnknownSection(u8),
    /// A sound state that belongs to other hooks. Says how they differ.
    Mismatch(String),
}

impl DecodeError {
    pub(crate) fn damaged(what: impl Into<String>) -> Self {
        Self::Damaged(what.into())
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutShort => f.write_str("the data is cut short"),
            Self::NewerVersion(version) => {
                write!(f, "format version {version} is from a newer release")
            }
            Self::UnknownSection(tag) => write!(f, "its section {tag} is from a newer release"),
            Self::Mismatch(how) => f.write_str(how),
            Self::Damaged(what) => write!(f, "the data is damaged: {what}"),
        }
    }
}

impl std::error::Error for DecodeError {}

/// What a reader found wrong. States and files each word it in their own error.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    CutShort,
    Damaged(&'static str),
}

impl From<Flaw> for DecodeError {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::CutShort => Self::CutShort,
            Flaw::Damaged(how) => Self::damaged(how),
        }
    }
}

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), Flaw> {
    holds.then_some(()).ok_or(Flaw::Damaged(otherwise))
}
