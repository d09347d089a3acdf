use godot::prelude::*;

/// The loader's properties, checked.
pub(super) struct Settings {
    pub options: surf_levels::Options,
    pub material_folder: GString,
    /// Paths of the operating system.
    pub game_folders: Vec<std::path::PathBuf>,
    pub collide_all_meshes: bool,
    pub add_sun: bool,
}
