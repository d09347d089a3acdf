//! Plays a mover in the editor. Only what is drawn moves, so the scene is saved as it was.

use godot::classes::{RenderingServer, VisualInstance3D};
use godot::prelude::*;

use crate::logic::{descendants_riding, moved_in_own_axes};

pub(super) fn show(node: &Gd<Node3D>, motion: Transform3D) {
    let at = moved_in_own_axes(node.get_global_transform(), motion);
    for (below, place) in descendants_riding(node) {
        if let Ok(visual) = below.try_cast::<VisualInstance3D>() {
            RenderingServer::singleton().instance_set_transform(visual.get_instance(), at * place);
        }
    }
}
