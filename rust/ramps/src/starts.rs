//! Curves to begin from. Each leaves the origin toward -Z.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;

use crate::design::Point;

/// The handle that makes a cubic a quarter of a unit circle.
const QUARTER_HANDLE: f32 = 0.552_284_8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    Straight,
    Turn,
    Dip,
    Spiral,
    Bowl,
}

impl Start {
    pub const ALL: [Self; 5] = [
        Self::Straight,
        Self::Turn,
        Self::Dip,
        Self::Spiral,
        Self::Bowl,
    ];

    pub fn points(self) -> Vec<Point> {
        let ahead = |run: f32, rise: f32| Vec3::new(0.0, rise, -run);
        match self {
            Self::Straight => [0.0, 80.0]
                .map(|run| smooth(ahead(run, 0.0), Vec3::ZERO))
                .into(),
            Self::Turn => quarters(2, 60.0, 6.0),
            Self::Dip => vec![
                smooth(Vec3::ZERO, ahead(20.0, -10.0)),
                smooth(ahead(60.0, -15.0), ahead(16.0, 0.0)),
                smooth(ahead(100.0, -8.0), ahead(12.0, 4.0)),
            ],
            Self::Spiral => quarters(5, 45.0, 8.0),
            Self::Bowl => quarters(4, 36.0, 0.0),
        }
    }

    pub fn is_closed(self) -> bool {
        self == Self::Bowl
    }
}

fn smooth(position: Vec3, handle: Vec3) -> Point {
    Point::new(position, -handle, handle, 0.0)
}

/// Points a quarter of a left turn apart, each a `drop` below the last.
fn quarters(count: u8, radius: f32, drop: f32) -> Vec<Point> {
    let (mut outward, mut ahead) = (Vec3::X, Vec3::NEG_Z);
    let point = |index: u8| {
        let position = (outward - Vec3::X) * radius - Vec3::Y * (drop * f32::from(index));
        let handle = (ahead * radius - Vec3::Y * (drop / FRAC_PI_2)) * QUARTER_HANDLE;
        (outward, ahead) = (ahead, -outward);
        smooth(position, handle)
    };
    (0..count).map(point).collect()
}
