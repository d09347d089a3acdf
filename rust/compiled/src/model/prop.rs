//! A model that a map asks for, before the model is read.

use glam::{DVec3, Vec3};

/// In map units, with Z up.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// As the map has it, such as `models/ramps/a.mdl`.
    pub model: String,
    pub origin: DVec3,
    /// Pitch, yaw and roll in degrees.
    pub angles: DVec3,
    pub scale: DVec3,
    pub skin: usize,
    pub solidity: Solidity,
    /// An index into the level's entities, unless it is a static prop.
    pub entity: Option<usize>,
    pub is_in_skybox: bool,
    /// Linear light on faces that look along the map's +X, -X, +Y, -Y, +Z and -Z.
    pub light: [Vec3; 6],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solidity {
    None,
    Box,
    /// By its `.phy`.
    Physics,
}
