//! The `test` and `bench` commands.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result};
use pico_args::Arguments;

use crate::library::{self, Profile};
use crate::project::Engine;
use crate::suites::{Kind, Plan, Tally};
use crate::{exports, play, process};

pub fn test(mut args: Arguments) -> Result<()> {
    if args.contains("--exports") {
        return exports::test(&plan(Kind::Test, args)?);
    }
    let suites_only = args.contains("--godot");
    let build = if args.contains("--no-build") {
        library::last_editor
    } else {
        library::editor
    };
    let plan = plan(Kind::Test, args)?;
    let mut tally = Tally::default();
    if !suites_only {
        rust_tests(&plan.filter, &mut tally)?;
    }
    let result = build(Profile::Debug).and_then(|library| plan.run(library, &mut tally));
    if result.is_err() {
        tally.record("starting the suites in Godot", result);
    }
    tally.finish()
}

pub fn bench(mut args: Arguments) -> Result<()> {
    if args.contains("--web") {
        crate::no_operand(args)?;
        return exports::bench();
    }
    let build = if args.contains("--no-build") {
        library::last_editor
    } else {
        library::editor
    };
    let level: Option<PathBuf> = args.opt_value_from_str("--level")?;
    let mut plan = plan(Kind::Bench, args)?;
    if let Some(level) = level {
        plan.options.push(play::level_option(&level)?);
    }
    let mut tally = Tally::default();
    plan.run(build(Profile::Release)?, &mut tally)?;
    tally.finish()
}

fn plan(kind: Kind, mut args: Arguments) -> Result<Plan> {
    let engine: Option<Engine> = args.opt_value_from_str("--engine")?;
    Ok(Plan {
        kind,
        engines: engine.map_or(Engine::ALL.to_vec(), |engine| vec![engine]),
        windows: !args.contains("--no-window") && cfg!(target_os = "linux"),
        verbose: args.contains("--verbose"),
        options: Vec::new(),
        filter: crate::operand(args)?
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
    })
}

fn rust_tests(filter: &str, tally: &mut Tally) -> Result<()> {
    let mut cargo = process::cargo();
    // The extension is tested inside Godot.
    cargo.args([
        "test",
        "--workspace",
        "--exclude",
        "surf-godot",
        "--no-fail-fast",
        "--",
        filter,
    ]);
    let mut child = cargo
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start cargo")?;
    let failed_before = tally.failed.len();
    for line in BufReader::new(child.stdout.take().context("cargo has no output")?).lines() {
        let line = line?;
        println!("{line}");
        match line
            .strip_prefix("test ")
            .and_then(|rest| rest.rsplit_once(" ... "))
        {
            Some((_, "ok")) => tally.passed += 1,
            Some((name, "FAILED")) => tally.failed.push(name.to_owned()),
            _ => {}
        }
    }
    if !child.wait()?.success() && tally.failed.len() == failed_before {
        tally.failed.push("cargo test".to_owned());
    }
    Ok(())
}
