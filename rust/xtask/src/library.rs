//! Compiling the extension.

use std::env::consts;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::web::toolchain;
use crate::{files, process};

pub const WASM: &str = "surf_godot.wasm";
/// Both of Apple's architectures in one file.
const UNIVERSAL: &str = "universal-apple-darwin";

/// A compiled library, and the name that surf.gdextension gives it under bin/.
#[derive(Clone)]
pub struct Library {
    pub path: PathBuf,
    pub name: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

impl Profile {
    pub fn release_if(release: bool) -> Self {
        if release { Self::Release } else { Self::Debug }
    }
}

/// Who loads a library: the editor binary, which shows F1 help, or an exported game.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Editor,
    Export,
}

/// Builds the library that this machine's editor binary loads.
pub fn editor(profile: Profile) -> Result<Library> {
    process::run(cargo_build().args((profile == Profile::Release).then_some("--release")))?;
    last_editor(profile)
}

/// What `editor` last built.
pub fn last_editor(profile: Profile) -> Result<Library> {
    let folder = if profile == Profile::Release {
        "release"
    } else {
        "debug"
    };
    let library = describe(files::target().join(folder), &host()?, Role::Editor)?;
    ensure!(
        library.path.is_file(),
        "{} has not been built",
        library.path.display()
    );
    Ok(library)
}

/// Builds the library for games exported to this machine's platform.
pub fn export() -> Result<Library> {
    // Naming the target gives it a folder apart from the editor's, so neither rebuilds the other.
    release(&host()?, Role::Export)
}

/// Builds both of this machine's libraries, optimised.
pub fn host_pair() -> Result<Vec<Library>> {
    Ok(vec![editor(Profile::Release)?, export()?])
}

/// Builds what a Rust target, `universal-apple-darwin` or `web` needs.
pub fn for_target(target: &str) -> Result<Vec<Library>> {
    let roles = [Role::Editor, Role::Export].into_iter();
    match target {
        "web" => Ok(vec![web()?]),
        UNIVERSAL => roles.map(universal).collect(),
        _ => roles.map(|role| release(target, role)).collect(),
    }
}

pub fn web() -> Result<Library> {
    let mut cargo = cargo_build();
    toolchain::configure(&mut cargo)?;
    process::run(cargo.args([
        "--profile",
        "web",
        "--no-default-features",
        "--features",
        "web",
    ]))?;
    Ok(Library {
        path: files::target()
            .join(toolchain::TARGET)
            .join("web")
            .join(WASM),
        name: WASM.to_owned(),
    })
}

fn cargo_build() -> Command {
    let mut cargo = process::cargo();
    cargo.args(["build", "--package", "surf-godot"]);
    cargo
}

fn release(target: &str, role: Role) -> Result<Library> {
    let library = describe(files::target().join(target).join("release"), target, role)?;
    let mut cargo = cargo_build();
    cargo.args(["--release", "--target", target]);
    process::run(cargo.args((role == Role::Export).then_some("--no-default-features")))?;
    // Cargo gives both roles one file name.
    let kept = library.path.with_file_name(&library.name);
    files::copy(&library.path, &kept)?;
    Ok(Library {
        path: kept,
        ..library
    })
}

fn universal(role: Role) -> Result<Library> {
    let (intel, arm) = (
        release("x86_64-apple-darwin", role)?,
        release("aarch64-apple-darwin", role)?,
    );
    let path = files::target().join(&arm.name);
    process::run(
        Command::new("lipo")
            .arg("-create")
            .args([&intel.path, &arm.path])
            .arg("-output")
            .arg(&path),
    )?;
    Ok(Library { path, ..arm })
}

fn host() -> Result<String> {
    process::output(Command::new("rustc").args(["--print", "host-tuple"]))
}

fn describe(folder: PathBuf, target: &str, role: Role) -> Result<Library> {
    let role = if role == Role::Editor {
        "editor"
    } else {
        "release"
    };
    let (built, name) = match target.split('-').collect::<Vec<_>>()[..] {
        [_, "apple", "darwin"] => ("libsurf_godot.dylib", format!("libsurf.macos.{role}.dylib")),
        [arch @ ("x86_64" | "aarch64"), _, "windows", _] => (
            "surf_godot.dll",
            format!("surf.windows.{role}.{}.dll", godot_arch(arch)),
        ),
        [arch @ ("x86_64" | "aarch64"), _, "linux", _] => (
            "libsurf_godot.so",
            format!("libsurf.linux.{role}.{}.so", godot_arch(arch)),
        ),
        _ => bail!("surf.gdextension lists no library for {target}"),
    };
    Ok(Library {
        path: folder.join(built),
        name,
    })
}

fn godot_arch(rust_arch: &str) -> &str {
    if rust_arch == "aarch64" {
        "arm64"
    } else {
        rust_arch
    }
}

/// Godot's name for this machine's architecture.
pub fn host_arch() -> &'static str {
    godot_arch(consts::ARCH)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_names_are_those_in_the_gdextension_file() {
        let mut names = BTreeSet::from([WASM.to_owned()]);
        for system in [
            "unknown-linux-gnu",
            "pc-windows-msvc",
            "pc-windows-gnu",
            "apple-darwin",
        ] {
            for arch in ["x86_64", "aarch64"] {
                let name = |role| {
                    describe(PathBuf::new(), &format!("{arch}-{system}"), role)
                        .unwrap()
                        .name
                };
                names.extend([Role::Editor, Role::Export].map(name));
            }
        }
        let file = files::read_text(&files::root().join("addons/surf/surf.gdextension")).unwrap();
        let listed = file
            .split('"')
            .filter_map(|value| value.strip_prefix("bin/"));
        assert_eq!(names, listed.map(str::to_owned).collect());
    }
}
