//! Running other programs.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, io, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::files;

/// A watched program that prints nothing for this long is taken to have hung.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(files::root());
    // `cargo run` describes xtask in these, and build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

/// Runs a program on this terminal and requires success.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(
        status.success(),
        "{} failed ({status})",
        command.get_program().display()
    );
    Ok(())
}

/// Runs a program quietly, requires success and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| cannot_start(command))?;
    ensure!(
        output.status.success(),
        "{} failed ({})\n{}",
        command.get_program().display(),
        output.status,
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// A running program whose two output streams are read as one. Dropping it ends the program.
pub struct Watched {
    child: Child,
    lines: Receiver<String>,
}

impl Watched {
    pub fn start(mut command: Command) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        command
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let child = command.spawn().with_context(|| cannot_start(&command))?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(without_colour(&String::from_utf8_lossy(&line))))
        });
        Ok(Self { child, lines })
    }

    /// The next line, or `None` once the program has closed its output.
    pub fn line(&mut self) -> Result<Option<String>> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Disconnected) => Ok(None),
            Err(RecvTimeoutError::Timeout) => {
                bail!("it hung: no output for {} s", PATIENCE.as_secs())
            }
        }
    }

    /// Hands over each remaining line, then waits for the program to end.
    pub fn finish(mut self, mut on_line: impl FnMut(&str)) -> Result<ExitStatus> {
        while let Some(line) = self.line()? {
            on_line(&line);
        }
        Ok(self.child.wait()?)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        // Killing fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Godot colours some lines even in a pipe.
fn without_colour(line: &str) -> String {
    let mut pieces = line.trim_end().split("\u{1b}[");
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text)))
        .collect()
}

/// Makes a command look for programs in `folder` first.
pub fn prepend_path(command: &mut Command, folder: &Path) -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    command.env(
        "PATH",
        env::join_paths(
            [folder.to_owned()]
                .into_iter()
                .chain(env::split_paths(&path)),
        )?,
    );
    Ok(())
}
