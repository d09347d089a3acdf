//! Turns the log of one suite's run into verdicts. tests/support/suite.gd writes the `@@` lines.

use std::cmp::Reverse;
use std::mem;

use crate::godot::log::{self, Severity};

#[derive(Default)]
pub struct Verdict {
    pub name: String,
    /// Why it failed; empty if it passed.
    pub problems: Vec<String>,
    /// A benchmark's figures.
    pub reports: Vec<String>,
    pub log: Vec<String>,
}

#[derive(Default)]
struct Section {
    verdict: Verdict,
    expected: Vec<(Severity, String)>,
    logged: Vec<(Severity, String)>,
    /// The last message goes on until the line that says where it came from.
    in_message: bool,
}

impl Section {
    fn log(&mut self, line: &str) {
        self.verdict.log.push(line.to_owned());
        if let Some(severity) = log::severity(line) {
            self.logged.push((severity, line.to_owned()));
            self.in_message = true;
        } else if line.trim_start().starts_with("at: ") {
            self.in_message = false;
        } else if let Some((_, message)) = self.logged.last_mut().filter(|_| self.in_message) {
            *message += &format!("\n{line}");
        }
    }

    fn judge(mut self) -> Verdict {
        // Longest first, so that a vague expectation does not take a precise one's message.
        self.expected.sort_by_key(|(_, text)| Reverse(text.len()));
        for (severity, text) in &self.expected {
            let found = self
                .logged
                .iter()
                .position(|(kind, message)| kind == severity && message.contains(text));
            match found {
                Some(index) => drop(self.logged.remove(index)),
                None => self
                    .verdict
                    .problems
                    .push(format!("expected, but not logged: {severity:?} \"{text}\"")),
            }
        }
        let unexpected = self
            .logged
            .iter()
            .map(|(_, message)| format!("unexpected {message}"));
        self.verdict.problems.extend(unexpected);
        self.verdict
    }
}

#[derive(Default)]
pub struct Transcript {
    verdicts: Vec<Verdict>,
    test: Option<Section>,
    /// What happens while loading the suite, between its tests and at exit.
    outside: Section,
    done: bool,
}

impl Transcript {
    pub fn read(&mut self, line: &str) {
        let section = self.test.as_mut().unwrap_or(&mut self.outside);
        let Some(event) = line.strip_prefix("@@") else {
            return section.log(line);
        };
        let (event, text) = event.split_once(' ').unwrap_or((event, ""));
        let text = text.to_owned();
        match event {
            "begin" => self.test.insert(Section::default()).verdict.name = text,
            "end" => self.verdicts.extend(self.test.take().map(Section::judge)),
            "done" => self.done = true,
            "fail" => section.verdict.problems.push(text),
            "report" => section.verdict.reports.push(text),
            "expect_error" => section.expected.push((Severity::Error, text)),
            "expect_warning" => section.expected.push((Severity::Warning, text)),
            _ => section.log(line),
        }
    }

    /// `mishap` says how Godot ended, if it ended badly.
    pub fn finish(mut self, mishap: Option<String>) -> Vec<Verdict> {
        let mishap =
            mishap.or((!self.done).then(|| "Godot quit before the suite's end".to_owned()));
        self.test
            .as_mut()
            .unwrap_or(&mut self.outside)
            .verdict
            .problems
            .extend(mishap);
        self.verdicts.extend(self.test.take().map(Section::judge));
        self.outside.verdict.name = "(outside its tests)".to_owned();
        let outside = mem::take(&mut self.outside).judge();
        if !outside.problems.is_empty() {
            self.verdicts.push(outside);
        }
        self.verdicts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of what failed, in a suite whose one test logs `body`.
    fn failures(body: &str, at_exit: &str) -> Vec<String> {
        let mut transcript = Transcript::default();
        let log = format!("@@begin test_a\n{body}\n@@end\n@@done\n{at_exit}");
        log.lines().for_each(|line| transcript.read(line));
        let verdicts = transcript.finish(None).into_iter();
        verdicts
            .filter(|verdict| !verdict.problems.is_empty())
            .map(|verdict| verdict.name)
            .collect()
    }

    #[test]
    fn expected_messages_pass() {
        for body in [
            "just a print",
            "@@expect_error NaN\nERROR: yaw is NaN\n   at: step",
            "WARNING: first line\nsecond line\n   at: load\n@@expect_warning second",
            "@@expect_error NaN\n@@expect_error yaw is NaN\nERROR: yaw is NaN\nERROR: pitch is NaN",
        ] {
            assert!(failures(body, "").is_empty(), "{body}");
        }
    }

    #[test]
    fn anything_else_fails_the_test() {
        for body in [
            "@@fail too slow",
            "ERROR: oops",
            "WARNING: hmm",
            "@@expect_error NaN",
            "@@expect_error NaN\nWARNING: NaN",
            "@@expect_error NaN\nERROR: NaN\nERROR: NaN",
            "@@expect_error NaN\nERROR: other\n   at: step\nNaN",
            "@@expect_error null\nSCRIPT ERROR: null instance",
            "@@expect_error index\nERROR: [panic src/lib.rs:1] index out of bounds",
        ] {
            assert_eq!(failures(body, ""), ["test_a"], "{body}");
        }
    }

    #[test]
    fn a_leak_fails_the_suite() {
        assert_eq!(
            failures("", "WARNING: ObjectDB instances leaked at exit"),
            ["(outside its tests)"]
        );
    }

    #[test]
    fn quitting_early_fails_the_running_test() {
        let mut transcript = Transcript::default();
        transcript.read("@@begin test_a");
        assert_eq!(
            transcript.finish(None)[0].problems,
            ["Godot quit before the suite's end"]
        );
    }
}
