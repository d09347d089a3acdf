//! Finding a Godot editor: GODOT4_BIN, then PATH, then the cache.

pub mod log;
mod official;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use crate::{debian, files, process};

const OLDEST: (u32, u32) = (4, 4);

pub struct Godot {
    pub path: PathBuf,
    /// As its export templates' folder is named, such as `4.6.3.stable`.
    pub version: String,
}

pub fn find() -> Result<&'static Godot> {
    static FOUND: OnceLock<Godot> = OnceLock::new();
    if let Some(godot) = FOUND.get() {
        return Ok(godot);
    }
    let godot = search()?;
    Ok(FOUND.get_or_init(|| godot))
}

fn search() -> Result<Godot> {
    if let Some(name) = std::env::var_os("GODOT4_BIN").filter(|name| !name.is_empty()) {
        let path = which::which(&name).with_context(|| {
            format!(
                "GODOT4_BIN names {}, which is not a program",
                name.display()
            )
        })?;
        return inspect(&path).context("cannot use GODOT4_BIN");
    }
    let mut on_path = ["godot4", "godot"]
        .into_iter()
        .flat_map(which::which_all)
        .flatten();
    if let Some(godot) = on_path.find_map(|path| inspect(&path).ok()) {
        return Ok(godot);
    }
    let installed = if debian::is_host() {
        debian::tree().map(|tree| tree.join("bin/godot"))
    } else {
        official::editor()
    };
    installed
        .and_then(|path| inspect(&path))
        .context("cannot install Godot; set GODOT4_BIN to a Godot editor, 4.4 or later")
}

fn inspect(path: &Path) -> Result<Godot> {
    let printed = process::output(Command::new(path).arg("--version"))?;
    let version = supported_version(printed.lines().last().unwrap_or_default())?;
    Ok(Godot {
        path: std::path::absolute(path)?,
        version,
    })
}

fn supported_version(printed: &str) -> Result<String> {
    let parts: Vec<&str> = printed.split('.').collect();
    let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
    let supported =
        matches!(numbers[..], [major, minor, ..] if major == OLDEST.0 && minor >= OLDEST.1);
    ensure!(
        supported,
        "its version is `{printed}`, and Surf needs Godot 4.4 or a later 4.x"
    );
    let labels = if parts.contains(&"mono") { 2 } else { 1 };
    Ok(parts[..parts.len().min(numbers.len() + labels)].join("."))
}

impl Godot {
    /// Where Editor > Manage Export Templates installs this version's templates.
    pub fn templates(&self) -> Result<PathBuf> {
        let home = std::env::home_dir().context("there is no home folder")?;
        let self_contained = self.path.with_file_name("editor_data");
        let data = match std::env::consts::OS {
            _ if self_contained.is_dir() => self_contained,
            "windows" => files::env_path("APPDATA").unwrap_or(home).join("Godot"),
            "macos" => home.join("Library/Application Support/Godot"),
            _ => files::env_path("XDG_DATA_HOME")
                .unwrap_or(home.join(".local/share"))
                .join("godot"),
        };
        Ok(data.join("export_templates").join(&self.version))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_name_their_template_folders() {
        for (printed, folder) in [
            ("4.4.stable.official.4c311cbee", "4.4.stable"),
            ("4.6.3.stable.debian4.6.3+ds-2", "4.6.3.stable"),
            ("4.10.rc1.mono.official.0123abcde", "4.10.rc1.mono"),
        ] {
            assert_eq!(supported_version(printed).unwrap(), folder);
        }
    }

    #[test]
    fn other_versions_are_refused() {
        for printed in [
            "3.6.stable.official",
            "4.3.stable.official",
            "5.0.dev",
            "4",
            "",
            "usage: x",
        ] {
            assert!(supported_version(printed).is_err(), "{printed}");
        }
    }
}
