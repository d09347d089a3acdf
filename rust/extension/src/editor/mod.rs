//! What runs only in the editor. Godot starts an extension's plugins itself, so there is nothing to
//! enable.

mod first_scan;
mod gltf_collision;
mod gltf_surfaces;
mod menu;
mod new_course;
mod packed_maps;
mod starter_shapes;
mod tint;

use godot::classes::{
    EditorImportPlugin, EditorPlugin, GDScript, GltfDocument, IEditorPlugin, ResourceLoader,
};
use godot::prelude::*;

use gltf_collision::SurfGltfCollisionPlugin;
use gltf_surfaces::SurfGltfSurfaces;
use packed_maps::SurfPackedMaps;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct SurfImportPlugin {
    importers: Option<(Gd<EditorImportPlugin>, Gd<SurfGltfCollisionPlugin>)>,
    surfaces: Option<Gd<SurfGltfSurfaces>>,
    packed_maps: Option<Gd<SurfPackedMaps>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SurfImportPlugin {
    fn enter_tree(&mut self) {
        let Some(levels) = level_importer() else {
            return;
        };
        let packed_maps = self.packed_maps.insert(SurfPackedMaps::new_gd());
        ResourceLoader::singleton().add_resource_format_loader(&*packed_maps);
        let gltf = SurfGltfCollisionPlugin::new_gd();
        self.base_mut().add_import_plugin(&levels);
        self.base_mut().add_scene_post_import_plugin(&gltf);
        self.importers = Some((levels, gltf));
        let surfaces = self.surfaces.insert(SurfGltfSurfaces::new_gd());
        GltfDocument::register_gltf_document_extension(&*surfaces);
        first_scan::after_late_start(&self.base().callable("import_missed_levels"));
    }

    fn exit_tree(&mut self) {
        if let Some(loader) = self.packed_maps.take() {
            ResourceLoader::singleton().remove_resource_format_loader(&loader);
        }
        if let Some(surfaces) = self.surfaces.take() {
            GltfDocument::unregister_gltf_document_extension(&surfaces);
        }
        if let Some((levels, gltf)) = self.importers.take() {
            self.base_mut().remove_import_plugin(&levels);
            self.base_mut().remove_scene_post_import_plugin(&gltf);
        }
    }
}

#[godot_api]
impl SurfImportPlugin {
    /// Holds no borrow, since the editor runs frames during an import.
    #[func(gd_self)]
    fn import_missed_levels(_this: Gd<Self>, _has_changes: bool) {
        first_scan::import_missed_levels();
    }
}

/// The script is part of the library, so it works wherever the addon's folder is.
fn level_importer() -> Option<Gd<EditorImportPlugin>> {
    let mut script = GDScript::new_gd();
    script.set_source_code(include_str!("level_importer.gd"));
    script.reload();
    script.instantiate(&[]).try_to().ok()
}
