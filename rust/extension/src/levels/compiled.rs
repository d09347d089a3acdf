//! A compiled map as nodes.

use godot::prelude::*;
use surf_compiled::{CompiledLevel, Options, Progress, limits};
use surf_levels::Error;

use super::file::open;
use super::loaded::Loaded;
use super::scene;
use super::settings::Settings;
use crate::build::baked::{Site, add_scenery};
use crate::build::nodes::node_name;

/// In pieces, so that a large file is never held twice.
pub(super) fn read_file(path: &GString) -> Result<Vec<u8>, Error> {
    const PIECE: usize = 1 << 20;
    let mut file = open(path)?;
    let length = file.get_length();
    limits::check_size("the file", length, limits::MAX_UNPACKED_BYTES)?;
    let mut bytes = Vec::with_capacity(length as usize);
    for _ in 0..(length as usize).div_ceil(PIECE) {
        bytes.extend_from_slice(file.get_buffer(PIECE as i64).as_slice());
    }
    Ok(bytes)
}

pub(super) fn options(path: &GString, settings: &Settings) -> Options {
    let mut options = Options::default();
    options.level = settings.options.clone();
    options.game_folders = settings.game_folders.clone();
    options.file_name = path.get_file().to_string();
    options
}

pub(super) async fn build(
    level: CompiledLevel,
    path: &GString,
    settings: &Settings,
    progress: Progress,
) -> Loaded {
    let (detailed, looks) = level.into_parts();
    let scene = scene::build(&detailed, &name(path), settings, progress.part(0.0, 0.5)).await;
    let site = Site {
        level: detailed.level(),
        options: &settings.options,
        material_folder: &settings.material_folder,
        root: &scene.root,
        world: &scene.world,
        entities: &scene.entities,
    };
    add_scenery(site, looks, progress.part(0.5, 1.0)).await;
    scene.finish()
}

fn name(path: &GString) -> String {
    let stem = path.get_file().get_basename();
    let is_packed = stem.get_extension().to_lower() == "bsp";
    node_name(&if is_packed { stem.get_basename() } else { stem }.to_string())
}
