//! Plays a mover in the editor. Only what is drawn moves, so the scene is saved as it was.

use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, CollisionShape3D, RenderingServer, VisualInstance3D};
use godot::prelude::*;

use crate::logic::{descendants_riding, moved_in_own_axes};

#[derive(Default)]
pub(super) struct Preview {
    /// How long it has played.
    pub time: f32,
    /// The editor's own outlines of shapes cannot be moved, and a mover may have no mesh.
    outlines: Vec<Outline>,
}

impl Preview {
    pub fn show(&mut self, node: &Gd<Node3D>, motion: Transform3D) {
        let at = moved_in_own_axes(node.get_global_transform(), motion);
        let mut server = RenderingServer::singleton();
        let mut spare = std::mem::take(&mut self.outlines);
        for (below, place) in descendants_riding(node) {
            if let Ok(visual) = below.clone().try_cast::<VisualInstance3D>() {
                server.instance_set_transform(visual.get_instance(), at * place);
            } else if let Some(outline) = Outline::of(below, &mut spare) {
                server.instance_set_transform(outline.instance, at * place);
                self.outlines.push(outline);
            }
        }
    }
}

struct Outline {
    instance: Rid,
    mesh: Gd<ArrayMesh>,
}

impl Outline {
    /// One of `spare`, if it shows the node's shape.
    fn of(node: Gd<Node3D>, spare: &mut Vec<Self>) -> Option<Self> {
        let holder = node.try_cast::<CollisionShape3D>().ok()?;
        let shape = holder.get_shape().filter(|_| holder.is_visible_in_tree())?;
        let mesh = shape.get_debug_mesh()?;
        if let Some(index) = spare.iter().position(|outline| outline.mesh == mesh) {
            return Some(spare.swap_remove(index));
        }
        let mut server = RenderingServer::singleton();
        let instance =
            server.instance_create2(mesh.get_rid(), holder.get_world_3d()?.get_scenario());
        // Then a query of the renderer finds it and names its node, even with no window.
        server.instance_set_custom_aabb(instance, mesh.get_aabb());
        server.instance_attach_object_instance_id(instance, holder.instance_id().to_i64() as u64);
        server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
        Some(Self { instance, mesh })
    }
}

impl Drop for Outline {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}
