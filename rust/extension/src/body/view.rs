//! Where the body looks, and the camera that shows it.

use std::f32::consts::PI;

use godot::builtin::math::ApproxEq;
use godot::classes::{Camera3D, CharacterBody3D, Engine, PhysicsRayQueryParameters3D};
use godot::prelude::*;
use surf_movement::runs::turn_between;
use surf_movement::{State, Tuning};

use super::SurfCharacterBody3D;
use crate::player::{CameraRig, Trail, View};
use crate::support::convert::ToGodotVector;
use crate::support::link::Link;

/// The turn for one mouse count at sensitivity 1, in Quake and its descendants.
const TURN_PER_COUNT: f32 = 0.022_f32.to_radians();

/// How far the camera stays below a ceiling, in metres, to keep its near plane out of it.
const CEILING_CLEARANCE: f32 = 0.1;
/// The share of that dip which is left after each tick in the open.
const DIP_RECOVERY: f32 = 0.8;

#[derive(Default)]
pub(super) struct Eyes {
    rig: Option<CameraRig>,
    pub trail: Trail,
    /// How far a ceiling holds the camera below the eyes, which in Source are above the hull.
    dip: f32,
    /// The camera that ours replaced on screen, in case the body turns out to be a bot.
    displaced: Link<Camera3D>,
}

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
        self.eyes.rig.as_ref().map(CameraRig::camera)
    }

    /// Returns the global position of the eyes after the latest tick, to aim or shoot from.
    #[func]
    fn get_eye_position(&self) -> Vector3 {
        self.feet() + Vector3::UP * self.simulation.eye_height(&self.tuning())
    }

    /// Returns the global transform that the camera has on this rendered frame: between the last two
    /// ticks, with the newest view. Use it from `_process` for a camera or a weapon of your own.
    #[func]
    fn get_eye_transform(&self) -> Transform3D {
        self.drawn_view().transform()
    }
}

impl SurfCharacterBody3D {
    pub fn look_by_counts(&mut self, counts: Vector2) {
        self.look_by(counts * self.mouse_sensitivity * TURN_PER_COUNT);
    }

    pub(super) fn set_view(&mut self, yaw: f32, pitch: f32) {
        self.simulation.state.yaw = yaw;
        self.simulation.state.pitch = pitch.clamp(-State::PITCH_LIMIT, State::PITCH_LIMIT);
        self.place_camera();
    }

    /// Sets the node upright, and before its first tick looks the way that it was turned.
    pub(super) fn turn_rotation_into_view(&mut self) {
        let transform = self.base().get_global_transform();
        if !transform.is_finite() || transform.basis.approx_eq(&Basis::IDENTITY) {
            return;
        }
        let view = View::from(transform);
        self.edit(|_| ());
        if self.history.live_ticks == 0 && (view.yaw, view.pitch) != (0.0, 0.0) {
            self.set_view(view.yaw, view.pitch);
            self.aim_command();
        }
    }

    pub(super) fn latest_view(&self) -> View {
        View {
            position: self.get_eye_position(),
            yaw: self.get_view_yaw(),
            pitch: self.get_view_pitch(),
        }
    }

    fn drawn_view(&self) -> View {
        let mut view = self.latest_view();
        view.position.y -= self.eyes.dip;
        self.eyes.trail.behind(view)
    }

    pub(super) fn trail_tick(&mut self, before: &State, tuning: &Tuning, frame: Option<u64>) {
        let dip_before = self.eyes.dip;
        if !self.resimulating {
            self.eyes.dip = self
                .ceiling_dip(tuning)
                .unwrap_or(0.0)
                .max(dip_before * DIP_RECOVERY);
        }
        let after = &self.simulation.state;
        let eye_height = |state: &State| state.eye_height(self.simulation.standing_hull(), tuning);
        let rise = eye_height(after) - eye_height(before) - (self.eyes.dip - dip_before);
        let change = View {
            position: (after.position - before.position).to_godot() + Vector3::UP * rise,
            yaw: turn_between(before.yaw, after.yaw),
            pitch: after.pitch - before.pitch,
        };
        self.eyes.trail.add(change, frame, self.resimulating);
    }

    fn ceiling_dip(&self, tuning: &Tuning) -> Option<f32> {
        self.eyes.rig.as_ref()?;
        let hull = (self.simulation.state).hull(self.simulation.standing_hull(), tuning);
        let (feet, node) = (self.feet(), self.base());
        let top = feet + Vector3::UP * (self.simulation.eye_height(tuning) + CEILING_CLEARANCE);
        if top.y <= feet.y + hull.size.y {
            return None;
        }
        let mut ray = PhysicsRayQueryParameters3D::create(feet + hull.centre().to_godot(), top)?;
        ray.set_collision_mask(node.get_collision_mask());
        let hit = node
            .get_world_3d()?
            .get_direct_space_state()?
            .intersect_ray(&ray);
        Some(top.y - hit.get("position")?.try_to::<Vector3>().ok()?.y)
    }

    pub(super) fn has_camera(&self) -> bool {
        self.eyes.rig.is_some()
    }

    pub(super) fn place_camera(&mut self) {
        let view = self.has_camera().then(|| self.drawn_view());
        if let (Some(rig), Some(view)) = (&mut self.eyes.rig, view) {
            rig.place(view);
        }
    }

    /// Prefers a camera below the body to its own, and makes its own only if one is `needed`.
    pub(super) fn refresh_camera(&mut self, needed: bool) {
        if Engine::singleton().is_editor_hint() {
            return;
        }
        let (rig, controlled) = (self.eyes.rig.take(), self.manage_camera);
        let had_own = rig.as_ref().is_some_and(CameraRig::is_own);
        let mut node = self.to_gd().upcast::<CharacterBody3D>();
        let rig = {
            // Adding a child notifies the body.
            let _reentry = self.base_mut();
            CameraRig::refresh(rig, &mut node, controlled, needed)
        };
        self.eyes.rig = rig;
        if !had_own && self.is_player() {
            self.take_screen();
        }
        self.place_camera();
        if self.has_camera() {
            self.base_mut().set_process_internal(true);
        }
    }

    fn take_screen(&mut self) {
        if let Some(rig) = self.eyes.rig.as_ref().filter(|rig| rig.is_own()) {
            let viewport = self.base().get_viewport();
            let current = viewport.and_then(|viewport| viewport.get_camera_3d());
            self.eyes.displaced = Link::to(current.as_ref());
            rig.camera().make_current();
        }
    }

    /// For a body that is made a bot just after it was added.
    pub(super) fn give_back_screen(&mut self) {
        if let Some(mut camera) = std::mem::take(&mut self.eyes.displaced).get() {
            camera.make_current();
        }
    }
}
