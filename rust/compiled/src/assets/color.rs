//! Between the sRGB of files and linear light.

use glam::Vec3;

/// Near enough to sRGB's curve, and what the games themselves assume.
const GAMMA: f32 = 2.2;

/// From channels that run to 1.
pub(crate) fn to_linear(color: Vec3) -> Vec3 {
    color.max(Vec3::ZERO).powf(GAMMA)
}

pub(super) fn to_srgb(linear: f32) -> u8 {
    (linear.max(0.0).powf(1.0 / GAMMA) * 255.0).round() as u8
}
