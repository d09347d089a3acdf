//! Runs a script from tests/exports/browser, which drives a browser in a real window.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::display::Display;
use crate::files;
use crate::process::{self, Watched};

pub struct Browser {
    program: PathBuf,
    /// A copy of the scripts, with their packages.
    scripts: TempDir,
}

impl Browser {
    pub fn chromium() -> Result<Self> {
        let names = ["chromium", "chromium-browser", "google-chrome"];
        Self::install(&names, "CHROMIUM_BIN")
    }

    pub fn firefox() -> Result<Self> {
        Self::install(&["firefox", "firefox-esr"], "FIREFOX_BIN")
    }

    fn install(names: &[&str], variable: &str) -> Result<Self> {
        let program = files::env_path(variable)
            .or_else(|| names.iter().find_map(|name| which::which(name).ok()))
            .with_context(|| format!("{} must be on PATH, or named in {variable}", names[0]))?;
        let npm = which::which("npm").context("Node.js and npm must be installed")?;
        let scripts = files::scratch()?;
        files::copy_tree(
            &super::scripts().join("browser"),
            scripts.path(),
            &["node_modules"],
        )?;
        process::output(
            Command::new(npm)
                .args(["ci", "--no-audit", "--no-fund"])
                .current_dir(scripts.path()),
        )?;
        Ok(Self { program, scripts })
    }

    pub fn run(&self, script: &str, url: &str, on_line: impl FnMut(&str)) -> Result<()> {
        self.run_with(script, url, &[], on_line)
    }

    /// The same, with more arguments for the script.
    pub fn run_with(
        &self,
        script: &str,
        url: &str,
        arguments: &[&str],
        on_line: impl FnMut(&str),
    ) -> Result<()> {
        let display = Display::start()?;
        let mut node = Command::new("node");
        node.arg(self.scripts.path().join(script))
            .arg(&self.program)
            .arg(url)
            .arg(super::screenshots())
            .args(arguments);
        display.host(&mut node)?;
        let status = Watched::start(node)?.finish(on_line)?;
        ensure!(status.success(), "{script} ended with {status}");
        Ok(())
    }
}
