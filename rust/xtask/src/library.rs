//! Compiling the extension.

use std::env::consts;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::web::toolchain;
use crate::{files, glibc, process};

pub const WASM: &str = "surf_godot.wasm";
/// Both of Apple's architectures in one file.
const UNIVERSAL: &str = "universal-apple-darwin";
const ANDROID: &str = "aarch64-linux-android";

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

/// Who loads a library. The editor has a name of its own, so that no debug build is exported.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Editor,
    Export,
}

/// Builds the library that this machine's editor binary loads.
pub fn editor(profile: Profile) -> Result<Library> {
    match profile {
        Profile::Debug => process::run(&mut cargo_build())?,
        Profile::Release => drop(optimised(&host()?)?),
    }
    last_editor(profile)
}

/// What `editor` last built.
pub fn last_editor(profile: Profile) -> Result<Library> {
    let folder = if profile == Profile::Release {
        "release"
    } else {
        "debug"
    };
    let host = host()?;
    let path = files::target().join(folder).join(built_name(&host));
    ensure!(path.is_file(), "{} has not been built", path.display());
    let name = shipped_name(&host, Role::Editor)?;
    Ok(Library { path, name })
}

/// Builds the library for games exported to this machine's platform.
pub fn export() -> Result<Library> {
    let host = host()?;
    Ok(Library {
        name: shipped_name(&host, Role::Export)?,
        path: optimised(&host)?,
    })
}

/// Builds this machine's optimised library, under the editor's name and the exported games'.
pub fn host_pair() -> Result<Vec<Library>> {
    for_target(&host()?)
}

/// Builds what a Rust target, `universal-apple-darwin` or `web` needs.
pub fn for_target(target: &str) -> Result<Vec<Library>> {
    if target == "web" {
        return Ok(vec![web()?]);
    }
    let names = shipped_names(target)?;
    let path = match target {
        UNIVERSAL => universal()?,
        _ => optimised(target)?,
    };
    let library = |name| Library {
        path: path.clone(),
        name,
    };
    Ok(names.into_iter().map(library).collect())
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

fn optimised(target: &str) -> Result<PathBuf> {
    let mut folder = files::target();
    let mut cargo = process::cargo();
    cargo.args(["rustc", "--package", "surf-godot", "--lib", "--release"]);
    let is_host = target == host()?;
    if !is_host {
        cargo.args(["--target", target]);
        folder.push(target);
    }
    cargo.args((target == ANDROID).then_some("--no-default-features"));
    cargo.arg("--");
    cargo.args((!target.ends_with("apple-darwin")).then_some("-Cstrip=symbols"));
    if target == ANDROID {
        // Devices with 16 KB pages load nothing that is aligned for smaller ones.
        cargo.arg("-Clink-arg=-Wl,-z,max-page-size=16384");
    } else if is_host && target.ends_with("linux-gnu") {
        cargo.args(glibc::link_arguments()?);
    }
    process::run(&mut cargo)?;
    Ok(folder.join("release").join(built_name(target)))
}

fn universal() -> Result<PathBuf> {
    let halves = [
        optimised("x86_64-apple-darwin")?,
        optimised("aarch64-apple-darwin")?,
    ];
    let path = files::target().join(built_name(UNIVERSAL));
    let mut lipo = Command::new("lipo");
    process::run(lipo.arg("-create").args(halves).arg("-output").arg(&path))?;
    Ok(path)
}

fn host() -> Result<String> {
    process::output(Command::new("rustc").args(["--print", "host-tuple"]))
}

fn built_name(target: &str) -> &'static str {
    match target {
        _ if target.ends_with("apple-darwin") => "libsurf_godot.dylib",
        _ if target.contains("windows") => "surf_godot.dll",
        _ => "libsurf_godot.so",
    }
}

fn shipped_names(target: &str) -> Result<Vec<String>> {
    let roles: &[Role] = match target {
        ANDROID => &[Role::Export],
        _ => &[Role::Editor, Role::Export],
    };
    (roles.iter().map(|role| shipped_name(target, *role))).collect()
}

fn shipped_name(target: &str, role: Role) -> Result<String> {
    let role = if role == Role::Editor {
        "editor"
    } else {
        "release"
    };
    Ok(match target.split('-').collect::<Vec<_>>()[..] {
        [_, "apple", "darwin"] => format!("libsurf.macos.{role}.dylib"),
        ["aarch64", "linux", "android"] => format!("libsurf.android.{role}.arm64.so"),
        [arch @ ("x86_64" | "aarch64"), _, "windows", _] => {
            format!("surf.windows.{role}.{}.dll", godot_arch(arch))
        }
        [arch @ ("x86_64" | "aarch64"), _, "linux", _] => {
            format!("libsurf.linux.{role}.{}.so", godot_arch(arch))
        }
        _ => bail!("surf.gdextension lists no library for {target}"),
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
        names.extend(shipped_names(ANDROID).unwrap());
        for system in [
            "unknown-linux-gnu",
            "pc-windows-msvc",
            "pc-windows-gnu",
            "apple-darwin",
        ] {
            for arch in ["x86_64", "aarch64"] {
                names.extend(shipped_names(&format!("{arch}-{system}")).unwrap());
            }
        }
        let file = files::read_text(&files::root().join("addons/surf/surf.gdextension")).unwrap();
        let listed = file
            .split('"')
            .filter_map(|value| value.strip_prefix("bin/"));
        assert_eq!(names, listed.map(str::to_owned).collect());
    }
}
