//! The web export as a client of a native dedicated server.

use anyhow::{Result, bail, ensure};

use super::browser::Browser;
use crate::godot::log;
use crate::process::Watched;
use crate::project::Project;

/// Ends a server that has been left behind, after some ten minutes.
const MOST_FRAMES: &str = "90000";

/// Prints how often the browser was corrected.
pub fn join_from_browser(sample: &Project, browser: &Browser, url: &str) -> Result<()> {
    let mut command = sample.godot();
    command.args(["--headless", "--quit-after", MOST_FRAMES, "--"]);
    command.args(["--server", "--once", "--bind=127.0.0.1", "--port=0"]);
    let mut server = Watched::start(command)?;
    let port = port_of(&mut server)?;

    let mut shown = None;
    browser.run_with("race.mjs", url, &[&format!("127.0.0.1:{port}")], |line| {
        println!("      {line}");
        shown = shown.take().or_else(|| time_after("Finish", line));
    })?;
    let mut official = None;
    log::finish_clean(server, |line| {
        official = official.take().or_else(|| time_after("Official", line));
        Ok(())
    })?;
    ensure!(
        official.is_some() && official == shown,
        "the server timed {official:?}, and the browser {shown:?}"
    );
    Ok(())
}

fn port_of(server: &mut Watched) -> Result<String> {
    let mut log = Vec::new();
    while let Some(line) = server.line()? {
        let rest = line.strip_prefix("Listening on port ");
        if let Some((port, _)) = rest.and_then(|rest| rest.split_once(',')) {
            return Ok(port.to_owned());
        }
        log.push(line);
    }
    bail!("the server did not start\n{}", log.join("\n"))
}

fn time_after(title: &str, line: &str) -> Option<String> {
    let time = line.strip_prefix(title)?.split_whitespace().next()?;
    Some(time.to_owned())
}
