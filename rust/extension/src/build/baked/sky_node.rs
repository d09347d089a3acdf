use godot::classes::notify::Node3DNotification;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{
    Camera3D, Engine, IMeshInstance3D, MeshInstance3D, RenderingServer, SubViewport,
};
use godot::prelude::*;

use crate::support::link::Link;

/// The faces of a compiled map that show its sky, with the 3D skybox in it.
///
/// The skybox is a small model of the scenery, in a [SubViewport] with a world of its own. This node
/// moves that viewport's camera as the game's camera moves, and shows its picture on the faces.
#[derive(GodotClass)]
#[class(init, tool, base = MeshInstance3D)]
pub struct SurfSky3D {
    /// The camera in the skybox's [SubViewport]. With none, the faces show only the flat sky.
    #[export]
    pub(super) skybox_camera: Link<Camera3D>,
    /// The point of the skybox that appears at this node's origin.
    #[export]
    pub(super) skybox_origin: Vector3,
    /// How many times larger than it is the skybox appears.
    #[export]
    #[init(val = 16.0)]
    pub(super) skybox_scale: f32,
    base: Base<MeshInstance3D>,
}

#[godot_api]
impl IMeshInstance3D for SurfSky3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            // In the editor it would change what the scene saves.
            Node3DNotification::READY if !Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true)
            }
            Node3DNotification::INTERNAL_PROCESS => {
                let is_shown = self.show_skybox().is_some();
                self.set_uniform("has_skybox", is_shown.to_variant());
                if let Some(mut viewport) = self.skybox_viewport() {
                    viewport.set_update_mode(match is_shown {
                        true => UpdateMode::ALWAYS,
                        false => UpdateMode::DISABLED,
                    });
                }
            }
            _ => {}
        }
    }
}

impl SurfSky3D {
    fn skybox_viewport(&self) -> Option<Gd<SubViewport>> {
        self.skybox_camera.get()?.get_parent()?.try_cast().ok()
    }

    fn show_skybox(&self) -> Option<()> {
        let (mut camera, mut viewport) = (self.skybox_camera.get()?, self.skybox_viewport()?);
        let screen = self.base().get_viewport()?;
        let eye = screen.get_camera_3d()?;
        let level = self.base().get_global_transform();
        let is_flat = level.basis.determinant() * self.skybox_scale == 0.0;
        if is_flat || !self.base().is_visible_in_tree() {
            return None;
        }
        let size = screen.get_texture()?.get_size() * screen.get_scaling_3d_scale();
        viewport.set_size(size.to_vector2i().coord_max(Vector2i::splat(2)));
        viewport.set_msaa_3d(screen.get_msaa_3d());
        let view = level.affine_inverse() * eye.get_camera_transform();
        let basis = view.basis.orthonormalized();
        let position = self.skybox_origin + view.origin / self.skybox_scale;
        camera.set_transform(Transform3D::new(basis, position));
        camera.set_keep_aspect_mode(eye.get_keep_aspect_mode());
        camera.set_fov(eye.get_fov());

        let lens = camera.get_camera_projection().cols;
        let to_picture = Basis::from_diagonal(lens[0].x, -lens[1].y, -1.0) * basis.transposed();
        self.set_uniform("to_skybox", to_picture.to_variant());
        self.set_uniform("skybox", viewport.get_texture()?.get_rid().to_variant());
        Some(())
    }

    /// Past the material's own record, which would be saved with a scene.
    fn set_uniform(&self, name: &str, value: Variant) {
        if let Some(material) = self.base().get_material_override() {
            RenderingServer::singleton().material_set_param(material.get_rid(), name, &value);
        }
    }
}
