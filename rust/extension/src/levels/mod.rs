//! Level files to scenes, for the editor and for running games alike.

pub(crate) mod colliders;
mod folder;
mod geometry;
mod gltf;
mod gltf_check;
mod grid;
pub(crate) mod loader;
mod materials;
mod scene;
mod volumes;

use godot::classes::directional_light_3d::SkyMode;
use godot::classes::file_access::ModeFlags;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, FileAccess, Node3D};
use godot::meta::AsArg;
use godot::prelude::*;
use surf_levels::{Error, Format, Placement};

use crate::support::convert::ToGodotVector;

const SPAWN_GROUP: &str = "surf_spawn";

/// The loader's properties, checked.
struct Settings {
    options: surf_levels::Options,
    material_folder: GString,
    collide_all_meshes: bool,
    add_sun: bool,
}

/// A scene, and what to tell the user about it.
struct Loaded {
    root: Gd<Node3D>,
    warnings: Vec<String>,
}

fn load(path: &GString, settings: &Settings) -> Result<Loaded, Error> {
    let format = match path.get_extension().to_lower().to_string().as_str() {
        "map" => Some(Format::Map),
        "vmf" => Some(Format::Vmf),
        "glb" | "gltf" => None,
        "bsp" => {
            return Err(Error::new(
                "a compiled .bsp cannot be read; use its .vmf or .map",
            ));
        }
        _ => return Err(Error::new("expected a .map, .vmf, .glb or .gltf file")),
    };
    let name = node_name(&path.get_file().get_basename().to_string());
    let mut loaded = match (format, FileAccess::file_exists(path)) {
        (Some(format), true) => scene::build(
            surf_levels::read(read(path)?.as_slice(), format, &settings.options)?,
            &name,
            settings,
        ),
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
        && settings.add_sun;
    let warning = "the game holds only the imported scene, so the Import dock's options apply, and not the loader's";
    Loaded {
        root,
        warnings: Vec::from_iter((!is_default).then(|| warning.to_owned())),
    }
}

fn read(path: &GString) -> Result<PackedByteArray, Error> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        Error::new(format!(
            "cannot open the file ({:?})",
            FileAccess::get_open_error()
        ))
    })?;
    let length = file.get_length();
    surf_levels::limits::check_file_size(length)?;
    Ok(file.get_buffer(length as i64))
}

/// Records on the root where to begin and how far the level reaches.
fn mark(root: &Gd<Node3D>, start: Option<Placement>, bounds: Aabb) {
    let start = start.map_or(Transform3D::IDENTITY.translated(bounds.center()), transform);
    let mut root = root.clone();
    root.set_meta("surf_start", &start.to_variant());
    root.set_meta("surf_bounds", &bounds.to_variant());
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

/// Adds a node so that it is saved with the scene.
fn attach<T: Inherits<Node>>(
    node: &mut Gd<T>,
    name: impl AsArg<GString>,
    parent: &mut Node,
    root: &Gd<Node3D>,
) {
    node.upcast_mut::<Node>().set_name(name);
    parent.add_child_ex(&*node).force_readable_name(true).done();
    node.upcast_mut::<Node>().set_owner(root);
}

/// Text from a level, without anything that means something in a node path.
fn node_name(text: &str) -> String {
    const MAX_CHARS: usize = 64;
    let plain = |c: char| {
        if c.is_alphanumeric() || c == '-' {
            c
        } else {
            '_'
        }
    };
    let name: String = text.chars().take(MAX_CHARS).map(plain).collect();
    if name.is_empty() {
        "Unnamed".to_owned()
    } else {
        name
    }
}

fn transform(Placement { position, rotation }: Placement) -> Transform3D {
    let [x, y, z] = glam::Vec3::AXES.map(|axis| (rotation * axis).to_godot());
    Transform3D::new(Basis::from_cols(x, y, z), position.to_godot())
}
