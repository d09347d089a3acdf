//! Casts a ray at any convex set, given only its farthest point in each direction.
//!
//! This is the GJK ray cast from Gino van den Bergen's "Ray Casting against General Convex Objects
//! with Application to Continuous Collision Detection" (2004). It needs no faces, which suits
//! Godot's convex shapes, since they store only points.

use glam::DVec3;

/// A point this near to the set, in metres, is on it.
const TOUCHING: f64 = 1e-5;
/// Flat-sided sets need fewer than ten steps. Only a ray that grazes a curve uses them all.
const MAX_STEPS: usize = 64;
/// A ray that ends its steps this near, in metres, is taken to have hit.
const GRAZING: f64 = 2e-4;
/// The squared sine below which a triangle or tetrahedron has no trustworthy normal.
const FLAT: f64 = 1e-20;

/// The part of the way from `from` to `to` at which the ray is first inside the set.
pub(super) fn cast(farthest: &impl Fn(DVec3) -> DVec3, from: DVec3, to: DVec3) -> Option<f64> {
    let ray = to - from;
    let mut part = 0.0;
    let mut point = from;
    let mut simplex = Simplex::of(&[farthest(DVec3::ONE)]);
    let mut gap = point - simplex.corners[0];
    for _ in 0..MAX_STEPS {
        if gap.length_squared() <= TOUCHING * TOUCHING {
            return Some(part);
        }
        let corner = farthest(gap);
        let clearance = gap.dot(point - corner);
        if clearance > 0.0 {
            let approach = -gap.dot(ray);
            if approach <= 0.0 {
                return None;
            }
            part += clearance / approach;
            if part > 1.0 {
                return None;
            }
            point = from + ray * part;
        }
        (gap, simplex) = simplex.nearest_with(corner, point);
    }
    (gap.length_squared() <= GRAZING * GRAZING).then_some(part)
}

/// A corner, edge or triangle inside the set.
#[derive(Clone, Copy)]
struct Simplex {
    corners: [DVec3; 3],
    count: usize,
}

/// The offset of a point from a simplex, and the smallest part of the simplex that is as near.
type Nearest = (DVec3, Simplex);

impl Simplex {
    fn of(corners: &[DVec3]) -> Self {
        let mut simplex = Self {
            corners: [DVec3::ZERO; 3],
            count: corners.len(),
        };
        simplex.corners[..corners.len()].copy_from_slice(corners);
        simplex
    }

    fn nearest_with(self, corner: DVec3, point: DVec3) -> Nearest {
        let [a, b, c] = self.corners;
        match self.count {
            1 => nearest_on_edge(a, corner, point),
            2 => nearest_on_triangle(a, b, corner, point),
            _ if tetrahedron_holds([a, b, c, corner], point) => (DVec3::ZERO, self),
            _ => nearest_of(
                [[a, b, c], [a, b, corner], [b, c, corner], [c, a, corner]]
                    .map(|[a, b, c]| nearest_on_triangle(a, b, c, point)),
            ),
        }
    }
}

/// Later candidates win ties, which keeps the newest corner in play.
fn nearest_of<const N: usize>(candidates: [Nearest; N]) -> Nearest {
    candidates.into_iter().fold(candidates[0], |best, next| {
        if next.0.length_squared() <= best.0.length_squared() {
            next
        } else {
            best
        }
    })
}

fn nearest_on_edge(a: DVec3, b: DVec3, point: DVec3) -> Nearest {
    let edge = b - a;
    let along = edge.dot(point - a);
    if along <= 0.0 {
        (point - a, Simplex::of(&[a]))
    } else if along >= edge.length_squared() {
        (point - b, Simplex::of(&[b]))
    } else {
        // Cross products keep the offset square to the edge, however long that is.
        (
            edge.cross(point - a).cross(edge) / edge.length_squared(),
            Simplex::of(&[a, b]),
        )
    }
}

fn nearest_on_triangle(a: DVec3, b: DVec3, c: DVec3, point: DVec3) -> Nearest {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    let has_area =
        normal.length_squared() > FLAT * (b - a).length_squared() * (c - a).length_squared();
    if has_area
        && edges
            .iter()
            .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0)
    {
        return (
            normal * (normal.dot(point - a) / normal.length_squared()),
            Simplex::of(&[a, b, c]),
        );
    }
    nearest_of(edges.map(|(from, to)| nearest_on_edge(from, to, point)))
}

fn tetrahedron_holds([a, b, c, d]: [DVec3; 4], point: DVec3) -> bool {
    [[a, b, c, d], [a, b, d, c], [a, c, d, b], [b, c, d, a]]
        .iter()
        .all(|&[a, b, c, opposite]| {
            let normal = (b - a).cross(c - a);
            let height = normal.dot(opposite - a);
            let has_volume =
                height * height > FLAT * normal.length_squared() * (opposite - a).length_squared();
            has_volume && height * normal.dot(point - a) >= 0.0
        })
}
