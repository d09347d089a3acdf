//! Tools installed for one user and shared by every checkout.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

/// Written last, so that an interrupted install starts again.
const COMPLETE: &str = ".complete";

/// The folder for the tool `name`, which `install` fills the first time.
pub fn ensure(name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    ensure_in(&folder()?, name, install)
}

fn folder() -> Result<PathBuf> {
    let in_home = if cfg!(target_os = "macos") {
        "Library/Caches"
    } else {
        ".cache"
    };
    files::env_path("XDG_CACHE_HOME")
        .or_else(|| files::env_path("LOCALAPPDATA"))
        .or_else(|| std::env::home_dir().map(|home| home.join(in_home)))
        .map(|cache| cache.join("godot-surf"))
        .context("there is no home folder for the cache; set XDG_CACHE_HOME")
}

fn ensure_in(
    cache: &Path,
    name: &str,
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let tool = cache.join(name);
    let lock = fs::create_dir_all(cache)
        .and_then(|()| File::create(cache.join(format!("{name}.lock"))))
        .with_context(|| format!("cannot write in {}", cache.display()))?;
    lock.lock()?;
    if !tool.join(COMPLETE).exists() {
        files::clear(&tool)?;
        install(&tool)?;
        files::write(&tool.join(COMPLETE), "")?;
    }
    Ok(tool)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_install_starts_again_and_a_finished_one_is_kept() {
        let cache = files::scratch().unwrap();
        let interrupted = ensure_in(cache.path(), "tool", |tool| {
            files::write(&tool.join("half"), "")?;
            anyhow::bail!("cut off")
        });
        assert!(interrupted.is_err());
        let tool = ensure_in(cache.path(), "tool", |tool| {
            files::write(&tool.join("whole"), "")
        })
        .unwrap();
        assert!(!tool.join("half").exists());
        ensure_in(cache.path(), "tool", |_| panic!("installed twice")).unwrap();
        assert!(tool.join("whole").exists());
    }
}
