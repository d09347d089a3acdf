//! Compiling the extension.

use std::env::consts;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{files, process};

/// A compiled library, and the name that surf.gdextension gives it under bin/.
pub struct Library {
    pub path: PathBuf,
    pub name: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

/// Builds the library that the editor binary loads.
pub fn editor(profile: Profile) -> Result<Library> {
    let mut cargo = process::cargo();
    cargo.args(["build", "--package", "surf-godot"]);
    if profile == Profile::Release {
        cargo.arg("--release");
    }
    process::run(&mut cargo)?;
    last_editor(profile)
}

/// What `editor` last built.
pub fn last_editor(profile: Profile) -> Result<Library> {
    let folder = if profile == Profile::Release {
        "release"
    } else {
        "debug"
    };
    let path = files::target().join(folder).join(format!(
        "{}surf_godot{}",
        consts::DLL_PREFIX,
        consts::DLL_SUFFIX
    ));
    ensure!(path.is_file(), "{} has not been built", path.display());
    let arch = if consts::ARCH == "aarch64" {
        "arm64"
    } else {
        consts::ARCH
    };
    let name = match consts::OS {
        "windows" => format!("surf.windows.editor.{arch}.dll"),
        "macos" => "libsurf.macos.editor.dylib".to_owned(),
        _ => format!("libsurf.linux.editor.{arch}.so"),
    };
    Ok(Library { path, name })
}
