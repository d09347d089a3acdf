//! Tests of what users download: the zip, and games exported with it. Their scripts are in
//! tests/exports, and their screenshots go to dist/screenshots.

mod bench;
mod browser;
mod editor;
mod race;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use surf_specimens::places;

use crate::export::Platform;
use crate::library::{self, Library};
use crate::project::{self, Project};
use crate::suites::{Plan, Suite, Tally};
use crate::web::Server;
use crate::{addon, archive, files, glibc, package, play};
pub use bench::bench;
use browser::Browser;

const WASM_LIMIT: usize = 3_000_000;
const OTHER_FOLDER: &str = "surf movement";
const PACKAGE_SUITE: &str = "exports/package_test.gd";

fn scripts() -> PathBuf {
    files::root().join("tests/exports")
}

fn screenshots() -> PathBuf {
    files::dist().join("screenshots")
}

/// The plan's filter picks among `package`, `editor`, `linux` and `web`.
pub fn test(plan: &Plan) -> Result<()> {
    let wanted = |part: &str| part.contains(&plan.filter);
    let mut libraries = Vec::new();
    let mut tally = Tally::default();
    if wanted("web") {
        Platform::Web.template()?;
        let wasm = library::web()?;
        tally.record("the wasm is under 3 MB", wasm_is_small(&wasm));
        libraries.push(wasm);
    }
    let native = library::host_pair()?;
    if wanted("linux") {
        let name = format!("the Linux library needs only glibc {}", glibc::OLDEST);
        tally.record(&name, glibc::check(&native[0].path));
    }
    libraries.extend(native);
    let zip = package::write(&libraries)?;
    std::fs::create_dir_all(screenshots())?;

    if wanted("package") {
        for folder in [addon::FOLDER, OTHER_FOLDER] {
            let result = surf_in_blank_project(&zip, folder, plan, &mut tally);
            let name = format!("the zip imports cleanly in a blank project, as {folder}");
            tally.record(&name, result);
        }
    }
    if wanted("editor") {
        tally.record(
            "an open editor takes the zip, then a rebuilt library",
            editor::install_and_reload(&zip),
        );
    }
    if wanted("linux") || wanted("web") {
        let sample = Project::copy_of(&files::sample(), &libraries)?;
        // A place of the sample's own, so an export holds only the scene that is imported from it.
        files::write(
            &sample.path.join("levels/yard.bsp"),
            places::yard(20).write(),
        )?;
        sample.import_warning_of(Some("res://levels/yard.bsp"))?;
        if wanted("linux") {
            tally.record(
                "the Linux export opens an imported map, and its autopilot finishes",
                ride_on_linux(&sample),
            );
        }
        if wanted("web") {
            let result = play_in_browser(&sample, &mut tally);
            tally.record("the web export runs", result);
        }
    }
    tally.finish()
}

fn wasm_is_small(wasm: &Library) -> Result<()> {
    let size = files::read(&wasm.path)?.len();
    println!("{}: {size} bytes", wasm.name);
    ensure!(size < WASM_LIMIT, "it is {} bytes over", size - WASM_LIMIT);
    Ok(())
}

fn surf_in_blank_project(zip: &Path, folder: &str, plan: &Plan, tally: &mut Tally) -> Result<()> {
    let project = Project::blank()?;
    archive::unzip(zip, &project.path)?;
    let beside = files::list(&project.path, &["project.godot", addon::FOLDER])?;
    ensure!(
        beside == [Path::new(package::READ_ME)],
        "beside {} it holds {beside:?}",
        addon::FOLDER
    );
    std::fs::rename(project.path.join(addon::FOLDER), project.path.join(folder))?;
    project.list_extension(folder)?;
    project.import()?;
    for file in ["run.gd", "support/suite.gd", PACKAGE_SUITE] {
        files::copy(
            &files::root().join("tests").join(file),
            &project.path.join("tests").join(file),
        )?;
    }
    plan.run_in(
        &project,
        &[Suite {
            path: PACKAGE_SUITE.to_owned(),
            method_filter: String::new(),
        }],
        tally,
    )
}

fn ride_on_linux(sample: &Project) -> Result<()> {
    let program = Platform::Linux.export(sample, &Platform::Linux.folder())?;
    let home = files::scratch()?;
    let game = || {
        let mut game = Command::new(&program);
        project::set_home(&mut game, home.path());
        game
    };
    play::try_level(game(), "--level=res://levels/yard.bsp".into(), None)?;
    play::autopilot(game())
}

fn play_in_browser(sample: &Project, tally: &mut Tally) -> Result<()> {
    let browser = Browser::chromium()?;
    let folder = Platform::Web.folder();
    Platform::Web.export(sample, &folder)?;
    let server = Server::start(&folder, 0)?;
    tally.record(
        "a browser races on a native server",
        race::join_from_browser(sample, &browser, &server.url),
    );
    let maps = files::scratch()?;
    let dropped = maps.path().join("town.bsp");
    files::write(&dropped, places::town(8).write())?;
    let arguments = [&*dropped.to_string_lossy()];
    let scripts = [
        (&browser, "sample.mjs", "in Chromium"),
        (&browser, "phone.mjs", "on a phone"),
        (&Browser::firefox()?, "firefox.mjs", "in Firefox"),
    ];
    for (browser, script, place) in scripts {
        let result = browser.run_with(script, &server.url, &arguments, |line| {
            match line.strip_prefix("ok ") {
                Some(name) => tally.record(&format!("{place}, {name}"), Ok(())),
                None => println!("      {line}"),
            }
        });
        tally.record(&format!("{place}, the console shows no error"), result);
    }
    Ok(())
}
