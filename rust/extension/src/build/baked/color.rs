//! The shaders work in the screen's colours, as these games did, and a map's data is linear.

use glam::Vec3;
use godot::prelude::*;

const GAMMA: f32 = 2.2;

pub(super) fn on_screen(linear: Vec3) -> Vec3 {
    linear.max(Vec3::ZERO).powf(1.0 / GAMMA)
}

/// As a vector, since Godot converts a `Color` in some renderers and not in others.
pub(super) fn uniform(color: Vec3, alpha: f32) -> Variant {
    Vector4::new(color.x, color.y, color.z, alpha).to_variant()
}

pub(super) fn color(color: Vec3, alpha: f32) -> Color {
    Color::from_rgba(color.x, color.y, color.z, alpha)
}
