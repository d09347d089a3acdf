//! From map units with Z up to metres with Y up.

use glam::{DMat3, DQuat, DVec3, Quat, Vec3};

use super::level::Placement;
use super::limits::SCALE_RANGE;
use crate::text::Error;

/// Where the map's axes point in the result. Both are rotations, so nothing is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    /// (x, y, z) becomes (x, z, -y), as with GodotVMF and glTF exports.
    #[default]
    KeepX,
    /// (x, y, z) becomes (y, z, x), as with func_godot.
    XToZ,
}

#[derive(Clone, Copy)]
pub struct Space {
    scale: f64,
    axes: Axes,
}

impl Space {
    pub fn new(scale: f64, axes: Axes) -> Result<Self, Error> {
        if !SCALE_RANGE.contains(&scale) {
            let (least, most) = SCALE_RANGE.into_inner();
            return Err(Error::new(format!(
                "the scale must be from {least} to {most} metres per unit, not {scale}"
            )));
        }
        Ok(Self { scale, axes })
    }

    pub fn length(self, units: f64) -> f32 {
        (units * self.scale) as f32
    }

    /// A position, an offset or a velocity.
    pub fn vector(self, units: DVec3) -> Vec3 {
        self.direction(units * self.scale)
    }

    pub fn direction(self, v: DVec3) -> Vec3 {
        self.turn(v).as_vec3()
    }

    /// The result looks along its -Z, where the entity looked along its +X.
    pub fn placement(self, origin: DVec3, angles: DVec3) -> Placement {
        let map = rotation(angles);
        let [x, y, z] = [-DVec3::Y, DVec3::Z, -DVec3::X].map(|axis| self.turn(map * axis));
        Placement {
            position: self.vector(origin),
            rotation: DQuat::from_mat3(&DMat3::from_cols(x, y, z)).as_quat(),
        }
    }

    pub fn unrotated(self, origin: DVec3) -> Placement {
        Placement {
            position: self.vector(origin),
            rotation: Quat::IDENTITY,
        }
    }

    fn turn(self, v: DVec3) -> DVec3 {
        match self.axes {
            Axes::KeepX => DVec3::new(v.x, v.z, -v.y),
            Axes::XToZ => DVec3::new(v.y, v.z, v.x),
        }
    }
}

/// Where pitch, yaw and roll in degrees look. A positive pitch looks down.
pub fn forward(angles: DVec3) -> DVec3 {
    rotation(angles) * DVec3::X
}

pub fn rotation(angles: DVec3) -> DQuat {
    let [pitch, yaw, roll] = angles.to_array().map(f64::to_radians);
    DQuat::from_rotation_z(yaw) * DQuat::from_rotation_y(pitch) * DQuat::from_rotation_x(roll)
}
