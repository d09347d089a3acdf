//! Where an entity puts its model.

use glam::{DMat3, DVec3};
use surf_levels::internal::{Plane, rotation};

/// Turning by a right angle leaves this much where there should be zero, and a box would not be one.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub origin: DVec3,
    pub turn: DMat3,
}

impl Pose {
    /// `angles` are pitch, yaw and roll in degrees.
    pub fn new(origin: DVec3, angles: DVec3) -> Self {
        let cells = DMat3::from_quat(rotation(angles)).to_cols_array();
        let exact = |cell: f64| match cell.round() {
            whole if (cell - whole).abs() < ROUNDING => whole,
            _ => cell,
        };
        Self {
            origin,
            turn: DMat3::from_cols_array(&cells.map(exact)),
        }
    }

    pub fn point(&self, point: DVec3) -> DVec3 {
        self.origin + self.turn * point
    }

    pub fn plane(&self, plane: Plane) -> Plane {
        let normal = self.turn * plane.normal;
        Plane {
            normal,
            distance: plane.distance + normal.dot(self.origin),
        }
    }
}
