//! Finding a Godot editor.

pub mod log;

use std::path::PathBuf;

use anyhow::Result;

use crate::files;

pub fn find() -> Result<PathBuf> {
    match files::env_path("GODOT4_BIN") {
        Some(path) => Ok(path),
        None => Ok(files::cache()?.with_file_name("godot4-debian/usr/bin/godot")),
    }
}
