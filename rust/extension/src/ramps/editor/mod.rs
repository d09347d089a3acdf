//! A ramp's handles in the 3D view, and its starting shapes in the inspector.

mod gizmo;
mod handles;
mod shapes;

use godot::classes::{EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use gizmo::SurfRampGizmos;
use shapes::SurfRampShapes;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct SurfRampPlugin {
    added: Option<(Gd<SurfRampGizmos>, Gd<SurfRampShapes>)>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SurfRampPlugin {
    fn enter_tree(&mut self) {
        let (gizmos, shapes) = (SurfRampGizmos::create(), SurfRampShapes::new_gd());
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.base_mut().add_inspector_plugin(&shapes);
        self.added = Some((gizmos, shapes));
    }

    fn exit_tree(&mut self) {
        if let Some((gizmos, shapes)) = self.added.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            self.base_mut().remove_inspector_plugin(&shapes);
        }
    }
}
