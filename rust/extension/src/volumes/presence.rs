//! Keeps a volume out of the physics engine while nothing there could notice it.
//!
//! Swept crossings need no engine, and GodotPhysics3D's rays and sweeps slow down with every area
//! in the world, however far away.

use std::cell::Cell;

use godot::classes::area_3d::SpaceOverride;
use godot::classes::collision_object_3d::DisableMode;
use godot::classes::{Area3D, PhysicsServer3D};
use godot::prelude::*;

/// What a node remembers of its `monitoring`, in and out of the tree.
#[derive(Default)]
pub(super) struct Monitoring {
    pub has_been_on: Cell<bool>,
}

impl Monitoring {
    /// Gives a new volume the defaults under which the engine has no use for it.
    pub fn start_unseen(base: &Base<Area3D>) -> Self {
        let mut area = base.to_init_gd();
        area.set_monitoring(false);
        area.set_collision_layer(0);
        Self::default()
    }
}

/// The signals that an `Area3D` emits only while it is monitoring.
pub(super) struct OverlapSignals([StringName; 8]);

impl OverlapSignals {
    pub fn new() -> Self {
        let names = [
            "body_entered",
            "body_exited",
            "body_shape_entered",
            "body_shape_exited",
            "area_entered",
            "area_exited",
            "area_shape_entered",
            "area_shape_exited",
        ];
        Self(names.map(StringName::from))
    }

    pub fn are_heard(&self, area: &Area3D) -> bool {
        self.0.iter().any(|signal| area.has_connections(signal))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Presence {
    /// In the engine, where entering the tree put it.
    #[default]
    Undecided,
    Withdrawn,
    /// For good, so that switching `monitoring` off and on again has no delay.
    Present,
}

impl Presence {
    pub fn review(&mut self, area: &Area3D, space: Rid) {
        // Godot itself moves such an area in and out of the space.
        let may_be_disabled =
            || !area.can_process() && area.get_disable_mode() == DisableMode::REMOVE;
        if *self == Self::Present || may_be_disabled() {
            return;
        }
        let (presence, space) = match is_noticeable(area) {
            true => (Self::Present, space),
            false => (Self::Withdrawn, Rid::Invalid),
        };
        if std::mem::replace(self, presence) != presence {
            PhysicsServer3D::singleton().area_set_space(area.get_rid(), space);
        }
    }
}

/// Whether the area detects anything, can be found by anything, or acts on other bodies.
fn is_noticeable(area: &Area3D) -> bool {
    area.is_monitoring() || area.get_collision_layer() != 0 || has_overrides(area)
}

pub(super) fn has_overrides(area: &Area3D) -> bool {
    area.get_gravity_space_override_mode() != SpaceOverride::DISABLED
        || area.get_linear_damp_space_override_mode() != SpaceOverride::DISABLED
        || area.get_angular_damp_space_override_mode() != SpaceOverride::DISABLED
        || area.get_wind_force_magnitude() != 0.0
}
