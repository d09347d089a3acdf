//! Which collision shape stands for a brush.

use glam::DVec3;

use super::clip::Solid;
use crate::model::level::Shape;
use crate::model::{Bounds, Space};

/// Map units within which two corners are one to a hull builder. Well under the least
/// thickness of a brush, so that no hull goes flat.
const SAME_CORNER: f64 = 0.004;
/// GodotPhysics3D rounds a hull's corners to a ten-thousandth of its size, so the faces of a larger
/// one than this, in map units, could be a twentieth of a unit out.
const MAX_HULL_SIZE: f64 = 256.0;
/// Jolt cannot build hulls much thinner than this, in map units.
const MIN_HULL_THICKNESS: f64 = 1.0;
/// Map units across which a brush's shape does not matter.
const SPECK: f64 = 0.25;
/// Jolt drops corners from hulls with more than 256.
const MAX_HULL_FACES: usize = 64;

/// A box or a hull, if both physics engines would keep it true. Otherwise the brush needs triangles.
pub(super) fn blocking(
    solid: &Solid,
    bounds: Bounds,
    origin: DVec3,
    space: Space,
) -> Option<Shape> {
    let fits_a_hull = || {
        bounds.size().max_element() <= MAX_HULL_SIZE
            && solid.polygons.len() <= MAX_HULL_FACES
            && solid.thickness() >= MIN_HULL_THICKNESS
    };
    (is_box(solid, bounds) || fits_a_hull()).then(|| convex(solid, bounds, origin, space))
}

pub(super) fn convex(solid: &Solid, bounds: Bounds, origin: DVec3, space: Space) -> Shape {
    if is_box(solid, bounds) {
        return bounds.to_box(origin, space);
    }
    let mut corners: Vec<DVec3> = Vec::with_capacity(8);
    for &corner in &solid.corners {
        if !corners
            .iter()
            .any(|kept| kept.abs_diff_eq(corner, SAME_CORNER))
        {
            corners.push(corner);
        }
    }
    Shape::Hull {
        center: space.vector(bounds.center() - origin),
        points: corners
            .into_iter()
            .map(|corner| space.vector(corner - bounds.center()))
            .collect(),
    }
}

/// A speck or a needle counts too, since Jolt refuses faces with next to no area.
fn is_box(solid: &Solid, bounds: Bounds) -> bool {
    let is_axial = |normal: DVec3| normal.cmpeq(DVec3::ZERO).bitmask().count_ones() == 2;
    let narrow_sides = bounds
        .size()
        .cmplt(DVec3::splat(SPECK))
        .bitmask()
        .count_ones();
    narrow_sides >= 2
        || solid
            .polygons
            .iter()
            .all(|polygon| is_axial(polygon.normal))
}
