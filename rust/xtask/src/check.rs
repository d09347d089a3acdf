//! The `import` and `check` commands, which keep the committed files in order.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pico_args::Arguments;

use crate::godot::log;
use crate::library::{self, Profile};
use crate::project::Project;
use crate::suites::Tally;
use crate::{addon, files, imports, reference};

/// Addons are exempt from warnings by default: by a switch before Godot 4.6, then by a table.
const STRICT_TYPING: &str = "\
[debug]
gdscript/warnings/untyped_declaration=2
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={}
";

pub fn import(args: Arguments) -> Result<()> {
    crate::no_operand(args)?;
    let project = imported_sample()?;
    for file in stale_sidecars(&project)? {
        let committed = in_checkout(&file);
        files::copy(&project.path.join(file), &committed)?;
        println!("Wrote {}", committed.display());
    }
    Ok(())
}

pub fn check(mut args: Arguments) -> Result<()> {
    let imports_only = args.contains("--imports");
    crate::no_operand(args)?;
    let mut tally = Tally::default();
    tally.record("imports run one way", imports::check());
    if imports_only {
        return tally.finish();
    }
    tally.record("the settings reference is current", reference::is_current());
    let project = imported_sample()?;
    let stale = stale_sidecars(&project);
    tally.record(
        ".uid and .import files are current (cargo xtask import)",
        stale.and_then(none_of),
    );
    tally.record(
        "surf.gdextension lists every icon",
        unlisted_icons().and_then(none_of),
    );
    project.write("override.cfg", STRICT_TYPING)?;
    for script in with_extension(&project, &["gd"])? {
        let path = format!("res://{}", files::with_slashes(&script));
        let mut godot = project.godot();
        godot.args(["--headless", "--check-only", "--script", &path]);
        tally.record(&path, log::run_clean(godot, |_| Ok(())));
    }
    tally.finish()
}

fn imported_sample() -> Result<Project> {
    let project = Project::copy_of(&files::sample(), &[library::editor(Profile::Debug)?])?;
    project.import()?;
    Ok(project)
}

fn with_extension(project: &Project, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut found = files::list(&project.path, &[".godot"])?;
    found.retain(|file| {
        extensions
            .iter()
            .any(|wanted| file.extension() == Some(wanted.as_ref()))
    });
    Ok(found)
}

fn in_checkout(file: &Path) -> PathBuf {
    if file.starts_with(addon::FOLDER) {
        files::root().join(file)
    } else {
        files::sample().join(file)
    }
}

/// The files that Godot keeps beside scripts and assets, where importing made or changed them.
fn stale_sidecars(project: &Project) -> Result<Vec<PathBuf>> {
    let mut sidecars = with_extension(project, &["uid", "import"])?;
    sidecars.retain(|file| {
        files::read(&in_checkout(file)).ok() != files::read(&project.path.join(file)).ok()
    });
    Ok(sidecars)
}

fn unlisted_icons() -> Result<Vec<PathBuf>> {
    let listing = files::read_text(&addon::source().join("surf.gdextension"))?;
    let mut icons = files::list(&addon::source().join("icons"), &[])?;
    icons.retain(|icon| {
        let name = files::with_slashes(icon);
        name.strip_suffix(".svg")
            .is_some_and(|class| !listing.contains(&format!("\n{class} = \"icons/{name}\"")))
    });
    Ok(icons)
}

fn none_of(offenders: Vec<PathBuf>) -> Result<()> {
    let names: Vec<String> = offenders
        .iter()
        .map(|path| files::with_slashes(path))
        .collect();
    ensure!(names.is_empty(), "{}", names.join("\n"));
    Ok(())
}
