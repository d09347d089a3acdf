//! Where the body looks, and the camera that shows it.

use std::f32::consts::PI;

use godot::builtin::math::ApproxEq;
use godot::classes::Camera3D;
use godot::prelude::*;
use surf_movement::runs::turn_between;

use super::SurfCharacterBody3D;
use crate::simulation::View;

/// The turn for one mouse count at sensitivity 1, in Quake and its descendants.
const TURN_PER_COUNT: f32 = 0.022_f32.to_radians();

#[godot_api(secondary)]
impl SurfCharacterBody3D {
    /// Turns the view right by `radians.x` and down by `radians.y`, as the mouse would. Use it for
    /// touch or a gyroscope. [member invert_look] applies.
    #[func]
    pub(super) fn look_by(&mut self, radians: Vector2) {
        if !radians.is_finite() {
            return godot_error!(
                "SurfCharacterBody3D.look_by: radians must be finite, not {radians}."
            );
        }
        let down = if self.invert_look {
            -radians.y
        } else {
            radians.y
        };
        let yaw = self.get_view_yaw() - radians.x;
        // Wrapped, or a long session of turning one way would make the angle coarse.
        let yaw = if yaw.abs() > PI {
            turn_between(0.0, yaw)
        } else {
            yaw
        };
        self.set_view(yaw, self.get_view_pitch() - down);
    }

    /// Returns the camera that the body moves: the first below it, or else its own. A body that is
    /// not the player makes its own only when asked. It is null while [member manage_camera] is
    /// off.
    #[func]
    fn get_camera(&mut self) -> Option<Gd<Camera3D>> {
        self.refresh_camera(true);
        self.eyes.camera()
    }

    /// Returns the global position of the eyes after the latest tick, to aim or shoot from.
    #[func]
    fn get_eye_position(&self) -> Vector3 {
        self.simulation().feet() + Vector3::UP * self.simulation().eye_height()
    }

    /// Returns the global transform that the camera has on this rendered frame: between the last two
    /// ticks, with the newest view. Use it from `_process` for a camera or a weapon of your own.
    #[func]
    fn get_eye_transform(&self) -> Transform3D {
        self.simulation().drawn_eyes().transform()
    }
}

impl SurfCharacterBody3D {
    pub fn look_by_counts(&mut self, counts: Vector2) {
        self.look_by(counts * self.mouse_sensitivity * TURN_PER_COUNT);
    }

    pub(super) fn set_view(&mut self, yaw: f32, pitch: f32) {
        self.simulation().set_view(yaw, pitch);
        self.draw();
    }

    /// Sets the node upright, and before its first tick looks the way that it was turned.
    pub(super) fn turn_rotation_into_view(&mut self) {
        let transform = self.base().get_global_transform();
        if !transform.is_finite() || transform.basis.approx_eq(&Basis::IDENTITY) {
            return;
        }
        let view = View::from(transform);
        self.unborrowed(|simulation| simulation.edit("add_child", |_| ()));
        if self.has_never_ticked() && (view.yaw, view.pitch) != (0.0, 0.0) {
            self.set_view(view.yaw, view.pitch);
            self.aim_command();
        }
    }

    pub(super) fn has_never_ticked(&self) -> bool {
        self.simulation().history().live_ticks == 0
    }

    pub(super) fn draw(&self) {
        self.eyes.draw(self.simulation());
    }

    pub(super) fn redraw(this: &Gd<Self>) {
        if this.is_instance_valid() {
            this.bind().draw();
        }
    }

    /// Makes the body's own camera only if one is `needed`.
    pub(super) fn refresh_camera(&mut self, needed: bool) {
        let (eyes, controlled, is_player) =
            (self.eyes.clone(), self.manage_camera, self.is_player());
        self.unborrowed(|it| eyes.refresh_camera(it, controlled, needed, is_player));
        if self.eyes.has_work() {
            self.base_mut().set_process_internal(true);
        }
    }
}
