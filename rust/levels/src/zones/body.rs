//! Shapes where they stand in a level, and where an upright line passes through them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::model::level::Shape;

/// A hull's top and bottom are sought among all triples of its points, so one with more counts as
/// its box.
const MAX_HULL_POINTS: usize = 48;

/// The least and greatest corner.
pub(super) type Extent = [Vec3; 2];

pub(super) fn extent(points: impl IntoIterator<Item = Vec3>) -> Extent {
    let none = [Vec3::INFINITY, Vec3::NEG_INFINITY];
    (points.into_iter()).fold(none, |[least, most], at| [least.min(at), most.max(at)])
}

pub(super) fn overlap_from_above([least, most]: Extent, other: Extent) -> bool {
    least.xz().cmple(other[1].xz()).all() && most.xz().cmpge(other[0].xz()).all()
}

/// A convex shape.
#[derive(Clone, Copy)]
pub(super) struct Body<'l> {
    pub extent: Extent,
    /// None for a box.
    points: &'l [Vec3],
    center: Vec3,
}

impl<'l> Body<'l> {
    /// `None` for triangles.
    pub fn new(shape: &'l Shape, at: Vec3) -> Option<Self> {
        let (center, points, around) = match shape {
            Shape::Box { center, size } => (center, &[][..], [-*size / 2.0, *size / 2.0]),
            Shape::Hull { center, points } => (center, &points[..], extent(points.iter().copied())),
            Shape::Triangles { .. } => return None,
        };
        let center = at + center;
        Some(Self {
            extent: around.map(|corner| center + corner),
            points,
            center,
        })
    }

    pub fn all(shapes: &'l [Shape], at: Vec3) -> Vec<Self> {
        (shapes.iter().filter_map(|shape| Self::new(shape, at))).collect()
    }

    /// The heights of its bottom and top at a point seen from above.
    pub fn span(&self, at: Vec2) -> Option<[f32; 2]> {
        let point = Vec3::new(at.x, 0.0, at.y);
        if !overlap_from_above(self.extent, [point; 2]) {
            return None;
        }
        if !(1..=MAX_HULL_POINTS).contains(&self.points.len()) {
            return Some(self.extent.map(|corner| corner.y));
        }
        let (mut bottom, mut top) = (f32::INFINITY, f32::NEG_INFINITY);
        for (first, &a) in self.points.iter().enumerate() {
            for (second, &b) in self.points[..first].iter().enumerate() {
                for &c in &self.points[..second] {
                    if let Some((height, _)) = pierce([a, b, c], at - self.center.xz()) {
                        (bottom, top) = (bottom.min(height), top.max(height));
                    }
                }
            }
        }
        (bottom <= top).then_some([bottom + self.center.y, top + self.center.y])
    }
}

/// The height of a triangle at a point seen from above, and whether its front is up.
pub(super) fn pierce([a, b, c]: [Vec3; 3], at: Vec2) -> Option<(f32, bool)> {
    let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner.xz().as_dvec2() - at.as_dvec2());
    let weights = glam::DVec3::new(
        to_b.perp_dot(to_c),
        to_c.perp_dot(to_a),
        to_a.perp_dot(to_b),
    );
    let area = weights.element_sum();
    if area == 0.0 || (weights * area.signum()).min_element() < 0.0 {
        return None;
    }
    let height = weights.dot(Vec3::new(a.y, b.y, c.y).as_dvec3()) / area;
    Some((height as f32, area > 0.0))
}
