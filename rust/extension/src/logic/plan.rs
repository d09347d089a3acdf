//! What a node adds to its world's logic.

use godot::classes::Area3D;
use godot::prelude::*;
use surf_movement::logic::Circuit;
use surf_movement::volumes::Name;

/// A node that has a circuit.
pub trait Owner {
    /// Asked before the next tick or frame, so that the node's family is in the tree by then.
    fn plan(&self) -> Option<Plan>;
}

pub struct Plan {
    pub circuit: Circuit,
    /// Tells the circuit from another that a node of the same path had.
    pub identity: Name,
    pub nodes: Vec<Planned>,
    /// Volumes that parts only hear of, and do not move or switch.
    pub heard: Vec<(Gd<Area3D>, u32)>,
    /// For the solids of parts that start off, which are built on none.
    pub solid_layer: u32,
}

/// A node that a part moves and switches.
pub struct Planned {
    pub node: Gd<Node3D>,
    pub part: u32,
    /// The circuit's axes are the node's own, and not its parent's.
    pub is_own_frame: bool,
}

/// `motion` is along the axes of `rest`, and takes no account of its scale.
pub fn moved_in_own_axes(rest: Transform3D, motion: Transform3D) -> Transform3D {
    let axes = rest.basis.to_cols().map(Vector3::normalized_or_zero);
    let basis = Basis::from_cols(axes[0], axes[1], axes[2]);
    let turned = match motion.basis == Basis::IDENTITY {
        true => rest.basis,
        false => basis * motion.basis * basis.transposed() * rest.basis,
    };
    Transform3D::new(turned, rest.origin + basis * motion.origin)
}
