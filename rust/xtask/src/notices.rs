//! The licences of the crates that are compiled into the libraries.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{files, process};

pub const FILE: &str = "THIRD-PARTY.md";
const PREFACE: &str = "\
# Third-party notices

The libraries in bin/ contain the Rust standard library (MIT OR Apache-2.0, copyright The Rust
Project Developers, <https://github.com/rust-lang/rust>) and the crates below, all unmodified.

The godot-rust crates are under the Mozilla Public License 2.0, <https://mozilla.org/MPL/2.0/>.
It asks that you tell your players where their source is, which shipping this file does. It places
no terms on your game's own code.
";

pub fn write_into(addon: &Path) -> Result<()> {
    let tree = process::output(process::cargo().args([
        "tree",
        "--package",
        "surf-godot",
        "--edges",
        "normal,no-proc-macro",
        "--target",
        "all",
        "--prefix",
        "none",
    ]))?;
    let linked: BTreeSet<(&str, &str)> = tree
        .lines()
        .filter_map(|line| line.split_once(" v"))
        .filter_map(|(name, rest)| Some((name, rest.split(' ').next()?)))
        .collect();
    let metadata = process::output(process::cargo().args(["metadata", "--format-version", "1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut notices = PREFACE.to_owned();
    for package in metadata["packages"]
        .as_array()
        .context("cargo listed no packages")?
    {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let (name, version) = (field("name"), field("version"));
        if package["source"].is_null() || !linked.contains(&(name, version)) {
            continue;
        }
        notices += &format!(
            "\n## {name} {version}\n\n{}. Source: <{}>\n",
            field("license"),
            field("repository")
        );
        for text in licence_texts(Path::new(field("manifest_path")), field("license"))? {
            notices += &format!("\n```text\n{}\n```\n", text.trim_end());
        }
    }
    files::write(&addon.join(FILE), notices)
}

/// The MIT text where a crate offers that choice, and otherwise every licence file that it has.
fn licence_texts(manifest: &Path, licence: &str) -> Result<Vec<String>> {
    let folder = manifest.parent().context("a crate has no folder")?;
    let mut names: Vec<String> = files::list(folder, &["src"])?
        .iter()
        .map(|file| files::with_slashes(file))
        .collect();
    names.retain(|name| name.to_uppercase().starts_with("LICEN"));
    if !licence.contains("AND") && names.iter().any(|name| name.contains("MIT")) {
        names.retain(|name| name.contains("MIT"));
    }
    names
        .iter()
        .map(|name| files::read_text(&folder.join(name)))
        .collect()
}
