//! Warnings: what the reader skipped or did not understand.

use std::collections::BTreeMap;
use std::fmt;

use crate::text::excerpt;

const MAX_LINE_WARNINGS: usize = 50;
const MAX_NAMES_IN_SUMMARY: usize = 40;

/// The sections of the summary, most harmful first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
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
pub struct Report {
    warnings: Vec<String>,
    unlisted: usize,
    /// Whether the numbers in warnings count entities, because the file has no lines to look at.
    is_binary: bool,
    gaps: BTreeMap<Gap, BTreeMap<String, usize>>,
}

impl Report {
    pub fn of_binary_file() -> Self {
        Self {
            is_binary: true,
            ..Self::default()
        }
    }

    /// For a gap that has been filled.
    pub fn forget(&mut self, gap: Gap) {
        self.gaps.remove(&gap);
    }

    pub fn warn(&mut self, line: usize, what: impl fmt::Display) {
        if self.warnings.len() == MAX_LINE_WARNINGS {
            self.unlisted += 1;
            return;
        }
        let place = if self.is_binary { "entity" } else { "line" };
        let warning = format!("{place} {line}: {what}");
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
