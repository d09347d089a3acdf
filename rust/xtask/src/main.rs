//! `cargo xtask`: builds, tests and packages the addon.

mod addon;
mod display;
mod files;
mod godot;
mod library;
mod process;
mod project;
mod suites;
mod test;

use std::process::ExitCode;

use anyhow::{Result, bail};
use pico_args::Arguments;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  build [--release]     Leave a loadable addon in addons/surf
  test [FILTER]         Run the Rust tests, then the suites in tests/ inside Godot
      --godot               only the suites
      --engine jolt|godot   only one physics engine
      --no-build            use the last library built
      --no-window           leave out the suites that need a window
      --verbose             show all that the suites print
  bench [FILTER]        Run the benchmarks on a release build; takes --engine, --no-build
      --level FILE          the level for the loading benchmark

FILTER is part of a suite's path or of a test's name, or both as SUITE::TEST.";

fn main() -> ExitCode {
    match run(Arguments::from_env()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<suites::Failed>() => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut args: Arguments) -> Result<()> {
    let command = args.subcommand()?;
    let Some(command) = command.filter(|name| name != "help" && !args.contains(["-h", "--help"]))
    else {
        println!("{USAGE}");
        return Ok(());
    };
    match command.as_str() {
        "build" => addon::build(args),
        "test" => test::test(args),
        "bench" => test::bench(args),
        other => bail!("there is no command `{other}`\n\n{USAGE}"),
    }
}

/// The one argument left, if any, once a command has taken its options.
fn operand(args: Arguments) -> Result<Option<std::ffi::OsString>> {
    let mut rest = args.finish();
    let option = rest
        .iter()
        .find(|argument| argument.to_string_lossy().starts_with("--"));
    if let Some(extra) = option.or(rest.get(1)) {
        bail!(
            "unexpected argument `{}`; see `cargo xtask help`",
            extra.display()
        );
    }
    Ok(rest.pop())
}

fn no_operand(args: Arguments) -> Result<()> {
    match operand(args)? {
        Some(extra) => bail!(
            "unexpected argument `{}`; see `cargo xtask help`",
            extra.display()
        ),
        None => Ok(()),
    }
}
