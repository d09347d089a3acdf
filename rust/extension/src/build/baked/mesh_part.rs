use godot::builtin::math::ApproxEq;
use godot::classes::notify::Node3DNotification;
use godot::classes::{INode3D, Skeleton3D};
use godot::prelude::*;

use crate::support::link::Link;

/// Stands for the faces of a door, a platform or another entity of a compiled map.
///
/// A map can show hundreds of them at once, so they share meshes, and each is a bone of a
/// [Skeleton3D]. Move, hide or free this node or its parent, and the faces do the same.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurfMeshPart3D {
    /// Carries the meshes that hold the faces.
    #[export]
    pub(super) skeleton: Link<Skeleton3D>,
    /// The bone that this node poses.
    #[export]
    pub(super) bone: i32,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SurfMeshPart3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                self.base_mut().set_notify_transform(true);
                self.base_mut().set_process_internal(true);
            }
            Node3DNotification::TRANSFORM_CHANGED | Node3DNotification::VISIBILITY_CHANGED => {
                self.follow();
            }
            Node3DNotification::INTERNAL_PROCESS => self.follow(),
            Node3DNotification::EXIT_TREE => {
                if let Some(mut skeleton) = self.skeleton() {
                    skeleton.set_bone_pose_scale(self.bone, Vector3::ZERO);
                }
            }
            _ => {}
        }
    }
}

impl SurfMeshPart3D {
    fn skeleton(&self) -> Option<Gd<Skeleton3D>> {
        let has_bone =
            |skeleton: &Gd<Skeleton3D>| (0..skeleton.get_bone_count()).contains(&self.bone);
        self.skeleton.get().filter(has_bone)
    }

    /// Runs on every frame only until physics interpolation has caught up.
    fn follow(&mut self) {
        let bone = self.bone;
        let skeleton = self.skeleton().filter(|node| node.is_inside_tree());
        let mut node = self.base_mut();
        let Some(mut skeleton) = skeleton.filter(|_| node.is_inside_tree()) else {
            node.set_process_internal(false);
            return;
        };
        let shown = node.get_global_transform_interpolated();
        let is_moving = !shown.approx_eq(&node.get_global_transform());
        node.set_process_internal(is_moving);
        let frame = skeleton.get_global_transform_interpolated();
        let is_flat = |transform: Transform3D| transform.basis.determinant() == 0.0;
        if node.is_visible_in_tree() && !is_flat(frame) && !is_flat(shown) {
            skeleton.set_bone_pose(bone, frame.affine_inverse() * shown);
        } else {
            skeleton.set_bone_pose_scale(bone, Vector3::ZERO);
        }
    }
}
