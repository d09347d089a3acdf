//! One tick's input, as scripts see it.

use glam::Vec2;
use godot::prelude::*;
use surf_movement::Command;

/// The input for one tick of a [SurfCharacterBody3D].
///
/// Bots, replays and netcode fill one in and pass it to [method SurfCharacterBody3D.step]. The body copies it, so one command can be reused on every tick.
///
/// [member move] holds the movement keys as `Input.get_vector(left, right, forward, back)` gives them: forward is (0, -1). Anything longer than 1 counts as 1.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct SurfCommand {
    // gdext files help under the Rust name, and `move` is a keyword, so the class describes it.
    #[var(rename = move)]
    pub movement: Vector2,
    /// The view's angle about +Y, in radians. 0 faces -Z.
    #[var]
    pub yaw: f32,
    /// The view's angle above the horizon, in radians. It steers only in water and on ladders.
    #[var]
    pub pitch: f32,
    /// True while jump is held. The body detects presses itself.
    #[var]
    pub jump: bool,
    /// True while crouch is held.
    #[var]
    pub crouch: bool,
}

impl SurfCommand {
    pub fn from_command(command: Command) -> Gd<Self> {
        Gd::from_object(Self::from(command))
    }

    pub fn to_command(&self) -> Command {
        Command {
            movement: Vec2::new(self.movement.x, self.movement.y),
            yaw: self.yaw,
            pitch: self.pitch,
            jump: self.jump,
            crouch: self.crouch,
        }
    }
}

impl From<Command> for SurfCommand {
    fn from(command: Command) -> Self {
        Self {
            movement: Vector2::new(command.movement.x, command.movement.y),
            yaw: command.yaw,
            pitch: command.pitch,
            jump: command.jump,
            crouch: command.crouch,
        }
    }
}
