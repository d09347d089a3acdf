//! A Godot project, and the editor binary that runs it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use crate::godot::{self, log};
use crate::library::Library;
use crate::process::Watched;
use crate::{addon, files};

#[derive(Clone, Copy)]
pub enum Engine {
    Jolt,
    Godot,
}

impl Engine {
    pub const ALL: [Self; 2] = [Self::Jolt, Self::Godot];

    pub fn name(self) -> &'static str {
        match self {
            Self::Jolt => "Jolt Physics",
            Self::Godot => "GodotPhysics3D",
        }
    }
}

impl FromStr for Engine {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "jolt" => Ok(Self::Jolt),
            "godot" => Ok(Self::Godot),
            _ => bail!("the engines are `jolt` and `godot`"),
        }
    }
}

pub struct Project {
    pub path: PathBuf,
    godot: PathBuf,
    /// Holds a scratch project, and the settings and user:// folder that go with it.
    home: Option<TempDir>,
}

impl Project {
    /// An empty folder outside the checkout, removed when dropped.
    pub fn scratch() -> Result<Self> {
        let home = files::scratch()?;
        Ok(Self {
            path: home.path().join("project"),
            godot: godot::find()?,
            home: Some(home),
        })
    }

    /// A scratch copy of the sample and the addon, not yet imported.
    pub fn copy_of_sample(libraries: &[Library]) -> Result<Self> {
        let project = Self::scratch()?;
        let sample = files::root().join("godot_project");
        project.write("project.godot", "config_version=5\n")?;
        if sample.is_dir() {
            files::copy_tree(&sample, &project.path, &[".godot", addon::FOLDER])?;
        }
        addon::copy_into(&project.path, libraries)?;
        Ok(project)
    }

    pub fn write(&self, file: &str, contents: &str) -> Result<()> {
        files::write(&self.path.join(file), contents)
    }

    pub fn godot(&self) -> Command {
        let mut command = Command::new(&self.godot);
        command.arg("--path").arg(&self.path).arg("--no-header");
        if let Some(home) = &self.home {
            set_home(&mut command, home.path());
        }
        command
    }

    /// Imports the project, and returns the log if it holds an error or a warning.
    pub fn import(&self) -> Result<Option<String>> {
        // A headless import that discovers an extension by itself crashes as it exits.
        let list = ".godot/extension_list.cfg";
        if !self.path.join(list).exists() {
            self.write(list, &format!("res://{}/surf.gdextension\n", addon::FOLDER))?;
        }
        let mut command = self.godot();
        command.args(["--headless", "--import"]);
        let mut lines = Vec::new();
        let status = Watched::start(command)?.finish(|line| lines.push(line.to_owned()))?;
        lines.retain(|line| !line.is_empty() && !line.starts_with('['));
        ensure!(
            status.success(),
            "Godot's import failed ({status})\n{}",
            lines.join("\n")
        );
        Ok(lines
            .iter()
            .any(|line| log::severity(line).is_some())
            .then(|| lines.join("\n")))
    }
}

/// Gives a Godot program its own settings and user:// folder.
pub fn set_home(command: &mut Command, home: &Path) {
    let names: &[&str] = match std::env::consts::OS {
        "windows" => &["APPDATA", "LOCALAPPDATA"],
        "macos" => &["HOME"],
        _ => &["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"],
    };
    command.envs(names.iter().map(|name| (name, home)));
}
