//! One tick's input, as scripts see it.

use glam::Vec2;
use godot::prelude::*;
use surf_movement::Command;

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
    command: Shared<Command>,
}

#[godot_api]
impl SurfCommand {
    /// Returns a copy. The body reuses its own command, so copy one that you keep.
    #[func]
    fn duplicate(&self) -> Gd<Self> {
        Self::from_command(self.to_command())
    }

    #[func]
    fn get_move(&self) -> Vector2 {
        let Vec2 { x, y } = self.to_command().movement;
        Vector2::new(x, y)
    }

    #[func]
    fn set_move(&self, value: Vector2) {
        self.edit(|command| command.movement = Vec2::new(value.x, value.y));
    }

    #[func]
    fn get_yaw(&self) -> f32 {
        self.to_command().yaw
    }

    #[func]
    fn set_yaw(&self, value: f32) {
        self.edit(|command| command.yaw = value);
    }

    #[func]
    fn get_pitch(&self) -> f32 {
        self.to_command().pitch
    }

    #[func]
    fn set_pitch(&self, value: f32) {
        self.edit(|command| command.pitch = value);
    }

    #[func]
    fn get_jump(&self) -> bool {
        self.to_command().jump
    }

    #[func]
    fn set_jump(&self, value: bool) {
        self.edit(|command| command.jump = value);
    }

    #[func]
    fn get_crouch(&self) -> bool {
        self.to_command().crouch
    }

    #[func]
    fn set_crouch(&self, value: bool) {
        self.edit(|command| command.crouch = value);
    }
}

impl SurfCommand {
    pub fn from_command(command: Command) -> Gd<Self> {
        let made = Self::new_gd();
        made.bind().edit(|empty| *empty = command);
        made
    }

    pub fn to_command(&self) -> Command {
        self.command.get()
    }

    pub fn edit(&self, change: impl FnOnce(&mut Command)) {
        self.command.edit(change);
    }
}

impl AsRef<Shared<Command>> for SurfCommand {
    fn as_ref(&self) -> &Shared<Command> {
        &self.command
    }
}
