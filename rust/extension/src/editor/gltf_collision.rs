//! Adds "Collide All Meshes" to the options of Godot's own scene importer, and names its bodies' faces.

use godot::classes::{EditorScenePostImportPlugin, IEditorScenePostImportPlugin};
use godot::prelude::*;

use super::gltf_surfaces::name_faces;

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
        let Some(Ok(root)) = scene.map(Gd::try_cast::<Node3D>) else {
            return;
        };
        if self.base().get_option_value(OPTION).booleanize() {
            crate::levels::colliders::collide_all_meshes(&root);
        }
        name_faces(&root);
    }

    /// The bodies that Advanced Import Settings asks for exist only now.
    fn post_process(&mut self, scene: Option<Gd<Node>>) {
        if let Some(Ok(root)) = scene.map(Gd::try_cast::<Node3D>) {
            name_faces(&root);
            crate::levels::colliders::unmirror(&root);
        }
    }
}
