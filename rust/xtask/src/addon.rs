//! The folder that users copy, addons/surf: the `build` and `install` commands.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pico_args::Arguments;

use crate::library::{self, Library, Profile};
use crate::{files, notices};

/// Where the addon is, in the checkout and in every project.
pub const FOLDER: &str = "addons/surf";
/// What a build adds to the committed files.
pub const GENERATED: [&str; 2] = ["bin", notices::FILE];

pub fn source() -> PathBuf {
    files::root().join(FOLDER)
}

pub fn build(mut args: Arguments) -> Result<()> {
    let release = args.contains("--release");
    let target: Option<String> = args.opt_value_from_str("--target")?;
    crate::no_operand(args)?;
    let libraries = match target {
        Some(target) => library::for_target(&target)?,
        None if release => library::host_pair()?,
        None => return refresh(&[library::editor(Profile::Debug)?]),
    };
    notices::write_into(&source())?;
    refresh(&libraries)
}

/// Puts libraries in addons/surf, and brings the sample's copy of the addon up to date.
pub fn refresh(libraries: &[Library]) -> Result<()> {
    add_libraries(&source(), libraries)?;
    copy_into(&files::sample(), libraries)?;
    let copy = files::sample().join(FOLDER);
    for file in files::list(&copy, &GENERATED)? {
        if !source().join(&file).exists() {
            fs::remove_file(copy.join(file))?;
        }
    }
    Ok(())
}

pub fn install(mut args: Arguments) -> Result<()> {
    let web = args.contains("--web");
    let project = PathBuf::from(crate::operand(args)?.context("name the Godot project's folder")?);
    let project = project_folder(&project)?;
    let bin = project.join(FOLDER).join("bin");
    let mut libraries = library::host_pair()?;
    // A web library left from an earlier version would not match the rest.
    if web || bin.join(library::WASM).exists() {
        libraries.push(library::web()?);
    }
    ship_into(project, &libraries)?;
    println!("Installed in {}", project.join(FOLDER).display());
    let names: Vec<&str> = libraries
        .iter()
        .map(|library| library.name.as_str())
        .collect();
    for other in files::list(&bin, &names)? {
        println!(
            "note: bin/{} is from an earlier install, and was left as it is",
            other.display()
        );
    }
    Ok(())
}

/// Takes a project's folder, or its project.godot.
fn project_folder(path: &Path) -> Result<&Path> {
    let folder = path
        .parent()
        .filter(|_| path.ends_with("project.godot"))
        .unwrap_or(path);
    ensure!(
        folder.join("project.godot").is_file(),
        "{} is not a Godot project: it has no project.godot",
        folder.display()
    );
    Ok(folder)
}

/// Puts the addon in a project as users get it, with the notices for its libraries.
pub fn ship_into(project: &Path, libraries: &[Library]) -> Result<()> {
    notices::write_into(&project.join(FOLDER))?;
    copy_into(project, libraries)
}

/// Puts the addon, with these libraries, in a project.
pub fn copy_into(project: &Path, libraries: &[Library]) -> Result<()> {
    // Libraries first: an open editor loads them as soon as it sees surf.gdextension.
    add_libraries(&project.join(FOLDER), libraries)?;
    files::copy_tree(&source(), &project.join(FOLDER), &GENERATED)
}

fn add_libraries(addon: &Path, libraries: &[Library]) -> Result<()> {
    libraries
        .iter()
        .try_for_each(|library| files::copy(&library.path, &addon.join("bin").join(&library.name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_godot_project_is_accepted() {
        let folder = files::scratch().unwrap();
        assert!(
            project_folder(folder.path())
                .unwrap_err()
                .to_string()
                .contains("no project.godot")
        );
        let file = folder.path().join("project.godot");
        files::write(&file, "").unwrap();
        assert_eq!(project_folder(folder.path()).unwrap(), folder.path());
        assert_eq!(project_folder(&file).unwrap(), folder.path());
    }

    #[test]
    fn a_loaded_library_is_replaced_and_never_overwritten() {
        let [build, project] = [(); 2].map(|()| files::scratch().unwrap());
        let library = Library {
            path: build.path().join("built"),
            name: "library".to_owned(),
        };
        let installed = project.path().join(FOLDER).join("bin/library");
        files::write(&library.path, "new").unwrap();
        files::write(&installed, "old").unwrap();
        let loaded = fs::File::open(&installed).unwrap();

        copy_into(project.path(), &[library]).unwrap();
        assert_eq!(std::io::read_to_string(loaded).unwrap(), "old");
        assert_eq!(files::read_text(&installed).unwrap(), "new");
        assert!(files::list(project.path(), &[FOLDER]).unwrap().is_empty());
    }
}
