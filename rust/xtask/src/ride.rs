//! The `ride` command.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pico_args::Arguments;

use crate::library::{self, Profile};
use crate::project::{Engine, Project};
use crate::{addon, files, godot, process, suites};

const SCENE_EXTENSIONS: [&str; 2] = ["tscn", "scn"];

pub fn ride(mut args: Arguments) -> Result<()> {
    let engine: Option<Engine> = args.opt_value_from_str("--engine")?;
    let preset: Option<String> = args.opt_value_from_str("--preset")?;
    let file =
        crate::operand(args)?.context("name a scene or a level, as in `ride course.tscn`")?;
    let file = std::path::absolute(file)?;
    ensure!(file.is_file(), "there is no file {}", file.display());
    let (source, course) = locate(&file)?;

    godot::find()?;
    // A copy, so that the project keeps its own addon, imports and best times.
    let project = Project::copy_of(&source, &[library::editor(Profile::Debug)?])?;
    if let Err(error) = project.import() {
        eprintln!("warning: {error:#}");
    }
    if let Some(engine) = engine {
        project.write("override.cfg", &engine.settings())?;
    }
    let mut game = project.godot();
    game.args(["--headless", "--fixed-fps", "60", "--script"])
        .arg(format!("res://{}/check_course.gd", addon::FOLDER))
        .arg("--")
        .arg(course)
        .args(preset.map(|name| format!("--preset={name}")));
    let status = process::Watched::start(game)?.finish(|line| println!("{line}"))?;
    // The script has said why.
    ensure!(status.success(), suites::Failed);
    Ok(())
}

/// The project to ride in, and the course's name there. A level outside any is ridden in the sample's.
fn locate(file: &Path) -> Result<(std::path::PathBuf, OsString)> {
    let is_project = |folder: &&Path| folder.join("project.godot").is_file();
    if let Some(folder) = file.ancestors().find(is_project) {
        let name = format!("res://{}", files::with_slashes(file.strip_prefix(folder)?));
        return Ok((folder.to_owned(), name.into()));
    }
    ensure!(
        !(SCENE_EXTENSIONS.iter()).any(|it| file.extension() == Some(it.as_ref())),
        "{} is in no Godot project",
        file.display()
    );
    Ok((files::sample(), file.into()))
}
