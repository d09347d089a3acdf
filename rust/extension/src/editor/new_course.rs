//! Writes a small course that plays as it is, and opens it.

use godot::classes::file_access::ModeFlags;
use godot::classes::{EditorInterface, FileAccess, ProjectSettings};
use godot::prelude::*;

/// Not a `.tscn`, since it names the HUD's script by a placeholder: the addon may be in any folder.
const TEMPLATE: &str = include_str!("course.tscn.in");
const HUD_PLACEHOLDER: &str = "HUD_SCRIPT";

pub(super) fn open_new() {
    let mut editor = EditorInterface::singleton();
    match write_new() {
        Ok(path) => {
            if let Some(mut files) = editor.get_resource_filesystem() {
                files.update_file(&path);
            }
            editor.open_scene_from_path(&path);
        }
        Err(problem) => godot_error!("No course was made: {problem}."),
    }
}

fn write_new() -> Result<String, String> {
    let hud = hud_script().ok_or("the project has no SurfHud. Restore the addon's `hud` folder")?;
    let path = free_path();
    let text = TEMPLATE.replace(HUD_PLACEHOLDER, &hud.c_escape().to_string());
    let file = FileAccess::open(&path, ModeFlags::WRITE);
    match file.is_some_and(|mut file| file.store_string(&text)) {
        true => Ok(path),
        false => Err(format!("{path} cannot be written")),
    }
}

fn hud_script() -> Option<GString> {
    let classes = ProjectSettings::singleton().get_global_class_list();
    let mut classes = classes.iter_shared();
    let hud = classes.find(|class| class.get_or_nil("class").stringify() == "SurfHud")?;
    Some(hud.get_or_nil("path").stringify())
}

/// A scene whose file was deleted may still be open, and would be shown in the new one's place.
fn free_path() -> String {
    let open = EditorInterface::singleton().get_open_scenes();
    let (mut path, mut number) = ("res://course.tscn".to_owned(), 1);
    while FileAccess::file_exists(&path) || open.contains(&path) {
        number += 1;
        path = format!("res://course_{number}.tscn");
    }
    path
}
