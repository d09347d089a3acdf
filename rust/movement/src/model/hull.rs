//! The player's collision shape. It never rotates, and its origin is at the feet.

use super::sign::Sign;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A side of the hull counts as lying flat on a plane when its ends differ by less than this.
const FLAT_SIDE: f32 = 0.001;
/// The most that the shape given to a [`World`](crate::World) is inset by, in metres.
const SKIN: f32 = 0.004;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HullShape {
    #[default]
    Box,
    Capsule,
    Cylinder,
}

/// A shape and its full size in metres. Round shapes have the same width and depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub shape: HullShape,
    pub size: Vec3,
}

impl Hull {
    /// The centre, measured from the feet.
    pub fn centre(&self) -> Vec3 {
        Vec3::Y * (self.size.y / 2.0)
    }

    pub fn half_size(&self) -> Vec3 {
        self.size / 2.0
    }

    /// The same hull at another height. A capsule is never shorter than it is wide.
    pub fn with_height(&self, height: f32) -> Self {
        let height = match self.shape {
            HullShape::Capsule => height.max(self.size.x),
            _ => height,
        };
        Self {
            shape: self.shape,
            size: self.size.with_y(height),
        }
    }

    /// How far the hull reaches from its centre along a unit `direction`.
    pub fn reach(&self, direction: Vec3) -> f32 {
        let half = self.half_size();
        match self.shape {
            HullShape::Box => half.dot(direction.abs()),
            HullShape::Cylinder => half.x * direction.xz().length() + half.y * direction.y.abs(),
            HullShape::Capsule => half.x + (half.y - half.x) * direction.y.abs(),
        }
    }

    /// How much smaller than the hull, on every side, the shape that a world sweeps must be.
    ///
    /// The hull rests exactly on surfaces, so the inset shape slides along them without contact.
    pub fn skin(&self) -> f32 {
        SKIN.min(self.size.min_element() / 20.0)
    }

    /// The size of the shape that a world sweeps. It shares the hull's centre.
    pub fn inset_size(&self) -> Vec3 {
        self.size - 2.0 * self.skin()
    }

    /// The point, measured from the feet, with which the hull would touch a plane facing `normal`.
    ///
    /// Where a whole side would touch, this is that side's point nearest `hint`, kept `border` from
    /// its edge. Round hulls stand on a disc of their full width, so stairs treat all hulls alike.
    pub(crate) fn touch_point(&self, normal: Vec3, hint: Vec3, border: f32) -> Vec3 {
        let half = self.half_size();
        let hint = hint - self.centre();
        let along = |normal: f32, hint: f32, half: f32| {
            let inner = (half - border).positive_part();
            if normal.abs() * 2.0 * half > FLAT_SIDE {
                -inner.copysign(normal)
            } else {
                hint.max(-inner).min(inner)
            }
        };
        let around = || -> Vec2 {
            let inner = (half.x - border).positive_part();
            if normal.xz().length() * self.size.x > FLAT_SIDE {
                let radial = match self.shape {
                    HullShape::Capsule => normal.xz(),
                    _ => normal.xz().normalize_or_zero(),
                };
                -radial * inner
            } else {
                hint.xz().clamp_length_max(inner)
            }
        };
        let point = match self.shape {
            HullShape::Box => Vec3::new(
                along(normal.x, hint.x, half.x),
                along(normal.y, hint.y, half.y),
                along(normal.z, hint.z, half.z),
            ),
            HullShape::Cylinder => around().extend(along(normal.y, hint.y, half.y)).xzy(),
            HullShape::Capsule => {
                let height = along(normal.y, hint.y, half.y - half.x) - normal.y * half.x;
                around().extend(height).xzy()
            }
        };
        point + self.centre()
    }
}
