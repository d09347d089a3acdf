//! What runs only in the editor. Godot starts an extension's plugins itself, so there is nothing to
//! enable.

mod gltf_collision;

use godot::classes::object::ConnectFlags;
use godot::classes::{EditorImportPlugin, EditorInterface, EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

use gltf_collision::SurfGltfCollisionPlugin;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct SurfImportPlugin {
    importers: Option<(Gd<EditorImportPlugin>, Gd<SurfGltfCollisionPlugin>)>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SurfImportPlugin {
    fn enter_tree(&mut self) {
        let Some(levels) = level_importer() else {
            return;
        };
        let gltf = SurfGltfCollisionPlugin::new_gd();
        self.base_mut().add_import_plugin(&levels);
        self.base_mut().add_scene_post_import_plugin(&gltf);
        self.importers = Some((levels, gltf));
        scan_again_if_late();
    }

    fn exit_tree(&mut self) {
        if let Some((levels, gltf)) = self.importers.take() {
            self.base_mut().remove_import_plugin(&levels);
            self.base_mut().remove_scene_post_import_plugin(&gltf);
        }
    }
}

/// With no `.godot` folder, the editor finds the extension during its first scan, which then passes
/// over the levels.
fn scan_again_if_late() {
    let files = EditorInterface::singleton().get_resource_filesystem();
    if let Some(mut files) = files.filter(|files| files.is_node_ready()) {
        let scan = Callable::from_object_method(&files, "scan").unbind(1);
        let once_later = ConnectFlags::DEFERRED | ConnectFlags::ONE_SHOT;
        if files.is_scanning() {
            files.connect_flags("sources_changed", &scan, once_later);
        }
    }
}

/// The script is part of the library, so it works wherever the addon's folder is.
fn level_importer() -> Option<Gd<EditorImportPlugin>> {
    let mut script = GDScript::new_gd();
    script.set_source_code(include_str!("level_importer.gd"));
    script.reload();
    script.instantiate(&[]).try_to().ok()
}
