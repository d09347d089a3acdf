//! Writes a small course that plays as it is, and opens it.

use godot::classes::file_access::ModeFlags;
use godot::classes::{EditorInterface, FileAccess, ProjectSettings};
use godot::prelude::*;

/// Not a `.tscn`, since it names the HUD's script by a placeholder: the addon may be in any folder.
const TEMPLATE: &str = include_str!("course.tscn.in");
const HUD_PLACEHOLDER: &str = "HUD_SCRIPT";
/// The editor's note of where a scene's 3D view was left. This one shows the whole course.
const FIRST_VIEW: &str = r#"[editor_states]
3D={"viewports": [{"position": Vector3(0, -16, -33), "x_rotation": 0.45, "y_rotation": -1.15, "distance": 66.0}]}
"#;

pub(super) fn open_new() {
    let mut editor = EditorInterface::singleton();
    match write_new() {
        Ok(path) => {
            if let Some(mut files) = editor.get_resource_filesystem() {
                files.update_file(&path);
            }
            set_first_view(&GString::from(&path));
            editor.open_scene_from_path(&path);
        }
        Err(problem) => godot_error!("No course was made: {problem}."),
    }
}

fn write_new() -> Result<String, String> {
    let hud = hud_script().ok_or("the project has no SurfHud. Restore the addon's `hud` folder")?;
    let path = free_path();
    let text = TEMPLATE.replace(HUD_PLACEHOLDER, &hud.c_escape().to_string());
    match write(&path, &text) {
        true => Ok(path),
        false => Err(format!("{path} cannot be written")),
    }
}

/// No method moves the editor's camera, which would begin inside the start zone.
fn set_first_view(scene: &GString) {
    if let Some(paths) = EditorInterface::singleton().get_editor_paths() {
        let folder = paths.get_project_settings_dir();
        let (file, hash) = (scene.get_file(), scene.md5_text());
        write(&format!("{folder}/{file}-editstate-{hash}.cfg"), FIRST_VIEW);
    }
}

fn write(path: &str, text: &str) -> bool {
    FileAccess::open(path, ModeFlags::WRITE).is_some_and(|mut file| file.store_string(text))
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
