//! One tick's input, as scripts see it.

use glam::Vec2;
use godot::prelude::*;
use surf_movement::{Command, Input, net};

use crate::support::shared::Shared;

/// The input for one tick of a [SurfCharacterBody3D].
///
/// Bots, replays and netcode fill one in and pass it to [method SurfCharacterBody3D.step]. The body copies it, so one command can be reused on every tick.
///
/// [member move] holds the movement keys as `Input.get_vector(left, right, forward, back)` gives them: forward is (0, -1). Anything longer than 1 counts as 1.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct SurfCommand {
    // gdext files help under the Rust name, and `move` is a keyword, so the class describes it.
    #[var(rename = move, get = get_move, set = set_move)]
    movement: PhantomVar<Vector2>,
    /// The view's angle about +Y, in radians. 0 faces -Z.
    #[var(get, set)]
    yaw: PhantomVar<f32>,
    /// The view's angle above the horizon, in radians. It steers only in water and on ladders.
    #[var(get, set)]
    pitch: PhantomVar<f32>,
    /// True while jump is held. The body detects presses itself.
    #[var(get, set)]
    jump: PhantomVar<bool>,
    /// True while crouch is held.
    #[var(get, set)]
    crouch: PhantomVar<bool>,
    /// The abilities' buttons that are held, one bit for each of up to 32. [method SurfCharacterBody3D.get_button_mask] gives an action's bit.
    #[var(get, set)]
    buttons: PhantomVar<i64>,
    input: Shared<Input>,
}

#[godot_api]
impl SurfCommand {
    /// Returns a copy. The body reuses its own command, so copy one that you keep.
    #[func]
    fn duplicate(&self) -> Gd<Self> {
        Self::from_input(self.input.get())
    }

    /// Returns the command exactly, in at most 27 bytes, to send to another peer.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        net::write_input(self.input.get()).into()
    }

    /// Returns the command that [method to_bytes] gave these bytes for. It returns null for any other bytes, and for NaN or infinity, and logs nothing, since they may come from a stranger.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        net::read_input(bytes.as_slice()).ok().map(Self::from_input)
    }

    #[func]
    fn get_move(&self) -> Vector2 {
        let Vec2 { x, y } = self.to_command().movement;
        Vector2::new(x, y)
    }

    #[func]
    fn set_move(&self, value: Vector2) {
        self.edit(|input| input.command.movement = Vec2::new(value.x, value.y));
    }

    #[func]
    fn get_yaw(&self) -> f32 {
        self.to_command().yaw
    }

    #[func]
    fn set_yaw(&self, value: f32) {
        self.edit(|input| input.command.yaw = value);
    }

    #[func]
    fn get_pitch(&self) -> f32 {
        self.to_command().pitch
    }

    #[func]
    fn set_pitch(&self, value: f32) {
        self.edit(|input| input.command.pitch = value);
    }

    #[func]
    fn get_jump(&self) -> bool {
        self.to_command().jump
    }

    #[func]
    fn set_jump(&self, value: bool) {
        self.edit(|input| input.command.jump = value);
    }

    #[func]
    fn get_crouch(&self) -> bool {
        self.to_command().crouch
    }

    #[func]
    fn set_crouch(&self, value: bool) {
        self.edit(|input| input.command.crouch = value);
    }

    #[func]
    fn get_buttons(&self) -> i64 {
        self.input.get().buttons.into()
    }

    #[func]
    fn set_buttons(&self, value: i64) {
        match u32::try_from(value) {
            Ok(buttons) => self.edit(|input| input.buttons = buttons),
            Err(_) => godot_error!("SurfCommand: buttons has 32 bits, and cannot hold {value}."),
        }
    }
}

impl SurfCommand {
    pub fn from_input(input: Input) -> Gd<Self> {
        let made = Self::new_gd();
        made.bind().edit(|empty| *empty = input);
        made
    }

    fn to_command(&self) -> Command {
        self.input.get().command
    }

    pub fn edit(&self, change: impl FnOnce(&mut Input)) {
        self.input.edit(change);
    }
}

impl AsRef<Shared<Input>> for SurfCommand {
    fn as_ref(&self) -> &Shared<Input> {
        &self.input
    }
}
