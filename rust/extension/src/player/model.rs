//! The visible body of a third-person character, or of another player.

use godot::classes::CharacterBody3D;
use godot::prelude::*;

use super::borrowed::Borrowed;
use crate::simulation::View;

pub(super) struct Model {
    node: Gd<Node3D>,
    /// Its place, turn and scale as they were set up, measured from the feet.
    rest: Transform3D,
    borrowed: Borrowed,
}

impl Model {
    /// `None` until both are in the tree.
    pub fn borrow(mut node: Gd<Node3D>, body: &Gd<CharacterBody3D>) -> Option<Self> {
        (node.is_inside_tree() && body.is_inside_tree()).then(|| {
            let rest = match body.is_ancestor_of(&node) && !node.is_set_as_top_level() {
                true => body.get_global_transform().affine_inverse() * node.get_global_transform(),
                false => Transform3D::new(node.get_basis(), Vector3::ZERO),
            };
            Self {
                rest,
                borrowed: Borrowed::take(&mut node),
                node,
            }
        })
    }

    /// Hands the node back unless it is `wanted`.
    pub fn keep_if(mut self, wanted: Option<&Gd<Node3D>>) -> Option<Self> {
        if !self.node.is_instance_valid() {
            return None;
        }
        if wanted == Some(&self.node) {
            return Some(self);
        }
        self.borrowed.give_back(&mut self.node);
        None
    }

    pub fn place(&mut self, feet: View) {
        if self.node.is_instance_valid() {
            let level = View { pitch: 0.0, ..feet };
            self.node.set_transform(level.transform() * self.rest);
        }
    }
}
