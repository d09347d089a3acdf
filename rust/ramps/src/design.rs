//! What a ramp is made from, and why one may not be.

use std::fmt;

use glam::Vec3;

/// The longest ridge, and the most that any other size may be, in metres.
pub(crate) const MAX_LENGTH: f32 = 10_000.0;
const MAX_SIZE: f32 = 1000.0;
/// The least height, in metres. A ramp that tapers ends this high.
pub(crate) const MIN_HEIGHT: f32 = 0.01;
/// In degrees, with room for rounding.
const SLOPES: std::ops::RangeInclusive<f32> = 0.999..=89.001;
const MAX_COORDINATE: f32 = 100_000.0;
/// Ten turns, in radians.
const MAX_TILT: f32 = 63.0;
pub(crate) const MAX_TRIANGLES: usize = 500_000;

/// A point of a cubic Bézier curve. Its handles are relative to it, and may be zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Point {
    pub position: Vec3,
    pub handle_in: Vec3,
    pub handle_out: Vec3,
    /// The bank, clockwise to one who looks along the curve.
    pub tilt: f32,
}

impl Point {
    pub fn new(position: Vec3, handle_in: Vec3, handle_out: Vec3, tilt: f32) -> Self {
        Self {
            position,
            handle_in,
            handle_out,
            tilt,
        }
    }
}

/// The faces that a ramp has, to one who looks along it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sides {
    #[default]
    Both,
    Left,
    Right,
}

impl Sides {
    /// -1 for the left face, and 1 for the right.
    pub(crate) fn signs(self) -> &'static [f64] {
        match self {
            Self::Both => &[1.0, -1.0],
            Self::Left => &[-1.0],
            Self::Right => &[1.0],
        }
    }
}

/// All that a ramp's shape depends on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Design {
    pub points: Vec<Point>,
    pub is_closed: bool,
    /// The drop from the ridge to the foot.
    pub height: f32,
    /// Factors for the height, evenly spaced from end to end. With none it is constant.
    pub height_scales: Vec<f32>,
    /// The faces' angle from level.
    pub slope_angle: f32,
    pub sides: Sides,
    pub top_width: f32,
    /// Above zero, the ramp is a shell this thick.
    pub thickness: f32,
    pub end_caps: bool,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            points: Vec::new(),
            is_closed: false,
            height: 12.0,
            height_scales: Vec::new(),
            slope_angle: 55.0_f64.to_radians() as f32,
            sides: Sides::Both,
            top_width: 0.0,
            thickness: 0.0,
            end_caps: true,
        }
    }
}

impl Design {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let is_size = |size: f32| (0.0..=MAX_SIZE).contains(&size);
        let is_placed = |point: &Point| {
            let vectors = [point.position, point.handle_in, point.handle_out];
            let is_near = |vector: &Vec3| vector.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
            vectors.iter().all(is_near) && point.tilt.abs() <= MAX_TILT
        };
        let is_scale = |scale: &f32| scale.is_finite() && scale * self.height <= MAX_SIZE;
        let rules = [
            (
                is_size(self.height) && self.height >= MIN_HEIGHT,
                "a `height` from 0.01 to 1000 m",
            ),
            (
                self.height_scales.iter().all(is_scale),
                "a `height_curve` that keeps it under 1000 m high",
            ),
            (
                SLOPES.contains(&self.slope_angle.to_degrees()),
                "a `slope_angle` from 1° to 89°, which scripts give in radians",
            ),
            (is_size(self.top_width), "a `top_width` from 0 to 1000 m"),
            (is_size(self.thickness), "a `thickness` from 0 to 1000 m"),
            (
                self.points.iter().all(is_placed),
                "finite points, within 100 km of its origin and tilted by at most ten turns",
            ),
        ];
        match rules.iter().find(|(holds, _)| !holds) {
            Some((_, need)) => Err(Refusal::Needs(need)),
            None => Ok(()),
        }
    }

    /// The height at a `share` of the way along.
    pub(crate) fn height_at(&self, share: f64) -> f64 {
        let scale = match self.height_scales.len().checked_sub(1) {
            None => 1.0,
            Some(last) => {
                let place = share * last as f64;
                let [before, after] = [0, 1]
                    .map(|next| f64::from(self.height_scales[(place as usize + next).min(last)]));
                before + (after - before) * place.fract()
            }
        };
        (f64::from(self.height) * scale).max(MIN_HEIGHT.into())
    }
}

/// Why a design makes no ramp. Its text follows the ramp's name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// A setting is out of range.
    Needs(&'static str),
    NoLength,
    TooLong,
    /// The ridge is vertical this far along, so nothing says which way its faces look.
    Vertical(f32),
    TooIntricate,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Needs(need) => write!(f, "needs {need}"),
            Self::NoLength => f.write_str("has no length. Give its curve points 1 m or more apart"),
            Self::TooLong => f.write_str("is over 10 km long. Split it into several"),
            Self::Vertical(at) => write!(
                f,
                "runs straight up or down, {} m along its curve",
                at.round() as u32
            ),
            Self::TooIntricate => write!(
                f,
                "would need over {MAX_TRIANGLES} triangles. Ease its bends, or split it into several"
            ),
        }
    }
}

impl std::error::Error for Refusal {}
