//! Emscripten and the standard library's source, which the wasm is built with.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{conda, process};

pub const TARGET: &str = "wasm32-unknown-emscripten";
const EMSCRIPTEN: &str = "4.0.9";
/// conda-forge's Emscripten brings a Binaryen too old for its own flags.
const BINARYEN: &str = "121";
const SOURCE: &str = "lib/rustlib/src/rust/library";
const RUSTFLAGS: &str = "-Clink-args=-sSIDE_MODULE=2 -Cllvm-args=-enable-emscripten-cxx-exceptions=0 \
    -Ctarget-feature=+simd128 -Zdefault-visibility=hidden -Zlink-native-libraries=no";

/// Makes a `cargo build` command build a side module for Godot, installing what that needs.
pub fn configure(cargo: &mut Command) -> Result<()> {
    use_emscripten(cargo).with_context(|| {
        format!("the web library needs Emscripten {EMSCRIPTEN}: put its emcc on PATH, or install micromamba, with which xtask fetches it")
    })?;
    use_std_source(cargo).context("the web library needs Rust's rust-src component")?;
    // Godot's templates have no exception support, so std is rebuilt to abort: an unstable feature.
    cargo
        .env("RUSTC_BOOTSTRAP", "1")
        .args(["-Zbuild-std=std,panic_abort", "--target", TARGET]);
    // This also leaves out backtraces, which a browser gives by itself.
    cargo.arg("-Zbuild-std-features=optimize_for_size");
    // General flags would replace the target's own.
    cargo
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo.env(
        "CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS",
        RUSTFLAGS,
    );
    Ok(())
}

fn use_emscripten(cargo: &mut Command) -> Result<()> {
    if which::which("emcc").is_ok() {
        return check_version(&process::output(Command::new("emcc").arg("-dumpversion"))?);
    }
    cargo.env(
        "EM_BINARYEN_ROOT",
        conda::install("binaryen", BINARYEN, &[])?,
    );
    process::prepend_path(
        cargo,
        &conda::install("emscripten", EMSCRIPTEN, &[])?.join("bin"),
    )
}

/// Another series may compile a library that Godot's templates then cannot load.
fn check_version(found: &str) -> Result<()> {
    let series = |version: &str| version.split('.').take(2).collect::<Vec<_>>().join(".");
    let needed = series(EMSCRIPTEN);
    ensure!(
        series(found) == needed,
        "the emcc on PATH is {found}, and Godot's web templates need one of the {needed} series"
    );
    Ok(())
}

fn use_std_source(cargo: &mut Command) -> Result<()> {
    let sysroot = process::output(Command::new("rustc").args(["--print", "sysroot"]))?;
    let add = || process::run(Command::new("rustup").args(["component", "add", "rust-src"]));
    if Path::new(&sysroot).join(SOURCE).is_dir() || add().is_ok() {
        return Ok(());
    }
    let rustc = process::output(Command::new("rustc").arg("--version"))?;
    let version = rustc
        .split(' ')
        .nth(1)
        .context("rustc printed no version")?;
    // Cargo has no other way to name a source outside the toolchain.
    cargo.env(
        "__CARGO_TESTS_ONLY_SRC_ROOT",
        conda::install("rust-src", version, &["--no-deps"])?.join(SOURCE),
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_templates_series_of_emcc_is_accepted() {
        for version in ["4.0.9", "4.0.20", "4.0.10-git"] {
            check_version(version).unwrap();
        }
        for version in ["5.0.0", "3.1.64", "4.01.0", ""] {
            let error = check_version(version).unwrap_err().to_string();
            assert!(error.contains("4.0 series"), "{error}");
        }
    }
}
