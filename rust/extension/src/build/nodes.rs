//! Naming, placing and adding the nodes of a scene that is not yet in the tree.

use godot::meta::AsArg;
use godot::prelude::*;
use surf_levels::Placement;

use crate::support::convert::ToGodotVector;

/// Adds a node so that it is saved with the scene.
pub fn attach<T: Inherits<Node>>(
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
pub fn node_name(text: &str) -> String {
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

pub fn transform(Placement { position, rotation }: Placement) -> Transform3D {
    let [x, y, z] = glam::Vec3::AXES.map(|axis| (rotation * axis).to_godot());
    Transform3D::new(Basis::from_cols(x, y, z), position.to_godot())
}
