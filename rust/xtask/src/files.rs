//! Where things are, and how they are copied.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// The root of the checkout.
pub fn root() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.ancestors().nth(2).unwrap_or(manifest)
}

pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Where packages and exports go.
pub fn dist() -> PathBuf {
    root().join("dist")
}

pub fn sample() -> PathBuf {
    root().join("godot_project")
}

pub fn env_path(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .and_then(|value| std::path::absolute(value).ok())
}

/// A folder outside the checkout that is removed when dropped.
pub fn scratch() -> Result<TempDir> {
    TempDir::with_prefix("surf-").context("cannot make a temporary folder")
}

/// The files under `folder`, relative to it and sorted, without those under a path in `except`.
pub fn list(folder: &Path, except: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut pending = vec![PathBuf::new()];
    while let Some(parent) = pending.pop() {
        let path = folder.join(&parent);
        for entry in
            fs::read_dir(&path).with_context(|| format!("cannot list {}", path.display()))?
        {
            let entry = entry?;
            let relative = parent.join(entry.file_name());
            if except.iter().any(|skipped| relative == Path::new(skipped)) {
                continue;
            }
            if entry.file_type()?.is_dir() {
                &mut pending
            } else {
                &mut files
            }
            .push(relative);
        }
    }
    files.sort();
    Ok(files)
}

/// A relative path as Godot and zip files spell it.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces a file by renaming, so a running editor keeps the library that it has mapped. A file
/// that already has these contents is left alone, so the editor does not reload it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    // Godot's file system ignores names that start with a dot.
    let draft = path.with_file_name(format!(".draft-{}", std::process::id()));
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&draft, contents))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, read(from)?)
}

pub fn copy_tree(from: &Path, to: &Path, except: &[&str]) -> Result<()> {
    list(from, except)?
        .iter()
        .try_for_each(|file| copy(&from.join(file), &to.join(file)))
}

/// Leaves an empty folder at `path`.
pub fn clear(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_dir_all(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}
