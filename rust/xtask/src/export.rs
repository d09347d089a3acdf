//! The `export` command.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pico_args::Arguments;

use crate::files;
use crate::godot::{self, log};
use crate::library::{self, Profile};
use crate::project::Project;

const PRESETS: &str = "export_presets.cfg";
/// Debian installs its Linux templates beside the editor. Its release one logs errors whenever a
/// child leaves a `Container`, in any project.
const DEBIAN_TEMPLATE: &str = "godot-template-debug";
const DEBIAN_RELEASE_TEMPLATE: &str = "godot-template-release";

#[derive(Clone, Copy)]
pub enum Platform {
    Linux,
    Web,
}

pub fn export(args: Arguments) -> Result<()> {
    let platform = match crate::operand(args)?
        .as_ref()
        .and_then(|name| name.to_str())
    {
        Some("linux") => Platform::Linux,
        Some("web") => Platform::Web,
        _ => bail!("name a platform: `cargo xtask export linux` or `cargo xtask export web`"),
    };
    println!("Wrote {}", sample(platform)?.display());
    if platform.template()?.ends_with(DEBIAN_TEMPLATE) {
        println!(
            "note: it uses Debian's template, which needs this machine's libraries; install Godot's own export templates before sharing it"
        );
    }
    Ok(())
}

/// Builds what the platform needs and exports the sample. Returns its program or page.
pub fn sample(platform: Platform) -> Result<PathBuf> {
    // Better to hear of a missing template before the build than after.
    platform.template()?;
    let library = match platform {
        Platform::Linux => library::export()?,
        Platform::Web => library::web()?,
    };
    let project = Project::copy_of(
        &files::sample(),
        &[library::editor(Profile::Debug)?, library],
    )?;
    project.import()?;
    platform.export(&project, &platform.folder())
}

impl Platform {
    /// Where the sample's export goes.
    pub fn folder(self) -> PathBuf {
        files::dist().join(self.preset().to_lowercase())
    }

    fn preset(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Web => "Web",
        }
    }

    pub fn template(self) -> Result<PathBuf> {
        let godot = godot::find()?;
        let (name, fallback) = match (self, files::env_path("GODOT_WEB_TEMPLATE")) {
            (Self::Web, Some(path)) => {
                ensure!(
                    path.is_file(),
                    "GODOT_WEB_TEMPLATE names {}, which is not a file",
                    path.display()
                );
                return Ok(path);
            }
            (Self::Web, None) => ("web_dlink_nothreads_release.zip".to_owned(), None),
            (Self::Linux, _) => {
                ensure!(
                    cfg!(target_os = "linux"),
                    "the Linux export is built on Linux"
                );
                (
                    format!("linux_release.{}", library::host_arch()),
                    Some(godot.path.with_file_name(DEBIAN_TEMPLATE)),
                )
            }
        };
        let installed = godot.templates()?.join(name);
        [installed.clone()].into_iter().chain(fallback).find(|path| path.is_file()).with_context(|| {
            let other = if let Self::Web = self { ", or name one in GODOT_WEB_TEMPLATE" } else { "" };
            format!("there is no export template {}; install it with Editor > Manage Export Templates{other}", installed.display())
        })
    }

    /// The template to time, which is never a debug one.
    pub fn fastest_template(self) -> Result<PathBuf> {
        let mut template = self.template()?;
        if template.ends_with(DEBIAN_TEMPLATE) {
            template.set_file_name(DEBIAN_RELEASE_TEMPLATE);
        }
        Ok(template)
    }

    /// Exports an imported scratch project with the sample's presets. Returns its program or page.
    pub fn export(self, project: &Project, folder: &Path) -> Result<PathBuf> {
        self.export_with(&self.template()?, project, folder)
    }

    pub fn export_with(self, template: &Path, project: &Project, folder: &Path) -> Result<PathBuf> {
        // A JSON string is also a string in Godot's settings files.
        let template = serde_json::to_string(template)?;
        let presets = files::read_text(&files::sample().join(PRESETS))?
            .replace(
                "custom_template/release=\"\"",
                &format!("custom_template/release={template}"),
            )
            .replace(
                "architecture=\"x86_64\"",
                &format!("architecture=\"{}\"", library::host_arch()),
            );
        project.write(PRESETS, &presets)?;

        files::clear(folder)?;
        let main = folder.join(match self {
            Self::Linux => format!("surf.{}", library::host_arch()),
            Self::Web => "index.html".to_owned(),
        });
        let mut godot = project.godot();
        godot
            .args(["--headless", "--export-release", self.preset()])
            .arg(&main);
        log::run_clean(godot, |_| Ok(())).context("the export failed")?;
        crate::notices::write_into(folder)?;
        Ok(main)
    }
}
