use godot::prelude::*;

use super::own_scenes::OwnScenes;

/// The loader's properties, checked.
#[derive(Clone)]
pub(super) struct Settings {
    pub options: surf_compiled::Options,
    pub material_folder: GString,
    pub collide_all_meshes: bool,
    pub add_sun: bool,
    pub zone_file: GString,
    pub own_scenes: OwnScenes,
    pub collision_layer: u32,
    pub volume_layer: u32,
    pub volume_mask: u32,
    pub lightmap_texel_size: f32,
}
