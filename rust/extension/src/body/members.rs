//! The control modes, the signals, and the accessors that check a property or act on it.

use godot::classes::Area3D;

// The glob also brings in the items that gdext generates beside the struct.
use super::*;
use crate::support::shared::Shared;

#[godot_api]
impl SurfCharacterBody3D {
    /// The body reads the player's input and steps itself on every physics frame.
    #[constant]
    pub const CONTROL_PLAYER: i32 = 0;
    /// The body steps itself on every physics frame, with [member command].
    #[constant]
    pub const CONTROL_SCRIPT: i32 = 1;
    /// The body does nothing until [method step] is called.
    #[constant]
    pub const CONTROL_MANUAL: i32 = 2;

    /// Emitted just before an automatic tick. Changes to `command` apply to that tick.
    #[signal]
    fn before_step(command: Gd<SurfCommand>);
    /// Emitted after every tick, following its other signals.
    #[signal]
    pub fn stepped(command: Gd<SurfCommand>, delta: f64);
    /// Emitted after a tick in which the body jumped.
    #[signal]
    pub fn jumped();
    /// Emitted after a tick in which the body reached the ground, falling at `fall_speed` m/s.
    #[signal]
    fn landed(fall_speed: f32);
    /// Emitted when the body is caught in a solid and finds no way out, as under a press.
    #[signal]
    fn got_stuck();
    /// Emitted when [method is_surfing] becomes true.
    #[signal]
    fn surf_started();
    /// Emitted when [method is_surfing] becomes false.
    #[signal]
    fn surf_ended();
    /// Emitted after [method teleport], a [SurfTeleport3D], a respawn or a loaded checkpoint.
    #[signal]
    pub fn teleported();
    /// Emitted after a tick in which the hull first touched one of the Surf volumes. `fraction` is
    /// the share of the tick that had passed.
    #[signal]
    pub fn volume_entered(volume: Gd<Area3D>, fraction: f64);
    /// Emitted after a tick in which the hull left one of the Surf volumes.
    #[signal]
    pub fn volume_exited(volume: Gd<Area3D>, fraction: f64);
    /// Emitted after a tick in which a level's lava or lethal trigger would have killed the body.
    /// See [member return_from_hazards].
    #[signal]
    fn hazard_touched();
    /// Emitted by [method respawn].
    #[signal]
    pub fn respawned();
    /// Emitted when a checkpoint is loaded, and when a freeze begins or ends.
    #[signal]
    pub fn practice_used();

    #[func]
    pub(super) fn set_movement(&mut self, movement: Option<Gd<SurfMovement>>) {
        // `from_preset` gives null for a mistyped name, which must leave the feel as it was.
        let kept = || SurfMovement::from_tuning(self.simulation().tuning());
        self.movement = movement.or_else(|| self.is_in_game().then(kept));
        let shared = |movement: &Gd<SurfMovement>| (*movement.bind()).as_ref().clone();
        let usual = || Shared::new(surf_movement::Tuning::SOURCE_SURF);
        let tuning = self.movement.as_ref().map_or_else(usual, shared);
        self.simulation().use_tuning(tuning);
    }

    #[func]
    pub(super) fn set_model(&mut self, model: Option<Gd<Node3D>>) {
        let (this, holds) = (self.base().clone().upcast(), |it: &Gd<Node3D>| {
            it.is_ancestor_of(&*self.base())
        });
        if model.as_ref().is_some_and(|it| *it == this || holds(it)) {
            return godot_error!("SurfCharacterBody3D: model must not be the body or hold it.");
        }
        self.model = Link::to(model.as_ref());
        self.request_helpers();
    }

    #[func]
    pub(super) fn get_push_force(&self) -> f32 {
        self.simulation().switches.get().push_force
    }

    #[func]
    pub(super) fn set_push_force(&mut self, force: f32) {
        if force < 0.0 {
            godot_error!("SurfCharacterBody3D: push_force must not be negative, as {force} is.");
        } else if is_finite("push_force", force) {
            self.simulation().switch(|it| it.push_force = force);
        }
    }

    #[func]
    pub(super) fn get_use_physics_materials(&self) -> bool {
        self.simulation().switches.get().use_physics_materials
    }

    #[func]
    pub(super) fn set_use_physics_materials(&mut self, use_physics_materials: bool) {
        self.simulation()
            .switch(|it| it.use_physics_materials = use_physics_materials);
    }

    #[func]
    pub(super) fn get_use_area_gravity(&self) -> bool {
        self.simulation().switches.get().use_area_gravity
    }

    #[func]
    pub(super) fn set_use_area_gravity(&mut self, use_area_gravity: bool) {
        self.simulation()
            .switch(|it| it.use_area_gravity = use_area_gravity);
    }

    #[func]
    pub(super) fn get_return_from_hazards(&self) -> bool {
        !self.simulation().switches.get().ignores_hazards
    }

    #[func]
    pub(super) fn set_return_from_hazards(&mut self, returns: bool) {
        self.simulation().switch(|it| it.ignores_hazards = !returns);
    }

    #[func]
    pub(super) fn get_noclip(&self) -> bool {
        self.simulation().switches.get().noclip
    }

    #[func]
    pub(super) fn set_noclip(&mut self, noclip: bool) {
        self.simulation().switch(|it| it.noclip = noclip);
    }

    #[func]
    pub(super) fn get_resimulating(&self) -> bool {
        self.simulation().switches.get().resimulating
    }

    #[func]
    pub(super) fn set_resimulating(&mut self, resimulating: bool) {
        self.simulation()
            .switch(|it| it.resimulating = resimulating);
    }

    #[func]
    pub(super) fn set_action_jump(&mut self, action_jump: StringName) {
        self.action_jump = action_jump;
        self.name_jump_and_crouch(self.simulation());
    }

    #[func]
    pub(super) fn set_action_crouch(&mut self, action_crouch: StringName) {
        self.action_crouch = action_crouch;
        self.name_jump_and_crouch(self.simulation());
    }

    #[func]
    pub(super) fn get_state(&self) -> PackedByteArray {
        self.simulation().save().into()
    }

    #[func]
    pub(super) fn set_state(&mut self, state: PackedByteArray) {
        let this = self.to_gd();
        self.unborrowed(|_| Self::load_state(this, state));
    }

    #[func]
    pub(super) fn set_control_mode(&mut self, mode: i32) {
        if !(Self::CONTROL_PLAYER..=Self::CONTROL_MANUAL).contains(&mode) {
            return godot_error!(
                "SurfCharacterBody3D: control_mode must be 0, 1 or 2, not {mode}."
            );
        }
        if mode != self.control_mode {
            self.control_mode = mode;
            self.apply_control_mode();
        }
    }

    #[func]
    pub(super) fn set_command(&mut self, command: Option<Gd<SurfCommand>>) {
        match command {
            Some(command) => self.command = Some(command),
            None => godot_error!("SurfCharacterBody3D: command must not be null."),
        }
    }

    #[func]
    pub(super) fn set_mouse_sensitivity(&mut self, sensitivity: f32) {
        if is_finite("mouse_sensitivity", sensitivity) {
            self.mouse_sensitivity = sensitivity;
        }
    }

    #[func]
    pub(super) fn set_turn_speed(&mut self, speed: f32) {
        if is_finite("turn_speed", speed) {
            self.turn_speed = speed;
        }
    }

    #[func]
    pub(super) fn set_launch_speed(&mut self, speed: f32) {
        if is_finite("launch_speed", speed) {
            self.launch_speed = speed;
        }
    }

    #[func]
    pub(super) fn set_manage_camera(&mut self, enabled: bool) {
        self.manage_camera = enabled;
        self.request_helpers();
    }

    #[func]
    pub(super) fn set_practice_tools(&mut self, enabled: bool) {
        self.practice_tools = enabled;
        self.bind_missing_actions();
    }

    #[func]
    pub fn get_view_yaw(&self) -> f32 {
        self.simulation().view().0
    }

    #[func]
    pub(super) fn set_view_yaw(&mut self, yaw: f32) {
        if is_finite("view_yaw", yaw) {
            self.set_view(yaw, self.get_view_pitch());
        }
    }

    #[func]
    pub fn get_view_pitch(&self) -> f32 {
        self.simulation().view().1
    }

    #[func]
    pub(super) fn set_view_pitch(&mut self, pitch: f32) {
        if is_finite("view_pitch", pitch) {
            self.set_view(self.get_view_yaw(), pitch);
        }
    }

    #[func]
    pub(super) fn get_spawn_transform(&self) -> Transform3D {
        let simulation = self.simulation();
        let spawn = simulation.spawn.get();
        spawn.unwrap_or_else(|| simulation.pose()).transform()
    }

    #[func]
    pub(super) fn set_spawn_transform(&mut self, transform: Transform3D) {
        if transform.is_finite() {
            self.simulation().spawn.set(Some(transform.into()));
        } else {
            godot_error!("SurfCharacterBody3D: spawn_transform must be finite, not {transform}.");
        }
    }
}

fn is_finite(property: &str, value: f32) -> bool {
    if !value.is_finite() {
        godot_error!("SurfCharacterBody3D: {property} must be finite, not {value}.");
    }
    value.is_finite()
}
