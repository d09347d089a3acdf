//! A zone's outline as convex shapes.

use glam::{DVec2, DVec3};

use crate::model::level::Shape;
use crate::model::{Bounds, Space};

/// Map units. Jolt cannot build a thinner hull, and no player fits through the gap that one leaves.
const MIN_THICKNESS: f64 = 1.0;
/// Map units within which a corner is on a side of the box around it.
const ON_SIDE: f64 = 0.01;

/// The middle of the prism, and shapes around it. There are none if it has no area and no height.
pub(super) fn shapes(outline: &[DVec2], heights: [f64; 2], space: Space) -> (DVec3, Vec<Shape>) {
    let [bottom, top] = heights;
    let heights = [bottom, top.max(bottom + MIN_THICKNESS)];
    let corners = |outline: &[DVec2]| -> Vec<DVec3> {
        let each = |corner: &DVec2| heights.map(|height| corner.extend(height));
        outline.iter().flat_map(each).collect()
    };
    let Some(bounds) = Bounds::around(corners(outline)) else {
        return (DVec3::ZERO, Vec::new());
    };
    let middle = bounds.center();
    let hull = |piece: &[DVec2]| Shape::Hull {
        center: glam::Vec3::ZERO,
        points: (corners(piece).into_iter())
            .map(|corner| space.vector(corner - middle))
            .collect(),
    };
    let shapes = if bounds.size().max_element() <= MIN_THICKNESS {
        Vec::new()
    } else if is_rectangle(outline) {
        // A gate drawn along a wall has no depth.
        let half = bounds.size().max(DVec3::splat(MIN_THICKNESS)) / 2.0;
        let (min, max) = (middle - half, middle + half);
        vec![Bounds { min, max }.to_box(middle, space)]
    } else if is_convex(outline) {
        vec![hull(outline)]
    } else {
        trapezoids(outline)
            .iter()
            .map(|piece| hull(piece))
            .collect()
    };
    (middle, shapes)
}

fn edges(outline: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (outline.iter().copied()).zip(outline.iter().copied().cycle().skip(1))
}

fn is_rectangle(outline: &[DVec2]) -> bool {
    outline.len() == 4 && edges(outline).all(|(a, b)| (a - b).abs().min_element() < ON_SIDE)
}

/// And thick enough: the outline lies to one side of each edge, and reaches well away from it.
fn is_convex(outline: &[DVec2]) -> bool {
    edges(outline).all(|(a, b)| {
        let Some(along) = (b - a).try_normalize() else {
            return outline.iter().any(|&corner| corner != a);
        };
        let offsets = || outline.iter().map(|&corner| along.perp_dot(corner - a));
        let (left, right) = (
            offsets().fold(0.0, f64::max),
            -offsets().fold(0.0, f64::min),
        );
        left.min(right) < ON_SIDE && left.max(right) >= MIN_THICKNESS
    })
}

/// Cuts across the outline at each corner.
fn trapezoids(outline: &[DVec2]) -> Vec<[DVec2; 4]> {
    let mut cuts: Vec<f64> = outline.iter().map(|corner| corner.x).collect();
    cuts.sort_by(f64::total_cmp);
    let mut pieces = Vec::new();
    for (&left, &right) in cuts.iter().zip(cuts.iter().skip(1)) {
        if right - left < MIN_THICKNESS {
            continue;
        }
        let mut sides: Vec<[DVec2; 2]> = edges(outline)
            .filter(|(a, b)| a.x.min(b.x) <= left && a.x.max(b.x) >= right)
            .map(|(a, b)| [left, right].map(|x| a.lerp(b, (x - a.x) / (b.x - a.x))))
            .collect();
        let middle = |[a, b]: &[DVec2; 2]| (a.y + b.y) / 2.0;
        sides.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
        let pairs = sides.as_chunks::<2>().0.iter();
        let thick = pairs.filter(|[near, far]| middle(far) - middle(near) >= MIN_THICKNESS);
        pieces.extend(thick.map(|[near, far]| [near[0], near[1], far[1], far[0]]));
    }
    pieces
}
