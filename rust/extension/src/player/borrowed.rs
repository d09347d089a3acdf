//! A user's node that the body places on each rendered frame.

use godot::classes::node::PhysicsInterpolationMode;
use godot::prelude::*;

/// A node as it was found, to hand it back.
pub(super) struct Borrowed {
    transform: Transform3D,
    top_level: bool,
    interpolation: PhysicsInterpolationMode,
}

impl Borrowed {
    /// Frees the node from its parent's transform and from the engine's interpolation.
    pub fn take(node: &mut Gd<Node3D>) -> Self {
        let found = Self {
            transform: node.get_transform(),
            top_level: node.is_set_as_top_level(),
            interpolation: node.get_physics_interpolation_mode(),
        };
        node.set_as_top_level(true);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        found
    }

    pub fn give_back(self, node: &mut Gd<Node3D>) {
        node.set_as_top_level(self.top_level);
        node.set_physics_interpolation_mode(self.interpolation);
        if node.get_parent().is_some() {
            node.set_transform(self.transform);
        }
    }
}
