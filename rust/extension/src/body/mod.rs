//! The node: its properties and notifications.
//!
//! A subclass script's `_ready` or `_physics_process` would replace ours, so everything here runs
//! from notifications.

mod blast;
mod editor;
mod play;
mod practice;
mod view;

use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, Engine, ICharacterBody3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use surf_movement::{State, Tuning};

use crate::data::SurfCommand;
use crate::data::SurfMovement;
use crate::simulation::Simulation;
use crate::support::shared::Peek;

/// A first-person character that walks, bunnyhops and surfs as in Source and Quake.
///
/// Add one to a scene with a floor and press play: it brings its own hull, camera, and keyboard,
/// mouse and gamepad bindings. [member movement] sets the feel, and [member control_mode] hands it
/// to a bot or to netcode.
///
/// The origin is at the feet. The body never rotates; its rotation in the editor becomes the
/// starting view. A [CollisionShape3D] child with a box, capsule or cylinder replaces the default
/// hull. A script may write [member CharacterBody3D.velocity] between ticks, but should not call
/// [method CharacterBody3D.move_and_slide], which every tick already does.
#[derive(GodotClass)]
#[class(init, tool, base = CharacterBody3D)]
pub struct SurfCharacterBody3D {
    /// How the body moves. Left empty, it becomes the node's own copy of the `source_surf` preset.
    /// Set to null in a running game, it becomes a copy of what it was.
    #[export]
    #[var(set, usage_flags = [DEFAULT, EDITOR_INSTANTIATE_OBJECT])]
    movement: Option<Gd<SurfMovement>>,
    /// What drives the body: [constant CONTROL_PLAYER], [constant CONTROL_SCRIPT] or
    /// [constant CONTROL_MANUAL].
    #[export(enum = (Player, Script, Manual))]
    #[var(set)]
    control_mode: i32,

    /// How far the mouse turns the view, on the scale of Source and Quake: each count turns 0.022°
    /// times this.
    #[export_group(name = "Look")]
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 2.5)]
    mouse_sensitivity: f32,
    /// How fast the turn keys, or a stick at full tilt, turn the view, in radians a second.
    #[export(range = (0.0, 720.0, 1.0, or_greater, radians_as_degrees, suffix = "°/s"))]
    #[var(set)]
    #[init(val = 210_f32.to_radians())]
    turn_speed: f32,
    /// Swaps looking up and down, for the mouse and the stick.
    #[export]
    invert_look: bool,
    /// A click captures the mouse and Escape releases it. Turn this off to set
    /// [member Input.mouse_mode] yourself; the mouse looks whenever it is captured.
    #[export]
    #[init(val = true)]
    capture_mouse: bool,
    /// Keeps the first [Camera3D] below the body at its eyes, or makes one. The child that holds
    /// the camera is what moves, so a head node or a [SpringArm3D] works. Turn this off to place
    /// cameras yourself, with [method get_eye_transform].
    #[export]
    #[var(set)]
    #[init(val = true)]
    manage_camera: bool,

    /// Turns on the actions that respawn, save and load a checkpoint, and freeze.
    #[export_group(name = "Practice")]
    #[export]
    #[var(set)]
    practice_tools: bool,
    /// The speed along the view with which the body leaves a freeze.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
    #[var(set)]
    #[init(val = 30.0)]
    launch_speed: f32,

    /// The action that moves forward. If the Input Map lacks it, it is added with W, Up and the left
    /// stick. An action that exists is never changed, and an empty name turns it off.
    #[export_group(name = "Input Actions", prefix = "action_")]
    #[export]
    #[init(val = "surf_forward".into())]
    action_forward: StringName,
    /// The action that moves back. By default S, Down and the left stick.
    #[export]
    #[init(val = "surf_back".into())]
    action_back: StringName,
    /// The action that strafes left. By default A and the left stick.
    #[export]
    #[init(val = "surf_left".into())]
    action_left: StringName,
    /// The action that strafes right. By default D and the left stick.
    #[export]
    #[init(val = "surf_right".into())]
    action_right: StringName,
    /// The action that jumps. By default Space, the wheel, and the gamepad's A and left trigger.
    #[export]
    #[init(val = "surf_jump".into())]
    action_jump: StringName,
    /// The action that crouches. By default Shift, C, and the gamepad's B and left shoulder.
    #[export]
    #[init(val = "surf_crouch".into())]
    action_crouch: StringName,
    /// The action that turns left. By default Q, Left and the right stick.
    #[export]
    #[init(val = "surf_turn_left".into())]
    action_turn_left: StringName,
    /// The action that turns right. By default E, Right and the right stick.
    #[export]
    #[init(val = "surf_turn_right".into())]
    action_turn_right: StringName,
    /// The action that looks up. By default Page Up and the right stick.
    #[export]
    #[init(val = "surf_look_up".into())]
    action_look_up: StringName,
    /// The action that looks down. By default Page Down and the right stick.
    #[export]
    #[init(val = "surf_look_down".into())]
    action_look_down: StringName,
    /// With [member practice_tools], the action that calls [method respawn]. By default R and the
    /// gamepad's Back.
    #[export]
    #[init(val = "surf_respawn".into())]
    action_respawn: StringName,
    /// With [member practice_tools], the action that calls [method save_checkpoint]. By default Z
    /// and the gamepad's X.
    #[export]
    #[init(val = "surf_save_checkpoint".into())]
    action_save_checkpoint: StringName,
    /// With [member practice_tools], the action that calls [method load_checkpoint]. By default X
    /// and the gamepad's Y.
    #[export]
    #[init(val = "surf_load_checkpoint".into())]
    action_load_checkpoint: StringName,
    /// With [member practice_tools], the action that holds the body still, and launches it on
    /// release. By default F, the right mouse button and the gamepad's right shoulder.
    #[export]
    #[init(val = "surf_freeze".into())]
    action_freeze: StringName,

    /// The input for the next automatic tick. Under [constant CONTROL_PLAYER] the body fills it in;
    /// under [constant CONTROL_SCRIPT] it keeps what you write.
    #[var(set)]
    #[init(val = Some(SurfCommand::new_gd()))]
    command: Option<Gd<SurfCommand>>,
    /// The view's angle about +Y, in radians; 0 faces -Z. A tick takes it from the command, and a
    /// teleport may then change it, so start the next command from it.
    #[var(get, set)]
    view_yaw: PhantomVar<f32>,
    /// The view's angle above the horizon, in radians, within ±89°.
    #[var(get, set)]
    view_pitch: PhantomVar<f32>,
    /// Where [method respawn] puts the feet, looking along its -Z. Unless you set it, it is where
    /// the body was before its first tick.
    #[var(get, set)]
    spawn_transform: PhantomVar<Transform3D>,
    /// While true, ticks emit no signals, the volumes' included. Set it while running ticks again
    /// after [method load_state].
    #[var]
    pub resimulating: bool,

    pub simulation: Simulation,
    tuning: Peek<Tuning>,
    player: play::Player,
    eyes: view::Eyes,
    practice: practice::Practice,
    preview: editor::Preview,
    history: History,
    base: Base<CharacterBody3D>,
}

// After the struct, whose derive defines a macro that signals need.
mod members;

/// Counts that, unlike the saved state, never go back.
#[derive(Clone, Copy, Default)]
pub struct History {
    /// Ticks that were not resimulated. Each is counted before its signals.
    pub live_ticks: u64,
    /// Teleports and restores.
    pub cuts: u64,
}

impl SurfCharacterBody3D {
    pub fn tuning(&self) -> Tuning {
        (self.movement.as_ref()).map_or_else(Tuning::default, |movement| self.tuning.read(movement))
    }

    pub fn history(&self) -> History {
        self.history
    }

    /// Called by the simulation after each tick, before any signal.
    pub fn after_tick(
        &mut self,
        before: &State,
        tuning: &Tuning,
        teleported: bool,
        physics_frame: Option<u64>,
    ) {
        self.practice.note_first_tick(before);
        self.history.live_ticks += u64::from(!self.resimulating);
        if teleported {
            self.after_jump_cut();
        } else {
            self.trail_tick(before, tuning, physics_frame);
        }
    }

    /// Called by the simulation after `teleport` and `load_state`.
    pub fn after_jump_cut(&mut self) {
        self.history.cuts += 1;
        self.eyes.trail.clear();
        self.place_camera();
    }

    /// Lends `trial` a silent step function that starts from `start` under `tuning`, and then puts
    /// the body back. Returns `None` if `start` is refused.
    pub fn rehearse<T>(
        this: &mut Gd<Self>,
        tuning: Tuning,
        start: &[u8],
        trial: impl FnOnce(&Gd<Self>) -> T,
    ) -> Option<T> {
        let mut body = this.bind_mut();
        let (state, history, trail) = (body.save_state(), body.history, body.eyes.trail);
        let spawn = body.practice.spawn;
        let movement = body.movement.replace(SurfMovement::from_tuning(tuning));
        let resimulating = std::mem::replace(&mut body.resimulating, true);
        let started = body.load_state(start.into()) == godot::global::Error::OK;
        drop(body);

        let outcome = started.then(|| trial(this));

        let mut body = this.bind_mut();
        (body.movement, body.practice.spawn) = (movement, spawn);
        body.load_state(state);
        (body.resimulating, body.history, body.eyes.trail) = (resimulating, history, trail);
        outcome
    }

    fn is_in_game(&self) -> bool {
        self.base().is_inside_tree() && !Engine::singleton().is_editor_hint()
    }

    /// Read from the node, since a script may have moved it since the last tick.
    fn feet(&self) -> Vector3 {
        match self.base().is_inside_tree() {
            true => self.base().get_global_position(),
            false => self.base().get_position(),
        }
    }

    /// Before the script's `_ready`, which can then use and change all of this.
    fn enter_game(&mut self) {
        self.movement.get_or_insert_with(SurfMovement::new_gd);
        self.turn_rotation_into_view();
        let (node, tuning) = (self.to_gd().upcast(), self.tuning());
        self.simulation.prepare(&node, &tuning);
        self.apply_control_mode();
    }
}

#[godot_api]
impl ICharacterBody3D for SurfCharacterBody3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as Notice;
        let in_editor = || Engine::singleton().is_editor_hint();
        match what {
            Notice::ENTER_TREE if in_editor() => {
                self.refresh_preview();
                self.base_mut().set_process_internal(true);
            }
            Notice::INTERNAL_PROCESS if in_editor() => self.refresh_preview(),
            Notice::ENTER_TREE => self.enter_game(),
            Notice::READY if !in_editor() => self.refresh_helpers(),
            Notice::INTERNAL_PROCESS => self.draw_frame(),
            Notice::INTERNAL_PHYSICS_PROCESS => self.tick_automatically(),
            Notice::CHILD_ORDER_CHANGED => {
                self.simulation.children_changed();
                self.request_helpers();
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        editor::hide_if_overridden(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().into_iter().map(GString::from).collect()
    }
}
