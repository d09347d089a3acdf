//! Where a body is drawn, between its last two ticks.

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use surf_movement::runs::turn_between;
use surf_movement::{Rules, State, World};

use super::Simulation;
use crate::physics::GodotWorld;
use crate::support::convert::ToGodotVector;

/// How far the camera stays below a ceiling, in metres, to keep its near plane out of it.
const CEILING_CLEARANCE: f32 = 0.1;
/// The share of that dip which is left after each tick in the open.
const DIP_RECOVERY: f32 = 0.8;
/// The share of a correction that is made up each second.
const EASING: f32 = 12.0;
/// A larger correction, in metres, is shown at once: easing it would fly through walls.
const LARGEST_EASED: f32 = 3.0;

/// A place and a direction to look in, or a change in them.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub position: Vector3,
    pub yaw: f32,
    pub pitch: f32,
}

impl From<Transform3D> for View {
    fn from(transform: Transform3D) -> Self {
        let back = transform.basis.col_c();
        Self {
            position: transform.origin,
            yaw: back.x.atan2(back.z),
            pitch: (-back.y).atan2(back.x.hypot(back.z)),
        }
    }
}

impl View {
    /// The feet and the view.
    pub(super) fn of(state: &State) -> Self {
        Self {
            position: state.position.to_godot(),
            yaw: state.yaw,
            pitch: state.pitch,
        }
    }

    pub fn transform(self) -> Transform3D {
        let angles = Vector3::new(self.pitch, self.yaw, 0.0);
        Transform3D::new(Basis::from_euler(EulerOrder::YXZ, angles), self.position)
    }

    fn plus(self, change: Self, share: f32) -> Self {
        Self {
            position: self.position + change.position * share,
            yaw: self.yaw + change.yaw * share,
            pitch: self.pitch + change.pitch * share,
        }
    }
}

/// How far the latest physics frame moved the view. Drawing part of the way back along it smooths
/// the camera whether or not the project interpolates physics. Being a change, not a second
/// position, it cannot smear when a script moves the body, and it outlasts a rollback.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    feet: View,
    /// How much further the eyes rose than the feet.
    rise: f32,
    /// How far a ceiling holds the camera below the eyes, which in Source are above the hull.
    dip: f32,
    /// How far from its true place the body is still drawn after a correction.
    offset: Vector3,
    frame: u64,
    /// A resimulated tick stands in only until another tick follows it.
    resimulated: bool,
}

impl Trail {
    fn cleared(mut self) -> Self {
        (self.feet, self.rise) = Default::default();
        self
    }

    pub fn cut(mut self) -> Self {
        self.offset = Vector3::ZERO;
        self.cleared()
    }

    pub fn offset_by(mut self, offset: Vector3) -> Self {
        self.offset += offset;
        match self.offset.length() <= LARGEST_EASED {
            true => self,
            false => self.cut(),
        }
    }

    fn add(&mut self, frame: u64, resimulated: bool, before: &State, after: &State) {
        if self.frame != frame || self.resimulated || resimulated {
            *self = self.cleared();
        }
        (self.frame, self.resimulated) = (frame, resimulated);
        self.feet.position += (after.position - before.position).to_godot();
        if (before.yaw, before.pitch) != (after.yaw, after.pitch) {
            self.feet.yaw += turn_between(before.yaw, after.yaw);
            self.feet.pitch += after.pitch - before.pitch;
        }
    }

    fn ease(&mut self, delta: f32) {
        /// In metres.
        const UNSEEN: f32 = 1e-4;
        let made_up = match self.offset.length() < UNSEEN {
            true => self.offset,
            false => self.offset * (EASING * delta).min(1.0),
        };
        self.offset -= made_up;
        self.feet.position -= made_up;
    }

    /// The share of the last frame's change that is not yet shown, as a negative number.
    fn lag(&self) -> f32 {
        let engine = Engine::singleton();
        if self.frame != engine.get_physics_frames() || engine.is_in_physics_frame() {
            return 0.0;
        }
        engine.get_physics_interpolation_fraction() as f32 - 1.0
    }

    /// The feet to draw now, given those after the latest tick.
    pub fn feet(&self, latest: View) -> View {
        let mut view = latest.plus(self.feet, self.lag());
        view.position += self.offset;
        view
    }

    pub fn eyes(&self, latest: View) -> View {
        let mut view = self.feet(latest);
        view.position.y += self.rise * self.lag() - self.dip;
        view
    }
}

impl Simulation {
    pub(super) fn trail_tick(
        &self,
        world: &mut GodotWorld,
        before: &State,
        after: &State,
        rules: &Rules,
    ) {
        let mut trail = self.trail.get();
        let eye_height = |state: &State| state.eye_height(&rules.hull, rules.tuning);
        let (eyes, dip_before) = (eye_height(after), trail.dip);
        if rules.is_fresh {
            let needs_room = self.switches.get().has_camera && !rules.noclip;
            let dip = needs_room.then(|| ceiling_dip(world, after, eyes, rules));
            trail.dip = dip.flatten().unwrap_or(0.0).max(dip_before * DIP_RECOVERY);
        }
        let resimulated = !rules.is_fresh;
        match world.physics_frame {
            // A rollback where packets arrive ends at the tick that it left.
            None if resimulated => {}
            // A step from `_process` is already at the rendered rate.
            None => trail = trail.cleared(),
            Some(frame) => {
                trail.add(frame, resimulated, before, after);
                trail.rise += eyes - eye_height(before) - (trail.dip - dip_before);
            }
        }
        if rules.is_fresh && trail.offset != Vector3::ZERO {
            trail.ease(self.node.get_physics_process_delta_time() as f32);
        }
        self.trail.set(trail);
    }

    pub(super) fn trail_mimicry(&self, before: &State) {
        let (mut trail, frame) = (self.trail.get(), Engine::singleton().get_physics_frames());
        trail.add(frame, false, before, &self.state());
        self.trail.set(trail);
    }
}

fn ceiling_dip(world: &mut GodotWorld, state: &State, eyes: f32, rules: &Rules) -> Option<f32> {
    let hull = state.hull(&rules.hull, rules.tuning);
    let top = eyes + CEILING_CLEARANCE;
    if top <= hull.size.y {
        return None;
    }
    let at = |height| state.position + Vec3::Y * height;
    // Nothing is inside the hull, and a shorter ray stays clear of whatever is beside it.
    let ceiling = world.ray(at(hull.size.y - 2.0 * hull.skin()), at(top))?;
    Some(at(top).y - ceiling.point.y)
}
