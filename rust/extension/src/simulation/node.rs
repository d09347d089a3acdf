//! Taking in what scripts wrote to the node, and writing the character back to it.

use godot::classes::CharacterBody3D;
use godot::prelude::*;

use super::Core;
use crate::physics::upright_at;
use crate::support::convert::{ToGlam, ToGodotVector};

impl Core {
    /// Takes in the node's position and velocity. Returns whether the node is just as it was left.
    /// A value that is not finite is an error, and is replaced.
    pub(super) fn take_in(&mut self, body: &Gd<CharacterBody3D>, is_in_tree: bool) -> bool {
        let (state, node) = (self.character.state_mut(), &**body);
        let velocity = node.get_velocity();
        let transform = match is_in_tree {
            true => node.get_global_transform(),
            false => node.get_transform(),
        };
        if !velocity.is_finite() {
            godot_error!("SurfCharacterBody3D: velocity must be finite, not {velocity}.");
            body.clone().set_velocity(state.velocity.to_godot());
        } else if velocity.to_glam() != state.velocity {
            state.set_velocity(velocity.to_glam());
        }

        let seen = self.seen.replace(transform);
        if seen == Some(transform) {
            return true;
        }
        let position = transform.origin;
        if !position.is_finite() {
            godot_error!("SurfCharacterBody3D: position must be finite, not {position}.");
        } else if seen.is_none_or(|seen| seen.origin != position) {
            self.character.place(position.to_glam());
        }
        false
    }

    /// Puts the node where the character is.
    pub(super) fn write_out(&mut self, body: &mut Gd<CharacterBody3D>) {
        let state = self.character.state();
        if body.is_inside_tree() {
            body.set_global_transform(upright_at(state.position));
        } else {
            body.set_position(state.position.to_godot());
        }
        body.set_velocity(state.velocity.to_godot());
        self.seen = Some(transform_of(body));
    }
}

/// Outside the tree there is no global transform, and the local one will become it.
pub(super) fn transform_of(body: &Gd<CharacterBody3D>) -> Transform3D {
    if body.is_inside_tree() {
        body.get_global_transform()
    } else {
        body.get_transform()
    }
}
