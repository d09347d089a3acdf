//! A private X display, so that real key and mouse events reach nothing but the test.

use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::process::Watched;

pub struct Display {
    _server: Watched,
    name: String,
}

impl Display {
    pub fn start() -> Result<Self> {
        which::which("xdotool").context("xdotool is not installed")?;
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1920x1080x24",
            "-nolisten",
            "tcp",
        ]);
        // It ends with its last client, even if xtask is killed.
        command.arg("-terminate");
        let mut server = Watched::start(command)?;
        let mut log = String::new();
        while let Some(line) = server.line()? {
            if line.parse::<u32>().is_ok() {
                return Ok(Self {
                    _server: server,
                    name: format!(":{line}"),
                });
            }
            log += &format!("\n{line}");
        }
        bail!("Xvfb did not start{log}")
    }

    /// Makes a Godot command open its window here.
    pub fn show(&self, godot: &mut Command) {
        godot
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY");
        godot.args([
            "--display-driver",
            "x11",
            "--audio-driver",
            "Dummy",
            "--rendering-method",
            "gl_compatibility",
        ]);
    }
}
