//! `bench --web`: one small game, exported for Linux and for the web, times its own ticks,
//! and the sample counts its frames at its best and lowest qualities.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::browser::Browser;
use crate::export::Platform;
use crate::files;
use crate::godot::log;
use crate::library::{self, Library, Profile};
use crate::project::{self, Engine, Project};
use crate::suites::Tally;
use crate::web::Server;

const LIMIT: f64 = 2.0;
const LEAST_GAIN: f64 = 4.0;
/// The scene that times the engine alone, for comparison.
const BASELINE: &str = "move_and_slide";
/// The two sides take turns, so that a busy spell does not fall on one alone.
const TURNS: usize = 3;

/// The least that a tick cost in each scene, in microseconds.
#[derive(Default)]
struct Costs(BTreeMap<String, f64>);

impl Costs {
    /// Takes note of a line such as `Tick ramp 9.5`, and says whether it was one.
    fn read(&mut self, line: &str) -> bool {
        let parsed = line
            .strip_prefix("Tick ")
            .and_then(|rest| rest.split_once(' '));
        let Some((scene, Ok(cost))) = parsed.map(|(scene, cost)| (scene, cost.parse())) else {
            return false;
        };
        let least = self.0.entry(scene.to_owned()).or_insert(cost);
        *least = least.min(cost);
        true
    }
}

pub fn bench() -> Result<()> {
    Platform::Linux.template()?;
    Platform::Web.template()?;
    let browser = Browser::chromium()?;
    let libraries = [
        library::web()?,
        library::export()?,
        library::editor(Profile::Debug)?,
    ];
    let project = Project::copy_of(&super::scripts().join("tick"), &libraries)?;
    project.import()?;
    let settings = files::read_text(&project.path.join("project.godot"))?;

    let mut tally = Tally::default();
    for engine in Engine::ALL {
        project.write("project.godot", &(settings.clone() + &engine.settings()))?;
        let (native, web) = measure(&project, &browser)?;
        for (scene, native) in native.0 {
            let web = web
                .0
                .get(&scene)
                .with_context(|| format!("the browser did not time the {scene}"))?;
            let ratio = web / native;
            let figures = format!(
                "{scene} [{}]: {web:.1} µs in Chromium / {native:.1} µs native = {ratio:.2}",
                engine.name()
            );
            if scene == BASELINE {
                println!("      {figures}");
                continue;
            }
            tally.record(
                &format!("{figures} (limit {LIMIT:.2})"),
                (ratio <= LIMIT).then_some(()).context("over its limit"),
            );
        }
    }
    let (best, lowest) = frame_rates(&libraries, &browser)?;
    let gain = lowest / best;
    tally.record(
        &format!(
            "frames a second: {lowest:.1} at the lowest quality / {best:.1} at the best = {gain:.2} (at least {LEAST_GAIN:.2})"
        ),
        (gain >= LEAST_GAIN).then_some(()).context("too few"),
    );
    tally.finish()
}

/// The highest rates that the sample reached under software rendering.
fn frame_rates(libraries: &[Library], browser: &Browser) -> Result<(f64, f64)> {
    let sample = Project::copy_of(&files::sample(), libraries)?;
    sample.import()?;
    let work = files::scratch()?;
    Platform::Web.export(&sample, work.path())?;
    let server = Server::start(work.path(), 0)?;
    let (mut best, mut lowest) = (0.0_f64, 0.0_f64);
    browser.run("frames.mjs", &server.url, |line| {
        let rates = line
            .strip_prefix("Frames ")
            .and_then(|it| it.split_once(' '));
        match rates.map(|(best, lowest)| (best.parse(), lowest.parse())) {
            Some((Ok(one), Ok(other))) => (best, lowest) = (best.max(one), lowest.max(other)),
            _ => println!("{line}"),
        }
    })?;
    Ok((best, lowest))
}

fn measure(project: &Project, browser: &Browser) -> Result<(Costs, Costs)> {
    let work = files::scratch()?;
    let template = Platform::Linux.fastest_template()?;
    let program = Platform::Linux.export_with(&template, project, &work.path().join("linux"))?;
    Platform::Web.export(project, &work.path().join("web"))?;
    let server = Server::start(&work.path().join("web"), 0)?;
    let (mut native, mut web) = (Costs::default(), Costs::default());
    for _ in 0..TURNS {
        let mut game = Command::new(&program);
        project::set_home(game.arg("--headless"), work.path());
        log::run_clean(game, |line| {
            native.read(line);
            Ok(())
        })?;
        browser.run("tick.mjs", &server.url, |line| {
            if !web.read(line) {
                println!("{line}");
            }
        })?;
    }
    ensure!(!native.0.is_empty(), "the native game timed nothing");
    Ok((native, web))
}
