//! Adds "Collide All Meshes" to the options of Godot's own scene importer.

use godot::classes::{EditorScenePostImportPlugin, IEditorScenePostImportPlugin};
use godot::prelude::*;

const OPTION: &str = "surf/collide_all_meshes";

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorScenePostImportPlugin)]
pub(super) struct SurfGltfCollisionPlugin {
    base: Base<EditorScenePostImportPlugin>,
}

#[godot_api]
impl IEditorScenePostImportPlugin for SurfGltfCollisionPlugin {
    fn get_import_options(&mut self, _path: GString) {
        self.base_mut()
            .add_import_option(OPTION, &false.to_variant());
    }

    /// By now the name suffixes have been applied, and the meshes are not yet compressed.
    fn pre_process(&mut self, scene: Option<Gd<Node>>) {
        let root = scene.and_then(|scene| scene.try_cast::<Node3D>().ok());
        if let Some(root) = root.filter(|_| self.base().get_option_value(OPTION).booleanize()) {
            crate::levels::colliders::collide_all_meshes(&root);
        }
    }
}
