//! What the player asks of one tick.

use glam::{Vec2, Vec3};

/// One tick's input. Buttons are true while held; the tick detects presses itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// Right is +x and forward is -y. Anything longer than 1 counts as 1.
    pub movement: Vec2,
    /// Radians about +Y; 0 faces -Z.
    pub yaw: f32,
    /// Radians; up is positive.
    pub pitch: f32,
    pub jump: bool,
    pub crouch: bool,
}

impl Command {
    /// The first field that is NaN or infinite, by its name in `SurfCommand`, and its value.
    pub fn non_finite_field(&self) -> Option<(&'static str, f32)> {
        [
            ("move.x", self.movement.x),
            ("move.y", self.movement.y),
            ("yaw", self.yaw),
            ("pitch", self.pitch),
        ]
        .into_iter()
        .find(|(_, value)| !value.is_finite())
    }
}

/// The unit vector that a view looks along.
pub fn view_direction(yaw: f32, pitch: f32) -> Vec3 {
    let (sin_yaw, cos_yaw) = libm::sincosf(yaw);
    let (sin_pitch, cos_pitch) = libm::sincosf(pitch);
    Vec3::new(-sin_yaw * cos_pitch, sin_pitch, -cos_yaw * cos_pitch)
}
