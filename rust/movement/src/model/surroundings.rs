//! What the volumes around a body tell its tick.

use glam::Vec3;

/// How far under water the body is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum WaterDepth {
    #[default]
    Dry = 0,
    Feet = 1,
    /// Swimming starts here.
    Waist = 2,
    Eyes = 3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surroundings {
    /// Multiplies gravity. A negative scale lifts a body off the ground.
    pub gravity_scale: f32,
    /// The sum of the continuous pushes. The horizontal part (m/s) carries the body, and joins its
    /// velocity on the first tick without a push. The vertical part is an acceleration (m/s²).
    pub push: Vec3,
    /// The outward unit normal of a ladder within reach. The tick decides whether to hold on.
    pub ladder: Option<Vec3>,
    pub water: WaterDepth,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self {
            gravity_scale: 1.0,
            push: Vec3::ZERO,
            ladder: None,
            water: WaterDepth::Dry,
        }
    }
}
