//! A private X display, so that real key and mouse events reach nothing but the test.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::debian;
use crate::process::{self, Watched};

pub struct Display {
    _server: Watched,
    name: String,
    /// Where Xvfb and xdotool were unpacked, if the system lacks them.
    tree: Option<PathBuf>,
}

impl Display {
    /// A display that ends when dropped, or with its last client should xtask be killed.
    pub fn start() -> Result<Self> {
        let installed = ["Xvfb", "xdotool"]
            .iter()
            .all(|name| which::which(name).is_ok());
        ensure!(
            installed || debian::is_host(),
            "Xvfb and xdotool must be installed"
        );
        let tree = (!installed).then(debian::tree).transpose()?;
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
        command.args(["-terminate", "10"]);
        if let Some(tree) = &tree {
            use_tree(&mut command, tree)?;
            command.arg("-xkbdir").arg(tree.join("usr/share/X11/xkb"));
            command.env("LIBGL_DRIVERS_PATH", debian::libraries(tree).join("dri"));
        }
        let mut server = Watched::start(command)?;
        let mut log = String::new();
        while let Some(line) = server.line()? {
            if line.parse::<u32>().is_ok() {
                return Ok(Self {
                    _server: server,
                    name: format!(":{line}"),
                    tree,
                });
            }
            log += &format!("\n{line}");
        }
        bail!("Xvfb did not start{log}")
    }

    /// Makes a program open its windows here, and find xdotool.
    pub fn host(&self, command: &mut Command) -> Result<()> {
        command
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY");
        self.tree
            .as_ref()
            .map_or(Ok(()), |tree| use_tree(command, tree))
    }

    /// The same for Godot, with the drivers that need no hardware.
    pub fn show(&self, godot: &mut Command) -> Result<()> {
        godot.args(["--display-driver", "x11", "--audio-driver", "Dummy"]);
        godot.args(["--rendering-method", "gl_compatibility"]);
        self.host(godot)
    }
}

fn use_tree(command: &mut Command, tree: &Path) -> Result<()> {
    command.env("XKB_CONFIG_ROOT", tree.join("usr/share/X11/xkb"));
    command.env("XLOCALEDIR", tree.join("usr/share/X11/locale"));
    process::prepend_path(command, &tree.join("bin"))
}
