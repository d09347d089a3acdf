//! The body's methods that move it, ask about it, and save it.

use godot::classes::Area3D;
use godot::global::Error;
use godot::prelude::*;
use surf_movement::logic::USE_BUTTON;

use super::SurfCharacterBody3D;
use crate::data::SurfCommand;
use crate::simulation::{Refusal, SurfContact};
use crate::support::convert::{ToGlam, ToGodotVector};

#[godot_api(secondary)]
impl SurfCharacterBody3D {
    /// Runs one whole tick of `delta` seconds, abilities and volumes included. `delta` must be above 0 and at most 1; over 1/15 it is split evenly into several ticks.
    ///
    /// Call it any number of times a frame, from `_physics_process` or `_process`, with [member control_mode] set to [constant CONTROL_MANUAL]. Bad input logs an error and changes nothing.
    #[func(gd_self)]
    fn step(this: Gd<Self>, command: Option<Gd<SurfCommand>>, delta: f64) {
        match command {
            Some(command) => Self::simulation_of(&this).step(&command, delta),
            None => godot_error!("SurfCharacterBody3D.step: the command is null."),
        }
    }

    /// Moves the feet to the global position `to`, keeping the velocity. It clears ground and ramp contact, crosses no volume on the way, and does not smear the camera.
    #[func(gd_self)]
    pub fn teleport(this: Gd<Self>, to: Vector3) {
        if !to.is_finite() {
            return godot_error!(
                "SurfCharacterBody3D.teleport: the position must be finite, not {to}."
            );
        }
        if Self::simulation_of(&this).teleport(to) {
            Self::arrive(&this, &["teleported"]);
        }
    }

    /// Adds `change` to the velocity, in m/s. If it points up, the body leaves the ground.
    #[func(gd_self)]
    pub fn apply_impulse(this: Gd<Self>, change: Vector3) {
        let simulation = Self::simulation_of(&this);
        // A hook's own check names its ability.
        if simulation.abilities.turn.is_in_hook() || (this.get_velocity() + change).is_finite() {
            simulation.apply_impulse(change.to_glam());
        } else {
            godot_error!(
                "SurfCharacterBody3D.apply_impulse: the change must be finite, not {change}."
            );
        }
    }

    /// Returns everything that the next tick depends on, except [member movement], the abilities' settings and the world. Pass it to [method load_state] to repeat a run exactly.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> PackedByteArray {
        Self::simulation_of(&this).save().into()
    }

    /// Restores what [method save_state] returned, emitting no signal. Damaged bytes, those of a newer release, and those of a body with other abilities log an error, change nothing and return [constant @GlobalScope.ERR_INVALID_DATA].
    #[func(gd_self)]
    pub(super) fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        match Self::simulation_of(&this).restore("load_state", bytes.as_slice()) {
            Ok(()) => {
                Self::redraw(&this);
                Error::OK
            }
            Err(Refusal::MidTick) => Error::ERR_BUSY,
            Err(Refusal::Bytes(problem)) => {
                godot_error!("SurfCharacterBody3D.load_state: {problem}.");
                Error::ERR_INVALID_DATA
            }
        }
    }

    /// Returns whether the body stands on walkable ground. Prefer it to [method CharacterBody3D.is_on_floor], which is stale after a teleport or a restore.
    #[func]
    fn is_grounded(&self) -> bool {
        self.simulation().state().is_grounded()
    }

    /// Returns whether the body has its short, crouched hull.
    #[func]
    fn is_crouching(&self) -> bool {
        self.simulation().state().is_crouching()
    }

    /// Returns whether the body rides a face that is too steep to stand on and still faces upward.
    #[func]
    fn is_surfing(&self) -> bool {
        self.simulation().state().is_surfing()
    }

    /// Returns whether the body holds a [SurfLadder3D].
    #[func]
    fn is_on_ladder(&self) -> bool {
        self.simulation().state().is_on_ladder()
    }

    /// Returns whether the body is in a [SurfWater3D] up to its waist.
    #[func]
    fn is_swimming(&self) -> bool {
        self.simulation().is_swimming()
    }

    /// Returns the Surf volumes that the body was in at the end of the last tick.
    #[func]
    fn get_overlapping_volumes(&self) -> Array<Gd<Area3D>> {
        self.simulation().volumes()
    }

    /// Returns everything that the body touched in the last tick, lasting contact included. The ground comes first.
    #[func]
    fn get_contacts(&self) -> Array<Gd<SurfContact>> {
        self.simulation().contacts()
    }

    /// Returns the node that the body stands on, or null.
    #[func]
    fn get_ground_collider(&self) -> Option<Gd<Node>> {
        self.simulation().ground_collider()
    }

    /// Returns the true normal of the ground or of the ramp being surfed, or zero in the air.
    #[func]
    fn get_surface_normal(&self) -> Vector3 {
        let normal = self.simulation().state().surface_normal();
        normal.unwrap_or_default().to_godot()
    }

    /// Returns [member CharacterBody3D.velocity] with that of any platform or push that carries the body.
    #[func]
    fn get_world_velocity(&self) -> Vector3 {
        let state = self.simulation().state();
        (state.world_velocity() - state.velocity).to_godot() + self.base().get_velocity()
    }

    /// Returns how many ticks the body has run. It is part of the saved state.
    #[func]
    fn get_tick(&self) -> i64 {
        self.simulation().state().tick as i64
    }

    /// Returns the bit of [member SurfCommand.buttons] for an ability's action, or 0 if no ability listens to it. Bits follow the abilities' order in the tree, and the highest is for [member action_use].
    #[func(gd_self)]
    fn get_button_mask(this: Gd<Self>, action: StringName) -> i64 {
        let is_use = !action.is_empty() && action == this.bind().action_use;
        let of_abilities = Self::simulation_of(&this).roster().mask_of(&action);
        (of_abilities | if is_use { USE_BUTTON } else { 0 }).into()
    }
}

impl SurfCharacterBody3D {
    /// After a jump to another place.
    pub fn arrive(this: &Gd<Self>, signals: &[&str]) {
        let simulation = Self::simulation_of(this);
        Self::redraw(this);
        for signal in signals {
            if !simulation.switches.get().resimulating {
                simulation.emit(*signal, &[]);
            }
        }
    }
}
