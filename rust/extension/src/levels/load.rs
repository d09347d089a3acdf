//! The half of loading that makes nodes.

use std::sync::Mutex;

use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Node3D};
use godot::prelude::*;
use surf_compiled::looks::Looks;
use surf_compiled::{Furnishings, Progress, Task};
use surf_levels::{DetailedLevel, Error};

use super::loaded::Loaded;
use super::reading::{Contents, read};
use super::settings::Settings;
use super::{dressing, gltf, scene, zones};
use crate::build::baked::{add_furniture, add_scenery};
use crate::build::nodes::{attach, node_name};
use crate::build::{Materials, Stock};

/// Both halves at once.
pub(super) fn load(path: &GString, settings: &Settings) -> Result<Loaded, Error> {
    let options = settings.options.clone();
    let contents = Task::run(|progress| read(path.to_string(), options, progress))?;
    // With no display, Godot's renderer cannot make materials on two threads at once. The main thread
    // never waits, since the others wait for it.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = (!godot::init::is_main_thread()).then(|| ONE_AT_A_TIME.lock());
    Task::run(|progress| build(contents, path, settings, progress))
}

pub(super) async fn build(
    contents: Contents,
    path: &GString,
    settings: &Settings,
    progress: Progress,
) -> Result<Loaded, Error> {
    let name = name(path);
    let add_zones = |detailed: &mut DetailedLevel| {
        zones::add(
            detailed.level_mut(),
            &settings.options.level,
            path,
            &settings.zone_file,
        )
    };
    let finish_gltf = |loaded: Loaded| {
        dressing::set_layers(&loaded.root, settings);
        loaded
    };
    let mut loaded = match contents {
        Contents::Compiled(level) => {
            let (mut detailed, looks) = level.into_parts();
            add_zones(&mut detailed)?;
            return Ok(compiled(detailed, looks, &name, settings, progress).await);
        }
        Contents::Drawn(mut level) => {
            add_zones(&mut level.0)?;
            drawn(*level, &name, settings, progress).await
        }
        Contents::Gltf(file) => finish_gltf(gltf::load(
            &file.as_slice().into(),
            &path.get_base_dir(),
            settings,
        )?),
        Contents::Imported { is_gltf: true } => {
            finish_gltf(gltf::finish(load_imported(path)?, settings))
        }
        Contents::Imported { is_gltf: false } => {
            return Ok(as_imported(load_imported(path)?, settings));
        }
    };
    if loaded.root.get_name() != name.as_str() {
        loaded.root.set_name(&name);
    }
    if settings.lightmap_texel_size > 0.0 {
        let warning = dressing::unwrap_lightmaps(&loaded.root, settings.lightmap_texel_size);
        loaded.warnings.extend(warning);
    }
    if settings.add_sun {
        add_sun(&loaded.root);
    }
    Ok(loaded)
}

async fn compiled(
    detailed: DetailedLevel,
    looks: Looks,
    name: &str,
    settings: &Settings,
    progress: Progress,
) -> Loaded {
    let materials = materials(&detailed, settings);
    let scene = scene::build(
        &detailed,
        name,
        settings,
        materials,
        progress.part(0.0, 0.5),
    )
    .await;
    add_scenery(
        scene.site(&detailed, settings),
        looks,
        progress.part(0.5, 1.0),
    )
    .await;
    scene.finish()
}

async fn drawn(
    (detailed, furnishings): (DetailedLevel, Furnishings),
    name: &str,
    settings: &Settings,
    progress: Progress,
) -> Loaded {
    let Furnishings {
        library,
        found,
        props,
    } = furnishings;
    let mut stock = Stock::new(library.materials, library.textures);
    let materials = materials(&detailed, settings).with_stock(&mut stock, &found);
    let scene = scene::build(
        &detailed,
        name,
        settings,
        materials,
        progress.part(0.0, 0.9),
    )
    .await;
    let site = scene.site(&detailed, settings);
    add_furniture(
        site,
        &props,
        &library.models,
        &mut stock,
        progress.part(0.9, 1.0),
    )
    .await;
    scene.finish()
}

fn materials<'l>(detailed: &'l DetailedLevel, settings: &Settings) -> Materials<'l> {
    let wanted = &detailed.level().materials;
    Materials::new(
        wanted,
        &settings.material_folder,
        settings.options.level.scale,
    )
}

fn name(path: &GString) -> String {
    node_name(&zones::stem(&path.get_file()).to_string())
}

fn load_imported(path: &GString) -> Result<Gd<Node3D>, Error> {
    let exists =
        path.begins_with("res://") && godot::classes::ResourceLoader::singleton().exists(path);
    let scene = exists.then(|| try_load::<PackedScene>(path).ok()).flatten();
    (scene.and_then(|scene| scene.try_instantiate_as()))
        .ok_or_else(|| Error::new("there is no such file"))
}

fn as_imported(root: Gd<Node3D>, settings: &Settings) -> Loaded {
    let mut usual = surf_compiled::Options::default();
    usual.extras.runs_logic = true;
    let layers = (
        settings.collision_layer,
        settings.volume_layer,
        settings.volume_mask,
    );
    let is_default = settings.options == usual
        && layers == (1, 1, u32::MAX)
        && settings.material_folder.is_empty()
        && settings.zone_file.is_empty()
        && settings.add_sun;
    let warning = "the game holds only the imported scene, so the Import dock's options apply, and not the loader's";
    Loaded {
        root,
        warnings: Vec::from_iter((!is_default).then(|| warning.to_owned())),
    }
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
