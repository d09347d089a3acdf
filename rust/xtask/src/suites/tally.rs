//! Counts results, for the last line of a run.

use std::fmt;

use anyhow::Result;

/// The error of a run whose failures have been printed already.
#[derive(Debug)]
pub struct Failed;

impl fmt::Display for Failed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("tests failed")
    }
}

impl std::error::Error for Failed {}

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: Vec<String>,
    /// What was left out, and why.
    pub not_run: Vec<String>,
}

impl Tally {
    pub fn record(&mut self, name: &str, result: Result<()>) {
        match result {
            Ok(()) => {
                println!("ok    {name}");
                self.passed += 1;
            }
            Err(error) => {
                println!(
                    "FAIL  {name}\n      {}",
                    format!("{error:#}").replace('\n', "\n      ")
                );
                self.failed.push(name.to_owned());
            }
        }
    }

    pub fn finish(mut self) -> Result<()> {
        if self.passed == 0 && self.failed.is_empty() {
            self.failed
                .push("nothing ran; does the filter match?".to_owned());
        }
        println!();
        self.not_run
            .iter()
            .for_each(|what| println!("not run: {what}"));
        self.failed
            .iter()
            .for_each(|name| println!("failed: {name}"));
        println!("{} passed, {} failed", self.passed, self.failed.len());
        if self.failed.is_empty() {
            Ok(())
        } else {
            Err(Failed.into())
        }
    }
}
