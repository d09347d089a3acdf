//! The `reference` command: the manual's page of every setting, made from the table of settings.

use anyhow::{Result, ensure};
use pico_args::Arguments;

use crate::{files, process};

const PAGE: &str = "docs/settings.md";

pub fn write(args: Arguments) -> Result<()> {
    crate::no_operand(args)?;
    files::write(&files::root().join(PAGE), generate()?)?;
    println!("Wrote {PAGE}");
    Ok(())
}

pub fn is_current() -> Result<()> {
    let committed = files::read_text(&files::root().join(PAGE))?;
    ensure!(
        committed.lines().eq(generate()?.lines()),
        "{PAGE} differs from the table of settings; run `cargo xtask reference`"
    );
    Ok(())
}

/// A program of that crate prints it, so that xtask still builds while the crate does not.
fn generate() -> Result<String> {
    let page = process::output(process::cargo().args([
        "run",
        "--quiet",
        "--package=surf-movement",
        "--example=settings_reference",
    ]))?;
    Ok(format!("{}\n", page.trim_end()))
}
