//! A Godot project, and the editor binary that runs it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::godot::{self, log};
use crate::library::Library;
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

    /// Selects this engine, as a section of project.godot or override.cfg.
    pub fn settings(self) -> String {
        format!("[physics]\n3d/physics_engine=\"{}\"\n", self.name())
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
    fn scratch() -> Result<Self> {
        let home = files::scratch()?;
        Ok(Self {
            path: home.path().join("project"),
            godot: godot::find()?.path.clone(),
            home: Some(home),
        })
    }

    /// A scratch project with nothing in it.
    pub fn blank() -> Result<Self> {
        let project = Self::scratch()?;
        project.write("project.godot", "config_version=5\n")?;
        Ok(project)
    }

    /// A scratch copy of a project and of the addon, not yet imported.
    pub fn copy_of(source: &Path, libraries: &[Library]) -> Result<Self> {
        let project = Self::scratch()?;
        files::copy_tree(source, &project.path, &[".godot", addon::FOLDER])?;
        addon::copy_into(&project.path, libraries)?;
        Ok(project)
    }

    /// A project where it stands, with the user's own settings and saves.
    pub fn open(path: PathBuf) -> Result<Self> {
        Ok(Self {
            path,
            godot: godot::find()?.path.clone(),
            home: None,
        })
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

    /// Names the addon's folder, once. A headless import that discovers an extension by itself
    /// crashes as it exits.
    pub fn list_extension(&self, folder: &str) -> Result<()> {
        let list = ".godot/extension_list.cfg";
        if !self.path.join(list).exists() {
            self.write(list, &format!("res://{folder}/surf.gdextension\n"))?;
        }
        Ok(())
    }

    /// Imports the project. It is an error if Godot logs an error or a warning.
    pub fn import(&self) -> Result<()> {
        self.import_warning_of(None)
    }

    /// The same, but warnings about one file are allowed.
    pub fn import_warning_of(&self, file: Option<&str>) -> Result<()> {
        self.list_extension(addon::FOLDER)?;
        let mut command = self.godot();
        command.args(["--headless", "--import"]);
        log::run_warning_of(command, file).context("Godot's import failed")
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
