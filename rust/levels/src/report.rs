//! What the reader has to say: the error that stops it, and the warnings that do not.

use std::collections::BTreeMap;
use std::fmt;

const MAX_LINE_WARNINGS: usize = 50;
const MAX_NAMES_IN_SUMMARY: usize = 40;
const MAX_EXCERPT_CHARS: usize = 64;

/// Why a level could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Counted from 1. `None` when no one line is at fault.
    pub line: Option<usize>,
    pub cause: String,
}

impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            line: None,
            cause: cause.into(),
        }
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            cause: cause.into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// Text from a level, made fit for a message: short, on one line, and without terminal escapes.
pub fn excerpt(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { '?' } else { c });
    let mut short: String = characters.by_ref().take(MAX_EXCERPT_CHARS).collect();
    if characters.next().is_some() {
        short.push_str("...");
    }
    short
}

/// The sections of the summary, most harmful first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    SolidProp,
    Instance,
    Disabled,
    Mover,
    Trigger,
    Output,
    GuessedWater,
    GuessedAir,
    LeftOut,
    Marker,
}

impl Gap {
    fn heading(self) -> &'static str {
        match self {
            Self::SolidProp => "Solid props are missing, because their models are in other files",
            Self::Instance => "Instances are missing; collapse them in the level editor",
            Self::Mover => "Brush entities that stand still and do nothing",
            Self::Trigger => "Triggers that only report crossings",
            Self::Disabled => "Triggers that are disabled until a script enables them",
            Self::Output => "Outputs that do nothing",
            Self::GuessedWater => "Materials taken for water by their names",
            Self::GuessedAir => "Materials taken for fog or light by their names, and left out",
            Self::LeftOut => "Left out, as the map compiler would",
            Self::Marker => "Entities kept only as markers",
        }
    }
}

/// Collects warnings about single lines, and counts what was not understood.
#[derive(Default)]
pub(crate) struct Report {
    warnings: Vec<String>,
    unlisted: usize,
    gaps: BTreeMap<Gap, BTreeMap<String, usize>>,
}

impl Report {
    pub fn warn(&mut self, line: usize, what: impl fmt::Display) {
        if self.warnings.len() == MAX_LINE_WARNINGS {
            self.unlisted += 1;
            return;
        }
        let warning = format!("line {line}: {what}");
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn count(&mut self, gap: Gap, name: &str) {
        let names = self.gaps.entry(gap).or_default();
        *names.entry(excerpt(name).to_ascii_lowercase()).or_default() += 1;
    }

    /// The summary, if there is anything to sum up, then the warnings about single lines.
    pub fn finish(mut self) -> Vec<String> {
        if self.unlisted > 0 {
            self.warnings
                .push(format!("{} more warnings are not listed", self.unlisted));
        }
        if !self.gaps.is_empty() {
            let sections: Vec<String> = self
                .gaps
                .iter()
                .map(|(gap, names)| format!("{}: {}.", gap.heading(), list(names)))
                .collect();
            self.warnings.insert(0, sections.join("\n"));
        }
        self.warnings
    }
}

fn list(names: &BTreeMap<String, usize>) -> String {
    let listed = names.iter().take(MAX_NAMES_IN_SUMMARY);
    let mut parts: Vec<String> = listed
        .map(|(name, count)| format!("{name} ({count})"))
        .collect();
    if names.len() > parts.len() {
        parts.push(format!("and {} more kinds", names.len() - parts.len()));
    }
    parts.join(", ")
}
