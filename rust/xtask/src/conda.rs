//! Build tools from conda-forge.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::{cache, process};

pub fn is_available() -> bool {
    which::which("micromamba").is_ok()
}

/// The folder in the cache that holds `package`, which is fetched the first time.
pub fn install(package: &str, version: &str, options: &[&str]) -> Result<PathBuf> {
    let folder = cache::ensure(&format!("{package}-{version}"), |folder| {
        eprintln!("Installing {package} {version} into {}", folder.display());
        let mut micromamba = Command::new("micromamba");
        micromamba.args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel",
            "conda-forge",
        ]);
        process::run(
            micromamba
                .args(options)
                .arg("--prefix")
                .arg(folder.join("env"))
                .arg(format!("{package}={version}")),
        )
    })?;
    Ok(folder.join("env"))
}
