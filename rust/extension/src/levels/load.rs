//! Chooses a reader by the file's extension, and by whether the game still holds the file.

use std::sync::Mutex;

use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, FileAccess, Node3D};
use godot::prelude::*;
use surf_compiled::Task;
use surf_levels::{Error, Format};

use super::file::open;
use super::loaded::Loaded;
use super::settings::Settings;
use super::{compiled, gltf, scene};
use crate::build::nodes::{attach, node_name};

pub(super) fn load(path: &GString, settings: &Settings) -> Result<Loaded, Error> {
    let name = node_name(&path.get_file().get_basename().to_string());
    let format = match path.get_extension().to_lower().to_string().as_str() {
        "map" => Some(Format::Map),
        "vmf" => Some(Format::Vmf),
        "glb" | "gltf" => None,
        "bsp" | "bz2" | "pk3" if FileAccess::file_exists(path) => {
            let file = compiled::read_file(path)?;
            let level = surf_compiled::read(file, &compiled::options(path, settings))?;
            return Ok(Task::run(|progress| {
                compiled::build(level, path, settings, progress)
            }));
        }
        "bsp" | "bz2" | "pk3" => return Ok(as_imported(load_imported(path)?, settings)),
        _ => {
            return Err(Error::new(
                "expected a .map, .vmf, .bsp, .bsp.bz2, .pk3, .glb or .gltf file",
            ));
        }
    };
    let mut loaded = match (format, FileAccess::file_exists(path)) {
        (Some(format), true) => {
            let options = &settings.options;
            let level = surf_levels::read_detailed(read(path)?.as_slice(), format, options)?;
            Task::run(|progress| scene::build(&level, &name, settings, progress)).finish()
        }
        (Some(_), false) => return Ok(as_imported(load_imported(path)?, settings)),
        (None, true) => gltf::load(&read(path)?, &path.get_base_dir(), settings)?,
        (None, false) => gltf::finish(load_imported(path)?, settings),
    };
    if format.is_none() {
        loaded.root.set_name(&name);
    }
    if settings.add_sun {
        add_sun(&loaded.root);
    }
    Ok(loaded)
}

/// An exported game holds the scene that the editor imported, and not the file itself.
fn load_imported(path: &GString) -> Result<Gd<Node3D>, Error> {
    let exists =
        path.begins_with("res://") && godot::classes::ResourceLoader::singleton().exists(path);
    let scene = exists.then(|| try_load::<PackedScene>(path).ok()).flatten();
    (scene.and_then(|scene| scene.try_instantiate_as()))
        .ok_or_else(|| Error::new("there is no such file"))
}

fn as_imported(root: Gd<Node3D>, settings: &Settings) -> Loaded {
    let is_default = settings.options == surf_levels::Options::default()
        && settings.material_folder.is_empty()
        && settings.game_folders.is_empty()
        && settings.add_sun;
    let warning = "the game holds only the imported scene, so the Import dock's options apply, and not the loader's";
    Loaded {
        root,
        warnings: Vec::from_iter((!is_default).then(|| warning.to_owned())),
    }
}

fn read(path: &GString) -> Result<PackedByteArray, Error> {
    let mut file = open(path)?;
    let length = file.get_length();
    surf_levels::limits::check_file_size(length)?;
    Ok(file.get_buffer(length as i64))
}

/// Without shadows, since most levels have a roof. A dim light from the other side keeps the faces
/// that it misses from going black in a scene with no environment.
fn add_sun(root: &Gd<Node3D>) {
    for (name, pitch, yaw, energy) in [("Sun", -50.0, 35.0, 1.0), ("Fill", 30.0, 215.0, 0.5)] {
        let mut light = DirectionalLight3D::new_alloc();
        light.set_rotation_degrees(Vector3::new(pitch, yaw, 0.0));
        light.set_param(Param::ENERGY, energy);
        light.set_sky_mode(SkyMode::LIGHT_ONLY);
        attach(&mut light, name, &mut root.clone(), root);
    }
}
