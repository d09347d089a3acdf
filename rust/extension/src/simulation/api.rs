//! The body's methods that move it, ask about it, and save it.

use glam::Vec3;
use godot::classes::{Area3D, CharacterBody3D, Engine};
use godot::global::Error;
use godot::prelude::*;
use surf_movement::volumes::Memory;
use surf_movement::{DecodeError, State};

use super::write_node;
use crate::body::SurfCharacterBody3D;
use crate::data::SurfCommand;
use crate::support::convert::{ToGlam, ToGodotVector};

#[godot_api(secondary)]
impl SurfCharacterBody3D {
    /// Runs one whole tick of `delta` seconds, volumes included. `delta` must be above 0 and at most 1; over 1/15 it is split evenly into several ticks.
    ///
    /// Call it any number of times a frame, from `_physics_process` or `_process`, with [member control_mode] set to [constant CONTROL_MANUAL]. Bad input logs an error and changes nothing.
    #[func(gd_self)]
    fn step(this: Gd<Self>, command: Option<Gd<SurfCommand>>, delta: f64) {
        Self::run_step(this, command, delta);
    }

    /// Moves the feet to the global position `to`, keeping the velocity. It clears ground and ramp contact, crosses no volume on the way, and does not smear the camera.
    #[func(gd_self)]
    pub fn teleport(mut this: Gd<Self>, to: Vector3) {
        if !to.is_finite() {
            return godot_error!(
                "SurfCharacterBody3D.teleport: the position must be finite, not {to}."
            );
        }
        this.bind_mut().edit(|body| {
            body.simulation.state.teleport(to.to_glam());
            // Or it would join the velocity on the next tick.
            body.simulation.state.carried_push = Vec3::ZERO;
        });
        this.bind_mut().after_jump_cut();
        this.reset_physics_interpolation();
        if !this.bind().resimulating {
            this.emit_signal("teleported", &[]);
        }
    }

    /// Adds `change` to the velocity, in m/s. If it points up, the body leaves the ground.
    #[func]
    pub fn apply_impulse(&mut self, change: Vector3) {
        if !(self.base().get_velocity() + change).is_finite() {
            return godot_error!(
                "SurfCharacterBody3D.apply_impulse: the change must be finite, not {change}."
            );
        }
        self.edit(|body| body.simulation.state.apply_impulse(change.to_glam()));
    }

    /// Returns everything that the next tick depends on, except [member movement] and the world. Pass it to [method load_state] to repeat a run exactly.
    #[func]
    pub fn save_state(&mut self) -> PackedByteArray {
        let mut node = self.node();
        self.simulation.read_node(&mut node);
        let mut volumes = Vec::new();
        match self.simulation.contacts() {
            Some(contacts) => contacts.memory().write(&mut volumes),
            None => Memory::default().write(&mut volumes),
        }
        self.simulation.state.to_bytes(&volumes).into()
    }

    /// Restores what [method save_state] returned, emitting no signal. Damaged bytes, or those of a newer release, log an error, change nothing and return [constant @GlobalScope.ERR_INVALID_DATA].
    #[func]
    pub fn load_state(&mut self, bytes: PackedByteArray) -> Error {
        match self.try_load_state(bytes.as_slice()) {
            Ok(()) => Error::OK,
            Err(problem) => {
                godot_error!("SurfCharacterBody3D.load_state: {problem}.");
                Error::ERR_INVALID_DATA
            }
        }
    }

    /// Returns whether the body stands on walkable ground. Prefer it to [method CharacterBody3D.is_on_floor], which is stale after a teleport or a restore.
    #[func]
    pub fn is_grounded(&self) -> bool {
        self.simulation.state.is_grounded()
    }

    /// Returns whether the body has its short, crouched hull.
    #[func]
    pub fn is_crouching(&self) -> bool {
        self.simulation.state.is_crouching()
    }

    /// Returns whether the body rides a face that is too steep to stand on and still faces upward.
    #[func]
    pub fn is_surfing(&self) -> bool {
        self.simulation.state.is_surfing()
    }

    /// Returns whether the body holds a [SurfLadder3D].
    #[func]
    fn is_on_ladder(&self) -> bool {
        self.simulation.state.is_on_ladder()
    }

    /// Returns the Surf volumes that the body was in at the end of the last tick.
    #[func]
    pub fn get_overlapping_volumes(&self) -> Array<Gd<Area3D>> {
        let machinery = self.simulation.machinery.as_ref();
        machinery.map_or_else(Array::new, |own| own.contacts.volumes(&self.base()))
    }

    /// Returns the true normal of the ground or of the ramp being surfed, or zero in the air.
    #[func]
    fn get_surface_normal(&self) -> Vector3 {
        self.simulation
            .state
            .surface_normal()
            .unwrap_or_default()
            .to_godot()
    }

    /// Returns how many ticks the body has run. It is part of the saved state.
    #[func]
    pub fn get_tick(&self) -> i64 {
        self.simulation.state.tick as i64
    }
}

impl SurfCharacterBody3D {
    pub(super) fn node(&self) -> Gd<CharacterBody3D> {
        self.base().clone()
    }

    /// Changes the state between ticks, and the node with it.
    pub fn edit(&mut self, change: impl FnOnce(&mut Self)) {
        let mut node = self.node();
        self.simulation.read_node(&mut node);
        change(self);
        let state = self.simulation.state;
        let seen = {
            // Moving the node may notify it.
            let _reentry = self.base_mut();
            write_node(&mut node, &state)
        };
        self.simulation.seen = Some(seen);
    }

    fn try_load_state(&mut self, bytes: &[u8]) -> Result<(), DecodeError> {
        let (state, volumes) = State::from_bytes(bytes)?;
        let volumes = Memory::from_bytes(volumes)?;
        self.edit(|body| body.simulation.state = state);
        if !Engine::singleton().is_editor_hint() {
            let (node, tuning) = (self.node(), self.tuning());
            self.simulation.prepare(&node, &tuning);
        }
        if let Some(contacts) = self.simulation.contacts() {
            contacts.restore(volumes);
        }
        self.after_jump_cut();
        Ok(())
    }
}
