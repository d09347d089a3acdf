//! Changes the addon under a running editor. The plugin in tests/exports/editor does the checking.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::display::Display;
use crate::godot::log;
use crate::library::{self, Profile};
use crate::process::Watched;
use crate::project::Project;
use crate::{addon, archive, files};

const SETTINGS: &str = "\
config_version=5
[editor_plugins]
enabled=PackedStringArray(\"res://addons/probe/plugin.cfg\")
";

pub fn install_and_reload(zip: &Path) -> Result<()> {
    // The zip holds the release build, so this one is truly a different library.
    let rebuilt = [library::editor(Profile::Debug)?];
    let project = Project::blank()?;
    project.write("project.godot", SETTINGS)?;
    files::copy_tree(
        &super::scripts().join("editor"),
        &project.path.join("addons/probe"),
        &[],
    )?;

    let display = Display::start()?;
    let mut godot = project.godot();
    display.show(&mut godot)?;
    godot
        .arg("--editor")
        .env("SURF_SCREENSHOT", super::screenshots().join("editor.png"));
    let mut godot = Watched::start(godot)?;
    // What the editor logs before the addon arrives, such as a lack of Vulkan, is not the addon's.
    while godot.line()?.context("the editor quit as it started")? != "@@unzip" {}
    archive::unzip(zip, &project.path)?;
    project.write(".unzip", "")?;

    let mut passed = false;
    log::finish_clean(godot, |line| {
        passed |= line == "@@passed";
        if line == "@@rebuild" {
            addon::ship_into(&project.path, &rebuilt)?;
            project.write(".rebuild", "")?;
        }
        Ok(())
    })?;
    ensure!(passed, "the editor quit before the checks ended");
    Ok(())
}
