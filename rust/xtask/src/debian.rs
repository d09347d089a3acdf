//! Godot 4 and a test display from Debian's testing suite, unpacked into the cache.
//!
//! It needs no root and leaves the system's packages alone: apt runs on lists of its own, and the
//! programs are pointed at the libraries unpacked beside them.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cache, files, process};

const PACKAGES: &str = "godot godot-template-debug godot-template-release libgl1 libegl1 \
    libgles2 libgl1-mesa-dri libglx-mesa0 libudev1 patchelf xvfb xdotool";
const PROGRAMS: [&str; 6] = [
    "godot",
    "godot-template-debug",
    "godot-template-release",
    "Xvfb",
    "xdotool",
    "xkbcomp",
];
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

/// The unpacked tree, whose bin/ holds `PROGRAMS` and nothing else.
pub fn tree() -> Result<PathBuf> {
    cache::ensure("debian", |tree| {
        eprintln!(
            "Unpacking Debian's Godot 4 and Xvfb into {}",
            tree.display()
        );
        let mirror = mirror()?;
        unpack(&mirror, "forky", tree).or_else(|_| unpack(&mirror, "sid", tree))?;
        relocate(tree)
    })
}

pub fn libraries(tree: &Path) -> PathBuf {
    tree.join(format!("usr/lib/{ARCH}-linux-gnu"))
}

/// apt-get with its state in `work`, where it believes that nothing is installed.
fn private_apt(work: &Path, sources: Option<&Path>) -> Result<Command> {
    fs::create_dir_all(work.join("lists/partial"))?;
    fs::create_dir_all(work.join("cache/archives/partial"))?;
    files::write(&work.join("status"), "")?;
    let mut apt = Command::new("apt-get");
    for (option, name) in [
        ("State::Lists", "lists"),
        ("State::status", "status"),
        ("Cache", "cache"),
    ] {
        apt.arg(format!("-oDir::{option}={}", work.join(name).display()));
    }
    // Run by root, apt would otherwise switch to a user who cannot enter `work`.
    apt.args(["-oAPT::Sandbox::User=root", "-oDebug::NoLocking=true"]);
    if let Some(sources) = sources {
        apt.arg(format!("-oDir::Etc::SourceList={}", sources.display()));
        apt.arg("-oDir::Etc::SourceParts=/dev/null");
    }
    Ok(apt)
}

/// The Debian mirror in this machine's apt settings.
fn mirror() -> Result<String> {
    let ask = |mut apt: Command| -> Result<Option<String>> {
        let mirrors = process::output(apt.args([
            "indextargets",
            "--format",
            "$(REPO_URI)",
            "Label: Debian",
        ]))?;
        Ok(mirrors.lines().next().map(str::to_owned))
    };
    if let Some(mirror) = ask(Command::new("apt-get"))? {
        return Ok(mirror);
    }
    // A new container has no lists yet. Another source may fail without harm to this.
    let work = files::scratch()?;
    private_apt(work.path(), None)?.arg("update").output()?;
    ask(private_apt(work.path(), None)?)?
        .context("apt's sources name no Debian mirror that answers")
}

fn unpack(mirror: &str, suite: &str, tree: &Path) -> Result<()> {
    let work = files::scratch()?;
    let sources = work.path().join("sources.list");
    files::write(
        &sources,
        format!("deb [signed-by={KEYRING}] {mirror} {suite} main\n"),
    )?;
    let apt = || private_apt(work.path(), Some(&sources));
    process::run(apt()?.args(["-qq", "update"]))?;
    process::run(
        apt()?
            .args([
                "-qq",
                "install",
                "--download-only",
                "--no-install-recommends",
            ])
            .args(PACKAGES.split_whitespace()),
    )?;
    let archives = work.path().join("cache/archives");
    for file in files::list(&archives, &["lock", "partial"])? {
        process::run(
            Command::new("dpkg")
                .arg("-x")
                .arg(archives.join(file))
                .arg(tree),
        )?;
    }
    Ok(())
}

fn relocate(tree: &Path) -> Result<()> {
    let folder = libraries(tree);
    let mut all = Vec::new();
    for entry in fs::read_dir(&folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            all.push(entry.path());
        }
    }
    let named = |start: &'static str| {
        all.iter().filter(move |path| {
            path.file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(start))
        })
    };
    let loader = named("ld-linux")
        .next()
        .context("Debian's packages hold no dynamic loader")?;
    let patchelf = || {
        let mut command = Command::new(loader);
        command
            .arg("--library-path")
            .arg(&folder)
            .arg(tree.join("usr/bin/patchelf"));
        command
    };
    // A library's own RUNPATH would hide the program's RPATH from its dependencies.
    process::run(
        patchelf()
            .arg("--remove-rpath")
            .args(named("libpulse").chain(named("libLLVM"))),
    )?;

    let search_path = format!("{0}:{0}/pulseaudio", folder.display());
    fs::create_dir(tree.join("bin"))?;
    for name in PROGRAMS {
        let program = tree.join("bin").join(name);
        fs::rename(tree.join("usr/bin").join(name), &program)
            .with_context(|| format!("Debian's packages hold no {name}"))?;
        process::run(
            patchelf()
                .arg("--set-interpreter")
                .arg(loader)
                .args(["--force-rpath", "--set-rpath", &search_path])
                .arg(program),
        )?;
    }
    find_xkbcomp_on_path(&tree.join("bin/Xvfb"))
}

/// Xvfb has no option for the folder of its keymap compiler. With that name blank it uses PATH.
fn find_xkbcomp_on_path(xvfb: &Path) -> Result<()> {
    const FOLDER: &[u8] = b"\0/usr/bin\0";
    let mut bytes = files::read(xvfb)?;
    if let Some(at) = bytes
        .windows(FOLDER.len())
        .position(|window| window == FOLDER)
    {
        bytes[at + 1] = 0;
        fs::write(xvfb, bytes)?;
    }
    Ok(())
}
