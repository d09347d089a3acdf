//! Gives a volume a shape when it is made with Create New Node. One that is loaded, pasted,
//! instantiated or made by a script is left as it is.

use std::collections::HashMap;

use godot::classes::{
    Area3D, BoxShape3D, CollisionShape3D, EditorInterface, EditorPlugin, IEditorPlugin,
};
use godot::prelude::*;

use crate::volumes::{
    SurfGravityZone3D, SurfJumpPad3D, SurfLadder3D, SurfPush3D, SurfTeleport3D, SurfTimerZone3D,
    SurfVolume3D, SurfWater3D,
};

/// The Scene dock emits this when it makes or instantiates a node, and at each redo of making one.
const NODE_CREATED: &str = "node_created";

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct SurfStarterShapes {
    /// The shape node that each volume was given.
    given: HashMap<InstanceId, InstanceId>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SurfStarterShapes {
    fn enter_tree(&mut self) {
        self.base_mut().call_deferred("watch_dock", &[]);
    }
}

#[godot_api]
impl SurfStarterShapes {
    #[func]
    fn watch_dock(&self) {
        let listener = self.base().callable("on_node_created");
        let editor = EditorInterface::singleton().get_base_control();
        let docks = editor.map(|editor| {
            let search = editor.find_children_ex("*").type_("SceneTreeDock");
            search.owned(false).done()
        });
        for mut dock in docks.unwrap_or_default().iter_shared() {
            if dock.has_signal(NODE_CREATED) && !dock.is_connected(NODE_CREATED, &listener) {
                dock.connect(NODE_CREATED, &listener);
            }
        }
    }

    #[func]
    fn on_node_created(&mut self, node: Gd<Node>) {
        if let Some(&holder) = self.given.get(&node.instance_id()) {
            // An undo took the shape out with its volume, and so cleared its owner.
            Gd::try_from_instance_id(holder).into_iter().for_each(own);
        } else if node.get_scene_file_path().is_empty() && size_for(&node).is_some() {
            // Later, since Reparent to New Node has yet to move its shapes in.
            let volume = node.instance_id().to_variant();
            self.base_mut().call_deferred("give_shape", &[volume]);
        }
    }

    #[func]
    fn give_shape(&mut self, volume: InstanceId) {
        let holder = Gd::try_from_instance_id(volume).ok().and_then(add_box);
        (self.given).extend(holder.map(|holder| (volume, holder.instance_id())));
    }
}

/// In metres. `None` for a node that is not a volume.
fn size_for(node: &Gd<Node>) -> Option<Vector3> {
    let [x, y, z] = match_class! { node.clone(),
        _ @ SurfVolume3D => [4.0, 4.0, 4.0],
        _ @ SurfTeleport3D => [4.0, 4.0, 1.0],
        _ @ SurfPush3D => [4.0, 4.0, 8.0],
        _ @ SurfJumpPad3D => [2.0, 0.5, 2.0],
        _ @ SurfGravityZone3D => [8.0, 8.0, 8.0],
        _ @ SurfLadder3D => [1.0, 4.0, 0.25],
        _ @ SurfWater3D => [8.0, 3.0, 8.0],
        _ @ SurfTimerZone3D => [8.0, 4.0, 8.0],
        _ => return None,
    };
    Some(Vector3::new(x, y, z))
}

/// The box stands on the volume's origin, so a volume that is put on a floor is above it.
fn add_box(mut volume: Gd<Area3D>) -> Option<Gd<CollisionShape3D>> {
    let is_bare = volume.is_inside_tree() && volume.get_shape_owners().is_empty();
    let size = size_for(&volume.clone().upcast()).filter(|_| is_bare)?;
    let mut shape = BoxShape3D::new_gd();
    shape.set_size(size);
    let mut holder = CollisionShape3D::new_alloc();
    holder.set_shape(&shape);
    holder.set_position(Vector3::UP * size.y / 2.0);
    volume
        .add_child_ex(&holder)
        .force_readable_name(true)
        .done();
    own(holder.clone().upcast());
    Some(holder)
}

fn own(mut node: Gd<Node>) {
    let scene = EditorInterface::singleton().get_edited_scene_root();
    if let Some(scene) = scene.filter(|scene| scene.is_ancestor_of(&node)) {
        node.set_owner(&scene);
    }
}
