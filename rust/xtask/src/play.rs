//! The `play` command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use pico_args::Arguments;

use crate::export::{self, Platform};
use crate::godot::log;
use crate::library::{self, Profile};
use crate::project::{Engine, Project};
use crate::web::Server;
use crate::{addon, files, godot, process};

/// Where Godot's own editor serves web exports. Browsers keep saves by port, so it is fixed.
const DEFAULT_PORT: u16 = 8060;
/// Runs the game as fast as it can go.
const UNTHROTTLED: [&str; 3] = ["--headless", "--fixed-fps", "66"];

/// The sample's own options for a race. It checks their values itself.
enum Race {
    Server(Vec<String>),
    Client(Vec<String>),
}

impl Race {
    fn read(args: &mut Arguments) -> Result<Option<Self>> {
        let is_server = args.contains("--server");
        let mut pass_on = |names: [&'static str; 2]| -> Result<Vec<String>> {
            let mut options = Vec::new();
            for name in names {
                let value: Option<String> = args.opt_value_from_str(name)?;
                options.extend(value.map(|value| format!("{name}={value}")));
            }
            Ok(options)
        };
        if is_server {
            let options = [vec!["--server".into()], pass_on(["--port", "--bind"])?];
            return Ok(Some(Self::Server(options.concat())));
        }
        let options = pass_on(["--join", "--name"])?;
        let Some(first) = options.first() else {
            return Ok(None);
        };
        ensure!(first.starts_with("--join"), "--name goes with --join");
        Ok(Some(Self::Client(options)))
    }

    fn options(&self) -> &[String] {
        let (Self::Server(options) | Self::Client(options)) = self;
        options
    }
}

pub fn play(mut args: Arguments) -> Result<()> {
    if args.contains("--web") {
        let port = args.opt_value_from_str("--port")?.unwrap_or(DEFAULT_PORT);
        crate::no_operand(args)?;
        return serve(port);
    }
    let race = Race::read(&mut args)?;
    let is_server = matches!(race, Some(Race::Server(_)));
    let headless = args.contains("--headless") || is_server || !has_display();
    let profile = Profile::release_if(args.contains("--release"));
    let engine: Option<Engine> = args.opt_value_from_str("--engine")?;
    ensure!(
        headless || engine.is_none(),
        "--engine goes with --headless"
    );
    let game: Option<PathBuf> = args.opt_value_from_str("--game")?;
    let level = crate::operand(args)?
        .map(|file| level_option(file.as_ref()))
        .transpose()?;
    let game = game
        .map(|folder| path_option("--game=", &folder))
        .transpose()?;
    ensure!(
        race.is_none() || level.is_none(),
        "races are on the course, so --server and --join take no FILE"
    );

    godot::find()?;
    let libraries = [library::editor(profile)?];
    addon::refresh(&libraries)?;
    if !headless {
        let project = Project::open(files::sample())?;
        // One asset that does not import is no reason to keep someone from playing.
        if let Err(error) = project.import() {
            eprintln!("warning: {error:#}");
        }
        let options = race.iter().flat_map(Race::options);
        return process::run(
            project
                .godot()
                .arg("--")
                .args(level)
                .args(game)
                .args(options),
        );
    }

    // A copy, so that the player's settings and best times neither count nor change.
    let project = Project::copy_of(&files::sample(), &libraries)?;
    project.import()?;
    project.write(
        "override.cfg",
        &engine.map(Engine::settings).unwrap_or_default(),
    )?;
    if let Some(race) = race {
        // A race keeps to the clock, so this run is not unthrottled.
        let mut game = project.godot();
        game.args(["--headless", "--"]).args(race.options());
        return process::run(game.args((!is_server).then_some("--autopilot")));
    }
    match level {
        Some(level) => try_level(project.godot(), level, game),
        None => autopilot(project.godot()),
    }
}

fn has_display() -> bool {
    !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .into_iter()
            .any(|name| files::env_path(name).is_some())
}

/// The argument that names a level to the sample or to a benchmark.
pub fn level_option(file: &Path) -> Result<OsString> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    path_option("--level=", file)
}

fn path_option(name: &str, path: &Path) -> Result<OsString> {
    let mut option = OsString::from(name);
    option.push(std::path::absolute(path)?);
    Ok(option)
}

/// Has the autopilot ride the course, in the editor binary or in an exported game.
pub fn autopilot(mut game: Command) -> Result<()> {
    game.args(UNTHROTTLED).args(["--", "--autopilot"]);
    let mut finished = false;
    log::run_clean(game, |line| {
        finished |= line.starts_with("Finish");
        if line.starts_with("Stage") || line.starts_with("Finish") {
            println!("{line}");
        }
        Ok(())
    })
    .context("the autopilot's ride failed")?;
    ensure!(finished, "the autopilot did not finish");
    Ok(())
}

/// With no window, a level is opened for two seconds.
pub fn try_level(mut game: Command, level: OsString, folder: Option<OsString>) -> Result<()> {
    game.args(UNTHROTTLED)
        .args(["--quit-after", "132", "--"])
        .arg(level)
        .args(folder);
    let mut sound = true;
    let status = process::Watched::start(game)?.finish(|line| {
        println!("{line}");
        sound &= log::severity(line).is_none_or(|severity| severity == log::Severity::Warning);
    })?;
    ensure!(status.success() && sound, "the level did not open");
    println!("The level opens. `cargo xtask ride` has the autopilot try it.");
    Ok(())
}

fn serve(port: u16) -> Result<()> {
    export::sample(Platform::Web)?;
    let server =
        Server::start(&Platform::Web.folder(), port).context("cannot serve; try --port N")?;
    println!("Open {} in a browser. Ctrl+C stops the server.", server.url);
    loop {
        std::thread::park();
    }
}
