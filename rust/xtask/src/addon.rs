//! The folder that users copy: addons/surf.

use std::path::Path;

use anyhow::Result;
use pico_args::Arguments;

use crate::files;
use crate::library::{self, Library, Profile};

/// Where the addon is, in the checkout and in every project.
pub const FOLDER: &str = "addons/surf";

pub fn build(mut args: Arguments) -> Result<()> {
    let profile = if args.contains("--release") {
        Profile::Release
    } else {
        Profile::Debug
    };
    crate::no_operand(args)?;
    let libraries = [library::editor(profile)?];
    copy_into(files::root(), &libraries)?;
    copy_into(&files::root().join("godot_project"), &libraries)
}

/// Puts the addon, with these libraries, in a project.
pub fn copy_into(project: &Path, libraries: &[Library]) -> Result<()> {
    let folder = project.join(FOLDER);
    for library in libraries {
        files::copy(&library.path, &folder.join("bin").join(&library.name))?;
    }
    files::copy_tree(&files::root().join(FOLDER), &folder, &["bin"])
}
