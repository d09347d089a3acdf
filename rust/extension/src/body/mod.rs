//! The node: its properties and notifications.
//!
//! A subclass script's `_ready` or `_physics_process` would replace ours, so everything here runs
//! from notifications.

mod ability;
mod blast;
mod editor;
mod motion;
mod mouse;
mod play;
mod practice;
mod running;
mod view;

use std::cell::OnceCell;
use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, Engine, ICharacterBody3D, World3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::data::{SurfCommand, SurfMovement};
use crate::player::{Eyes, Practice};
use crate::simulation::Simulation;
use crate::support::link::Link;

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
    /// The visible body, for a third-person view or for other players. It is drawn between ticks, in
    /// step with the camera, and turned with the view's yaw. The body sets its transform, so animate
    /// its children.
    #[export]
    #[var(set)]
    model: Link<Node3D>,

    /// The most force, in newtons, with which the body pushes a [RigidBody3D] that it runs into. 0 is
    /// off, and 1000 slides a crate of up to about 100 kg.
    #[export_group(name = "Physics")]
    #[export(range = (0.0, 5000.0, 1.0, or_greater, suffix = "N"))]
    #[var(get, set)]
    push_force: PhantomVar<f32>,
    /// The friction of the ground's [PhysicsMaterial] counts: below 1 is ice, and above 1 is mud.
    #[export]
    #[var(get, set)]
    use_physics_materials: PhantomVar<bool>,
    /// An [Area3D] that overrides gravity scales the body's, by its share of the project's gravity,
    /// and pulls it sideways. Up stays +Y.
    #[export]
    #[var(get, set)]
    use_area_gravity: PhantomVar<bool>,
    /// A level's lava or lethal trigger puts the body back at the level's start, and resets the level
    /// for it. Turn this off to deal with [signal hazard_touched] yourself.
    #[export]
    #[var(get, set)]
    return_from_hazards: PhantomVar<bool>,
    /// The body flies along its view, through solids and volumes. It makes a run practice.
    #[export]
    #[var(get, set)]
    noclip: PhantomVar<bool>,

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
    #[var(set)]
    #[init(val = "surf_jump".into())]
    action_jump: StringName,
    /// The action that crouches. By default Shift, C, and the gamepad's B and left shoulder.
    #[export]
    #[var(set)]
    #[init(val = "surf_crouch".into())]
    action_crouch: StringName,
    /// The action that presses a level's buttons and doors. By default the left mouse button, Enter
    /// and the gamepad's D-pad right.
    #[export]
    #[init(val = "surf_use".into())]
    action_use: StringName,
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
    #[var(get, set)]
    resimulating: PhantomVar<bool>,
    /// [method save_state] and [method load_state] as a property, for netcode that syncs properties.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    simulation: OnceCell<Rc<Simulation>>,
    player: play::Player,
    eyes: Rc<Eyes>,
    practice: Rc<Practice>,
    preview: editor::Preview,
    base: Base<CharacterBody3D>,
}

// After the struct, whose derive defines a macro that signals need.
mod members;

impl SurfCharacterBody3D {
    pub fn simulation(&self) -> &Rc<Simulation> {
        self.simulation.get_or_init(|| {
            let simulation = Simulation::new(self.base().clone());
            self.name_jump_and_crouch(&simulation);
            Rc::new(simulation)
        })
    }

    /// The body is not borrowed afterwards, so the simulation may run scripts.
    pub fn simulation_of(this: &Gd<Self>) -> Rc<Simulation> {
        running::find(this.instance_id_unchecked())
            .unwrap_or_else(|| this.bind().simulation().clone())
    }

    pub fn simulations_in(world: Option<Gd<World3D>>) -> Vec<Rc<Simulation>> {
        let mut all = running::all();
        all.retain(|simulation| simulation.node.get_world_3d() == world);
        all
    }

    /// Runs something that may notify the body or call its script.
    fn unborrowed<T>(&mut self, act: impl FnOnce(&Simulation) -> T) -> T {
        let simulation = self.simulation().clone();
        let _reentry = self.base_mut();
        act(&simulation)
    }

    fn name_jump_and_crouch(&self, simulation: &Simulation) {
        let names = [self.action_jump.clone(), self.action_crouch.clone()];
        simulation.abilities.turn.jump_and_crouch.replace(names);
    }

    fn is_in_game(&self) -> bool {
        self.base().is_inside_tree() && !Engine::singleton().is_editor_hint()
    }

    /// Before the script's `_ready`, which can then use and change all of this.
    fn enter_game(&mut self) {
        if self.movement.is_none() {
            self.set_movement(Some(SurfMovement::new_gd()));
        }
        self.turn_rotation_into_view();
        running::add(self.simulation().clone());
        self.unborrowed(Simulation::prepare);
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
            Notice::DISABLED => self.simulation().leave_game(),
            Notice::EXIT_TREE => {
                self.simulation().leave_game();
                running::remove(self.base().instance_id());
                self.player.typing = None;
            }
            Notice::READY if !in_editor() => self.refresh_helpers(),
            Notice::INTERNAL_PROCESS => self.draw_frame(),
            Notice::INTERNAL_PHYSICS_PROCESS => self.tick_automatically(),
            Notice::CHILD_ORDER_CHANGED => {
                self.simulation().children_changed();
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
