//! What every format's reader gives.

use godot::prelude::*;
use surf_levels::Placement;

use crate::build::nodes::transform;

pub(super) const SPAWN_GROUP: &str = "surf_spawn";

/// A scene, and what to tell the user about it.
pub(super) struct Loaded {
    pub root: Gd<Node3D>,
    pub warnings: Vec<String>,
}

/// Records on the root where to begin and how far the level reaches.
pub(super) fn mark(root: &Gd<Node3D>, start: Option<Placement>, bounds: Aabb) {
    let start = start.map_or(Transform3D::IDENTITY.translated(bounds.center()), transform);
    let mut root = root.clone();
    root.set_meta("surf_start", &start.to_variant());
    root.set_meta("surf_bounds", &bounds.to_variant());
}
