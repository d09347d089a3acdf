//! Runs the GDScript suites under tests/, each in a Godot process of its own.

mod tally;
mod transcript;

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::display::Display;
use crate::files;
use crate::library::Library;
use crate::process::Watched;
use crate::project::{self, Engine, Project};
pub use tally::{Failed, Tally};
use transcript::{Transcript, Verdict};

/// The one suite that needs hundreds of megabytes of maps.
const LARGE_MAPS_SUITE: &str = "bench/compiled_bench.gd";
const TICK_RATE: &str = "60";
/// How many problems, and how many lines of its log, a failed test shows without --verbose.
const SHOWN_LINES: usize = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Test,
    Bench,
}

impl Kind {
    /// Ends the names of its files and starts the names of its methods.
    fn word(self) -> &'static str {
        if self == Self::Test { "test" } else { "bench" }
    }
}

pub struct Plan {
    pub kind: Kind,
    pub filter: String,
    pub engines: Vec<Engine>,
    pub windows: bool,
    pub verbose: bool,
    /// `--key=value` arguments, which a suite reads with `option`.
    pub options: Vec<OsString>,
}

pub struct Suite {
    /// Relative to tests/.
    pub path: String,
    pub method_filter: String,
}

impl Suite {
    fn needs_window(&self) -> bool {
        self.path.ends_with("_window_test.gd")
    }
}

impl Plan {
    pub fn run(&self, library: Library, tally: &mut Tally) -> Result<()> {
        let mut suites = self.select()?;
        if !self.windows {
            let left_out = suites.extract_if(.., |suite| suite.needs_window());
            tally.not_run.extend(
                left_out.map(|suite| format!("{}, which needs Xvfb and xdotool", suite.path)),
            );
        }
        if suites.is_empty() {
            return Ok(());
        }
        let project = Project::copy_of(&files::sample(), &[library])?;
        files::copy_tree(
            &files::root().join("tests"),
            &project.path.join("tests"),
            &["exports"],
        )?;
        match project.import() {
            // A filtered run is about its own suites, which fail if they need what is broken.
            Err(error) if !self.filter.is_empty() => println!("note: {error:#}\n"),
            Err(error) => tally.record("importing the project", Err(error)),
            Ok(()) => {}
        }
        // After the import, which would make scenes of them all.
        let specimens = project.path.join("tests/specimens");
        let has_large_maps = suites.iter().any(|suite| suite.path == LARGE_MAPS_SUITE);
        surf_specimens::places::write_all(&specimens, has_large_maps)?;
        let quarries = files::root().join("rust/compiled/tests/compiled/fixtures");
        files::copy_tree(&quarries, &specimens, &[])?;
        self.run_in(&project, &suites, tally)
    }

    /// Runs suites in an imported project that holds them, and the runner, under res://tests.
    pub fn run_in(&self, project: &Project, suites: &[Suite], tally: &mut Tally) -> Result<()> {
        for &engine in &self.engines {
            let settings = format!(
                "{}common/physics_ticks_per_second={TICK_RATE}\n",
                engine.settings()
            );
            project.write("override.cfg", &settings)?;
            self.run_all(project, suites, engine, tally);
        }
        Ok(())
    }

    fn select(&self) -> Result<Vec<Suite>> {
        let folder = files::root().join("tests");
        let word = self.kind.word();
        let mut suites = Vec::new();
        for file in files::list(&folder, &["exports"])? {
            let path = files::with_slashes(&file);
            if !path.ends_with(&format!("_{word}.gd")) {
                continue;
            }
            let method_filter = match self.filter.split_once("::") {
                Some((suite, method)) if format!("tests/{path}").contains(suite) => method,
                Some(_) => continue,
                None if path.contains(self.filter.trim_start_matches("tests/")) => "",
                None => &self.filter,
            };
            let source = files::read_text(&folder.join(&file))?;
            let mut methods = source
                .lines()
                .filter_map(|line| line.strip_prefix("func ")?.split('(').next());
            if method_filter.is_empty()
                || methods.any(|name| name.starts_with(word) && name.contains(method_filter))
            {
                suites.push(Suite {
                    path,
                    method_filter: method_filter.to_owned(),
                });
            }
        }
        Ok(suites)
    }

    fn run_all(&self, project: &Project, suites: &[Suite], engine: Engine, tally: &mut Tally) {
        let workers = match self.kind {
            Kind::Test => thread::available_parallelism().map_or(1, usize::from),
            Kind::Bench => 1,
        };
        let next = AtomicUsize::new(0);
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; workers] {
                let next = &next;
                scope.spawn(move || {
                    while let Some(suite) = suites.get(next.fetch_add(1, Ordering::Relaxed)) {
                        let start = Instant::now();
                        let verdicts = self.run_one(project, suite);
                        let _ = sender.send((suite, verdicts, start.elapsed()));
                    }
                });
            }
            for (suite, verdicts, time) in results {
                let name = format!("{} [{}]", suite.path, engine.name());
                match verdicts {
                    Ok(verdicts) => self.print(&name, &verdicts, time, tally),
                    Err(error) => tally.record(&name, Err(error)),
                }
            }
        });
    }

    fn run_one(&self, project: &Project, suite: &Suite) -> Result<Vec<Verdict>> {
        let home = files::scratch()?;
        let mut godot = project.godot();
        project::set_home(&mut godot, home.path());
        let display = suite.needs_window().then(Display::start).transpose();
        let display = display.context("it needs a window; --no-window leaves such suites out")?;
        match &display {
            Some(display) => display.show(&mut godot)?,
            None => _ = godot.arg("--headless"),
        }
        godot.args([
            "--fixed-fps",
            TICK_RATE,
            "--script",
            "res://tests/run.gd",
            "--",
        ]);
        godot.arg(format!("--suite=res://tests/{}", suite.path));
        godot.arg(format!("--prefix={}_", self.kind.word()));
        godot.arg(format!("--filter={}", suite.method_filter));
        godot.args(&self.options);

        let mut transcript = Transcript::default();
        let mishap = match Watched::start(godot)?.finish(|line| transcript.read(line)) {
            Ok(status) => (!status.success()).then(|| format!("Godot ended with {status}")),
            Err(error) => Some(error.to_string()),
        };
        let verdicts = transcript.finish(mishap);
        anyhow::ensure!(
            !verdicts.is_empty(),
            "it has no {}_ method",
            self.kind.word()
        );
        Ok(verdicts)
    }

    fn print(&self, suite: &str, verdicts: &[Verdict], time: Duration, tally: &mut Tally) {
        let passed = verdicts
            .iter()
            .filter(|verdict| verdict.problems.is_empty())
            .count();
        let mark = if passed == verdicts.len() {
            "ok  "
        } else {
            "FAIL"
        };
        println!(
            "{mark}  {suite}: {passed} of {} in {:.1} s",
            verdicts.len(),
            time.as_secs_f32()
        );
        tally.passed += passed;
        for verdict in verdicts {
            let failed = !verdict.problems.is_empty();
            if failed {
                println!("      FAIL {}", verdict.name);
                self.print_lines("        ", &verdict.problems);
                tally.failed.push(format!("{suite} {}", verdict.name));
            }
            if failed || self.verbose || self.kind == Kind::Bench {
                self.print_lines("        | ", &verdict.log);
            }
            self.print_lines("      ", &verdict.reports);
        }
    }

    fn print_lines(&self, indent: &str, lines: &[String]) {
        let shown = if self.verbose {
            lines.len()
        } else {
            SHOWN_LINES
        };
        lines
            .iter()
            .take(shown)
            .for_each(|line| println!("{indent}{line}"));
        if lines.len() > shown {
            println!(
                "{indent}and {} more, which --verbose shows",
                lines.len() - shown
            );
        }
    }
}
