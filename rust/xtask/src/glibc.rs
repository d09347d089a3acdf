//! Linking a Linux library so that it loads wherever Godot's own builds run.

use std::env::consts;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{conda, process};

/// What Godot's official Linux builds need.
pub const OLDEST: &str = "2.28";

/// The arguments that have rustc link against the oldest glibc instead of this machine's.
pub fn link_arguments() -> Result<Vec<String>> {
    if !conda::is_available() {
        eprintln!(
            "note: this library will need this machine's glibc. With micromamba on PATH it needs only {OLDEST}"
        );
        return Ok(Vec::new());
    }
    let package = match consts::ARCH {
        "x86_64" => "sysroot_linux-64",
        _ => "sysroot_linux-aarch64",
    };
    let root = conda::install(package, OLDEST, &[])?
        .join(format!("{}-conda-linux-gnu/sysroot", consts::ARCH));
    let root = root.display();
    Ok(vec![
        format!("-Clink-arg=--sysroot={root}"),
        format!("-Lnative={root}/usr/lib64"),
    ])
}

/// Fails if `library` names a symbol from a later glibc.
pub fn check(library: &Path) -> Result<()> {
    let headers = process::output(Command::new("objdump").arg("-p").arg(library))?;
    let newest = newest_in(&headers).context("it names no version of glibc")?;
    ensure!(parts(newest) <= parts(OLDEST), "it needs glibc {newest}");
    Ok(())
}

fn newest_in(headers: &str) -> Option<&str> {
    (headers.split_whitespace())
        .filter_map(|word| word.strip_prefix("GLIBC_"))
        .max_by_key(|version| parts(version))
}

/// A version that is a name, such as `ABI_DT_RELR`, is later than any that we allow.
fn parts(version: &str) -> Vec<u32> {
    (version
        .split('.')
        .map(|part| part.parse().unwrap_or(u32::MAX)))
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        let headers = "05 GCC_4.2.0\n02 GLIBC_2.3.4\n03 GLIBC_2.34\n04 GLIBC_2.9";
        assert_eq!(newest_in(headers), Some("2.34"));
        assert!(parts("2.9") < parts(OLDEST) && parts(OLDEST) < parts("ABI_DT_RELR"));
    }
}
