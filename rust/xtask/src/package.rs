//! The `package` command: the zip that people without Rust download.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pico_args::Arguments;

use crate::library::{self, Library};
use crate::{addon, archive, files};

/// The asset library's installer drops a zip's top folder if nothing lies beside it.
pub const READ_ME: &str = "Surf-README.md";

pub fn package(mut args: Arguments) -> Result<()> {
    let web = !args.contains("--no-web");
    let prebuilt = args.contains("--prebuilt");
    crate::no_operand(args)?;
    let mut libraries = Vec::new();
    if prebuilt {
        libraries = already_built()?;
        libraries.retain(|library| web || library.name != library::WASM);
    } else {
        // The web library first: its toolchain is the likeliest thing to be missing.
        if web {
            libraries.push(
                library::web().context("cannot build the web library; --no-web leaves it out")?,
            );
        }
        libraries.extend(library::host_pair()?);
    }
    println!("Wrote {}", write(&libraries)?.display());
    Ok(())
}

pub fn write(libraries: &[Library]) -> Result<PathBuf> {
    let contents = files::scratch()?;
    addon::ship_into(contents.path(), libraries)?;
    let read_me = addon::source().join("README.md");
    files::copy(&read_me, &contents.path().join(READ_ME))?;
    let zip = files::dist().join(concat!("surf-", env!("CARGO_PKG_VERSION"), ".zip"));
    files::write(&zip, archive::zip(contents.path())?)?;
    Ok(zip)
}

fn already_built() -> Result<Vec<Library>> {
    let bin = addon::source().join("bin");
    let names = files::list(&bin, &[])?;
    ensure!(!names.is_empty(), "{} holds no library", bin.display());
    Ok(names
        .iter()
        .map(|name| Library {
            path: bin.join(name),
            name: files::with_slashes(name),
        })
        .collect())
}
