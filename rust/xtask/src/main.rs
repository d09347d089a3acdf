//! `cargo xtask`: builds, tests and packages the addon.

mod addon;
mod archive;
mod cache;
mod check;
mod conda;
mod debian;
mod display;
mod export;
mod exports;
mod files;
mod glibc;
mod godot;
mod imports;
mod library;
mod notices;
mod package;
mod play;
mod process;
mod project;
mod reference;
mod ride;
mod suites;
mod test;
mod web;

use std::process::ExitCode;

use anyhow::{Result, bail};
use pico_args::Arguments;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  play [FILE]           Open the sample, or a .bsp, .map, .vmf or .glb level in it
      --game FOLDER         your copy of the level's game, for its textures and models
      --headless            let the autopilot ride the course; takes --engine
      --release             use an optimised library
      --web                 serve the web export on loopback; takes --port N
      --server              run a dedicated race server; takes --port N, --bind IP
      --join ADDRESS        join a race; takes --name NAME
  ride SCENE            Say whether the autopilot finishes a scene or a level, and if not where it fails
      --preset NAME         ride with this movement; also takes --engine
  test [FILTER]         Run the Rust tests, then the suites in tests/ inside Godot
      --godot               only the suites
      --engine jolt|godot   only one physics engine
      --no-build            use the last library built
      --no-window           leave out the suites that need a window
      --verbose             show all that the suites print
      --exports             instead, test the zip and the Linux and web exports
  bench [FILTER]        Run the benchmarks on a release build; takes --engine, --no-build
      --level FILE          the level for the loading benchmark
      --web                 instead, time a tick and the sample's frames in Chromium
  build                 Leave a loadable addon in addons/surf
      --release             optimise it, and add the library for exported games
      --target TARGET       the same for a Rust target, universal-apple-darwin or web
  install PROJECT       Build the addon and copy it into a Godot project
      --web                 with the library for web exports
  package               Write dist/surf-VERSION.zip
      --no-web              without the library for web exports
      --prebuilt            from the libraries in addons/surf/bin, building nothing
  export linux|web      Export the sample to dist/
  import                Update the committed .uid and .import files
  reference             Rewrite docs/settings.md from the table of settings
  check                 Check what those two write, the icons, that shipped GDScript is typed,
                        and that the crates' imports run one way
      --imports             only the imports, which needs no build and no Godot

FILTER is part of a suite's path or of a test's name, or both as SUITE::TEST.
GODOT4_BIN names the Godot editor, and GODOT_WEB_TEMPLATE a web export template.";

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
        "play" => play::play(args),
        "ride" => ride::ride(args),
        "test" => test::test(args),
        "bench" => test::bench(args),
        "build" => addon::build(args),
        "install" => addon::install(args),
        "package" => package::package(args),
        "export" => export::export(args),
        "import" => check::import(args),
        "reference" => reference::write(args),
        "check" => check::check(args),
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
