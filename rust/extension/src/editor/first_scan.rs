//! With no `.godot` folder, the editor finds the extension in the middle of its first scan, which
//! then passes over the levels.

use godot::classes::object::ConnectFlags;
use godot::classes::{DirAccess, EditorFileSystemDirectory, EditorInterface};
use godot::prelude::*;

const ENDINGS: [&str; 5] = [".map", ".vmf", ".bsp", ".bsp.bz2", ".pk3"];

/// Calls `import` when that scan ends. It must name a method: a closure would not survive a reload.
pub(super) fn after_late_start(import: &Callable) {
    let files = EditorInterface::singleton().get_resource_filesystem();
    // In an ordinary start, plugins come before the editor is ready.
    let Some(mut files) = files.filter(|files| files.is_node_ready() && files.is_scanning()) else {
        return;
    };
    files.connect_flags("sources_changed", import, ConnectFlags::ONE_SHOT);
}

/// Not by a second scan, which `--import` would not wait for.
pub(super) fn import_missed_levels() -> Option<()> {
    let mut files = EditorInterface::singleton().get_resource_filesystem()?;
    let mut missed = PackedStringArray::new();
    find_missed(files.get_filesystem()?, &mut missed);
    if !missed.is_empty() {
        (missed.as_slice().iter()).for_each(|path| files.update_file(path));
        files.reimport_files(&missed);
    }
    Some(())
}

fn find_missed(folder: Gd<EditorFileSystemDirectory>, missed: &mut PackedStringArray) {
    let path = folder.get_path();
    for name in DirAccess::get_files_at(&path).as_slice() {
        let is_level = ENDINGS.iter().any(|&end| name.to_lower().ends_with(end));
        if is_level && folder.find_file_index(name) < 0 {
            missed.push(&path.path_join(name));
        }
    }
    for index in 0..folder.get_subdir_count() {
        if let Some(below) = folder.get_subdir(index) {
            find_missed(below, missed);
        }
    }
}
