//! Keeps far-off volumes from slowing GodotPhysics3D's rays and sweeps.
//!
//! That engine's tree holds up to 128 shapes in a leaf, and a query tests all those of each leaf
//! that it touches. A full leaf splits, and leaves never merge. So crowding the volumes with
//! fillers for a moment leaves the same tree with smaller leaves.

use godot::classes::PhysicsServer3D;
use godot::prelude::*;

use crate::runs::physics_engine;

/// Fewer volumes than this would not fill a leaf, even with their fillers.
pub(super) const BATCH: usize = 32;
/// More gain little, and each takes a microsecond or two.
const FILLERS_PER_VOLUME: usize = 4;
/// Metres.
const FILLER_HALF_SIZE: f32 = 0.01;

/// Where a volume is in the engine's trees.
pub(super) struct Site {
    pub center: Vector3,
    /// These have a tree of their own.
    pub is_monitorable: bool,
}

/// Nothing can see the fillers: they are on no layer, and are gone before the engine steps.
pub(super) fn thin_leaves(space: Rid, sites: impl Iterator<Item = Site>) {
    if physics_engine() != "GodotPhysics3D" {
        return;
    }
    let mut server = PhysicsServer3D::singleton();
    let shape = server.box_shape_create();
    server.shape_set_data(shape, &Vector3::splat(FILLER_HALF_SIZE).to_variant());
    let fill = |site: Site| {
        let area = server.area_create();
        server.area_set_collision_layer(area, 0);
        server.area_set_collision_mask(area, 0);
        server.area_set_monitorable(area, site.is_monitorable);
        server.area_set_transform(area, Transform3D::new(Basis::IDENTITY, site.center));
        for _ in 0..FILLERS_PER_VOLUME {
            server.area_add_shape(area, shape);
        }
        server.area_set_space(area, space);
        area
    };
    let areas: Vec<Rid> = sites
        .filter(|site| site.center.is_finite())
        .map(fill)
        .collect();
    for rid in areas.into_iter().chain([shape]) {
        server.free_rid(rid);
    }
}
