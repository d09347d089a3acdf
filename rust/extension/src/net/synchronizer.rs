//! `SurfSynchronizer`.

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::hub;
use super::line::SERVER;
use crate::body::SurfCharacterBody3D;

const NO_BODY: &str = "A synchronizer works only as a direct child of a SurfCharacterBody3D.";
const COLLIDES: &str = "Players would collide with each other, which cannot be predicted. Put the body on a collision layer that its own mask leaves out, and add that layer to the masks of your volumes.";
const PUSHES: &str =
    "The body has a Push Force. Rigid bodies differ between peers, so each push will be corrected.";

/// Puts its parent [SurfCharacterBody3D] online, over the node's own [member Node.multiplayer].
///
/// Add it under the body on every peer, with the body at the same path, and set [member peer_id]. That peer plays the body as usual, with no delay. The server runs the same commands and has the last word, and every other peer sees the body move smoothly.
///
/// Teleport, push and respawn a body on the server, and its owner follows.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurfSynchronizer {
    /// The peer that plays the body, where it is driven by its [member SurfCharacterBody3D.control_mode]. On every other peer this node drives it. 1 is the server.
    #[export]
    #[var(set)]
    #[init(val = SERVER)]
    peer_id: i32,
    base: Base<Node>,
}

#[godot_api]
impl SurfSynchronizer {
    /// Emitted on the owner when the server has overruled its prediction. `error` is how far that moved the body.
    #[signal]
    fn corrected(error: Vector3);

    #[func]
    fn set_peer_id(&mut self, peer_id: i32) {
        if peer_id < SERVER {
            return godot_error!("SurfSynchronizer: peer_id must be 1 or more, not {peer_id}.");
        }
        if std::mem::replace(&mut self.peer_id, peer_id) != peer_id && self.base().is_inside_tree()
        {
            self.join();
        }
    }
}

#[godot_api]
impl INode for SurfSynchronizer {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.join(),
            NodeNotification::PATH_RENAMED if self.base().is_inside_tree() => self.join(),
            NodeNotification::EXIT_TREE if hub::leave(self.base().instance_id()) => {
                self.body().iter_mut().for_each(|it| {
                    it.bind_mut().set_driven(None);
                });
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let Some(body) = self.body() else {
            return [NO_BODY.into()].into();
        };
        let pushes = body.bind().simulation().switches.get().push_force > 0.0;
        let warnings = [(COLLIDES, hub::collide(&body, &body)), (PUSHES, pushes)];
        (warnings.into_iter())
            .filter(|&(_, applies)| applies)
            .map(|(warning, _)| warning.into())
            .collect()
    }
}

impl SurfSynchronizer {
    fn body(&self) -> Option<Gd<SurfCharacterBody3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn join(&self) {
        if Engine::singleton().is_editor_hint() {
            return;
        }
        hub::leave(self.base().instance_id());
        match self.body() {
            Some(body) => hub::join(self.base().clone(), body, self.peer_id),
            None => godot_error!("{NO_BODY}"),
        }
    }
}
