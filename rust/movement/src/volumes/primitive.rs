//! The simple solids, which serve as hulls and as the shapes of volumes.

use glam::{DVec3, Vec3};

use crate::{Hull, HullShape};

/// A convex solid about the origin, with its axis along Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Box {
        half_size: Vec3,
    },
    /// `half_height` includes the cap, so a sphere's equals its radius.
    Capsule {
        radius: f32,
        half_height: f32,
    },
    Cylinder {
        radius: f32,
        half_height: f32,
    },
}

impl From<&Hull> for Primitive {
    fn from(hull: &Hull) -> Self {
        let half_size = hull.half_size();
        let (radius, half_height) = (half_size.x, half_size.y);
        match hull.shape {
            HullShape::Box => Self::Box { half_size },
            HullShape::Capsule => Self::Capsule {
                radius,
                half_height,
            },
            HullShape::Cylinder => Self::Cylinder {
                radius,
                half_height,
            },
        }
    }
}

impl Primitive {
    pub(super) const POINT: Self = Self::Box {
        half_size: Vec3::ZERO,
    };

    pub(super) fn half_size(&self) -> Vec3 {
        match *self {
            Self::Box { half_size } => half_size,
            Self::Capsule {
                radius,
                half_height,
            }
            | Self::Cylinder {
                radius,
                half_height,
            } => Vec3::new(radius, half_height, radius),
        }
    }

    /// The same solid, larger all round by `sideways` and at each end by `vertically`.
    pub(super) fn grown(self, sideways: f32, vertically: f32) -> Self {
        let half_size =
            (self.half_size() + Vec3::new(sideways, vertically, sideways)).max(Vec3::ZERO);
        let (radius, half_height) = (half_size.x, half_size.y);
        match self {
            Self::Box { .. } => Self::Box { half_size },
            Self::Capsule { .. } => Self::Capsule {
                radius,
                half_height,
            },
            Self::Cylinder { .. } => Self::Cylinder {
                radius,
                half_height,
            },
        }
    }

    pub(super) fn farthest(&self, direction: DVec3) -> DVec3 {
        let half = self.half_size().as_dvec3();
        let up = DVec3::Y * direction.y.signum();
        match self {
            Self::Box { .. } => half.copysign(direction),
            Self::Capsule { .. } => {
                let cap_height = half.x.min(half.y);
                let cap = DVec3::new(half.x, cap_height, half.x);
                (direction * cap).normalize_or_zero() * cap + up * (half.y - cap_height)
            }
            Self::Cylinder { .. } => {
                direction.with_y(0.0).normalize_or_zero() * half.x + up * half.y
            }
        }
    }
}
