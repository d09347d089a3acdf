//! What the nodes that follow a body share.

use godot::prelude::*;
use godot::signal::ConnectHandle;

/// Signal connections that end when this is dropped.
#[derive(Default)]
pub struct Subscriptions(pub Vec<ConnectHandle>);

impl Drop for Subscriptions {
    fn drop(&mut self) {
        let live = self.0.drain(..).filter(ConnectHandle::is_connected);
        live.for_each(ConnectHandle::disconnect);
    }
}

/// Whether a node is in a running game's tree, and so should follow its links.
pub fn is_live(node: &Node) -> bool {
    node.is_inside_tree() && !godot::classes::Engine::singleton().is_editor_hint()
}

/// The configuration warning of a node that follows a body.
pub fn warn_of_no_body(found: bool) -> PackedStringArray {
    let warning =
        "There is no body to follow. Put this node under a SurfCharacterBody3D, or set Body.";
    (!found).then(|| warning.into()).into_iter().collect()
}
