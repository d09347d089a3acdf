use godot::prelude::*;

/// The loader's properties, checked.
#[derive(Clone)]
pub(super) struct Settings {
    pub options: surf_compiled::Options,
    pub material_folder: GString,
    pub collide_all_meshes: bool,
    pub add_sun: bool,
}
