//! The physics bodies and volumes that go where a part's node goes.

use godot::classes::physics_server_3d::BodyState;
use godot::classes::{Area3D, CollisionShape3D, PhysicsServer3D, StaticBody3D};
use godot::prelude::*;

use crate::volumes;

#[derive(Default)]
pub(super) struct Pieces {
    /// Each with its transform relative to the node.
    solids: Vec<(Gd<StaticBody3D>, Transform3D)>,
    areas: Vec<(InstanceId, Transform3D)>,
    /// From the node's origin to the furthest corner of any shape, before the node's own scale.
    pub radius: f32,
}

/// The node, and all below it that move with it, with their transforms relative to it.
pub fn descendants_riding(node: &Gd<Node3D>) -> Vec<(Gd<Node3D>, Transform3D)> {
    let mut found = vec![(node.clone(), Transform3D::IDENTITY)];
    let mut next = 0;
    while let Some((parent, place)) = found.get(next).cloned() {
        let children = parent.get_children();
        let children = children
            .iter_shared()
            .filter_map(|it| it.try_cast::<Node3D>().ok());
        for child in children.filter(|child| !child.is_set_as_top_level()) {
            let place = place * child.get_transform();
            found.push((child, place));
        }
        next += 1;
    }
    found
}

impl Pieces {
    pub fn under(node: &Gd<Node3D>) -> Self {
        let mut pieces = Self::default();
        for (node, place) in descendants_riding(node) {
            match_class! { node,
                solid @ StaticBody3D => pieces.solids.push((solid, place)),
                area @ Area3D => pieces.areas.push((area.instance_id(), place)),
                holder @ CollisionShape3D => {
                    if let Some(outline) = holder.get_shape().and_then(|it| it.get_debug_mesh()) {
                        let bounds = place * outline.get_aabb();
                        let corner = bounds.position.abs().coord_max(bounds.end().abs());
                        pieces.radius = pieces.radius.max(corner.length());
                    }
                },
                _ => {},
            }
        }
        pieces
    }

    fn live_solids(&self) -> impl Iterator<Item = &(Gd<StaticBody3D>, Transform3D)> {
        (self.solids.iter()).filter(|(solid, _)| solid.is_instance_valid())
    }

    /// Moves them in the physics world alone, so that nothing is drawn elsewhere.
    pub fn put_at(&self, node_at: Transform3D) {
        let mut server = PhysicsServer3D::singleton();
        for (solid, place) in self.live_solids() {
            let place = (node_at * *place).to_variant();
            server.body_set_state(solid.get_rid(), BodyState::TRANSFORM, &place);
        }
    }

    /// With `None`, volumes are where their nodes are.
    pub fn hold_volumes(&self, node_at: Option<Transform3D>) {
        for &(area, place) in &self.areas {
            volumes::hold(area, node_at.map(|node_at| node_at * place));
        }
    }

    /// `spare_layer` is for those whose nodes have none.
    pub fn switch(&self, is_on: bool, spare_layer: u32) {
        let mut server = PhysicsServer3D::singleton();
        for (solid, _) in self.live_solids() {
            let layer = Some(solid.get_collision_layer()).filter(|layer| *layer != 0);
            let layer = if is_on {
                layer.unwrap_or(spare_layer)
            } else {
                0
            };
            server.body_set_collision_layer(solid.get_rid(), layer);
        }
    }

    pub fn solids(&self) -> Vec<Gd<StaticBody3D>> {
        self.live_solids().map(|(solid, _)| solid.clone()).collect()
    }
}
