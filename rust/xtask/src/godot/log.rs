//! Godot's exit code says nothing of script errors, so its log is read instead.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::Watched;

/// Runs Godot to its end, handing over each line. It must succeed with no error or warning.
pub fn run_clean(godot: Command, on_line: impl FnMut(&str) -> Result<()>) -> Result<()> {
    finish_clean(Watched::start(godot)?, on_line)
}

/// The same for the rest of a run that has begun.
pub fn finish_clean(godot: Watched, on_line: impl FnMut(&str) -> Result<()>) -> Result<()> {
    finish(godot, None, on_line)
}

/// As [`run_clean`], but warnings about one file are allowed.
pub fn run_warning_of(godot: Command, file: Option<&str>) -> Result<()> {
    finish(Watched::start(godot)?, file, |_| Ok(()))
}

fn finish(
    mut godot: Watched,
    warned_of: Option<&str>,
    mut on_line: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let is_allowed =
        |line: &str| warned_of.is_some_and(|file| line.starts_with(&format!("WARNING: {file}")));
    let mut log = Vec::new();
    while let Some(line) = godot.line().with_context(|| log.join("\n"))? {
        on_line(&line)?;
        // Progress bars start with a bracket.
        if !line.is_empty() && !line.starts_with('[') {
            log.push(line);
        }
    }
    let status = godot.finish(|_| {})?;
    ensure!(
        status.success(),
        "Godot ended with {status}\n{}",
        log.join("\n")
    );
    ensure!(
        log.iter()
            .all(|line| severity(line).is_none() || is_allowed(line)),
        "Godot logged a problem\n{}",
        log.join("\n")
    );
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    Warning,
    Error,
    /// A script error, a panic or a leak, which no test may expect.
    Fault,
}

/// How bad the message is that this line starts, if it starts one.
pub fn severity(line: &str) -> Option<Severity> {
    let label = line.split_once(':').map_or("", |(label, _)| label);
    let severity = match label.trim_start_matches("USER ") {
        "SCRIPT ERROR" | "SHADER ERROR" => Severity::Fault,
        "ERROR" => Severity::Error,
        "WARNING" => Severity::Warning,
        _ => return line.contains("panicked at").then_some(Severity::Fault),
    };
    // Mesa's software renderer has no vertical sync to set.
    if line.contains("Could not set V-Sync mode") {
        return None;
    }
    let fatal = line.contains("[panic") || line.contains("leaked at exit");
    Some(if fatal { Severity::Fault } else { severity })
}
