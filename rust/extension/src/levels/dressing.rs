//! What the loader's options change in a finished scene.

use godot::classes::geometry_instance_3d::GiMode;
use godot::classes::{ArrayMesh, MeshInstance3D, StaticBody3D};
use godot::prelude::*;

use super::colliders::descendants;
use super::settings::Settings;

pub(super) fn set_layers(root: &Gd<Node3D>, settings: &Settings) {
    // A scene that the editor imported may have been given layers of its own.
    if settings.collision_layer != 1 {
        let bodies = descendants::<StaticBody3D>(root).into_iter();
        bodies.for_each(|mut body| body.set_collision_layer(settings.collision_layer));
    }
}

/// Returns a warning if any mesh is left without.
pub(super) fn unwrap_lightmaps(root: &Gd<Node3D>, texel_size: f32) -> Option<String> {
    if !godot::classes::Os::singleton().has_feature("editor") {
        return Some("only Godot's editor can make lightmap UVs, so the level has none".to_owned());
    }
    let mut failures = 0;
    for mut instance in descendants::<MeshInstance3D>(root) {
        if let Some(Ok(mut mesh)) = instance.get_mesh().map(Gd::try_cast::<ArrayMesh>) {
            let outcome = mesh.lightmap_unwrap(instance.get_transform(), texel_size);
            failures += usize::from(outcome != godot::global::Error::OK);
            instance.set_gi_mode(GiMode::STATIC);
        }
    }
    (failures > 0).then(|| format!("Godot could not make lightmap UVs for {failures} meshes"))
}
