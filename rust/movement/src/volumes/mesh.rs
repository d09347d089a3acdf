//! Triangle meshes as the shapes of volumes.

use glam::Vec3;

use super::bounds::{Bounds, BoundsTree};

/// Triangles that count as a solid if they enclose one.
#[derive(Clone, Debug)]
pub struct Mesh {
    triangles: Vec<[Vec3; 3]>,
    tree: BoundsTree,
    bounds: Bounds,
    closed: bool,
}

impl Mesh {
    /// Takes three points for each triangle, and leaves out triangles that are not finite.
    pub fn new(points: &[Vec3]) -> Self {
        let mut triangles = points.as_chunks::<3>().0.to_vec();
        triangles.retain(|corners| corners.iter().all(|corner| corner.is_finite()));
        Self {
            tree: BoundsTree::new(triangles.iter().map(|corners| Bounds::around(*corners))),
            bounds: Bounds::around(triangles.iter().flatten().copied()),
            closed: is_closed(&triangles),
            triangles,
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(super) fn triangles_near(&self, region: Bounds) -> impl Iterator<Item = &[Vec3; 3]> {
        self.tree
            .touching(region)
            .map(|index| &self.triangles[index])
    }

    /// A point is inside if an odd number of triangles lie straight above it.
    pub(super) fn holds(&self, point: Vec3) -> bool {
        let above = Bounds {
            min: point,
            max: point.with_y(f32::INFINITY),
        };
        self.closed
            && self
                .triangles_near(above)
                .filter(|corners| is_above(corners, point))
                .count()
                % 2
                == 1
    }
}

/// Whether every edge is shared by an even number of triangles.
fn is_closed(triangles: &[[Vec3; 3]]) -> bool {
    /// Corners that round to the same tenth of a millimetre are one.
    const WELDS_PER_METRE: f32 = 1e4;
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for corners in triangles {
        let [a, b, c] =
            corners.map(|corner| (corner * WELDS_PER_METRE).round().as_ivec3().to_array());
        let sides = [(a, b), (b, c), (c, a)]
            .into_iter()
            .filter(|(from, to)| from != to);
        edges.extend(sides.map(|(from, to)| (from.min(to), from.max(to))));
    }
    edges.sort_unstable();
    edges
        .chunk_by(|a, b| a == b)
        .all(|shared| shared.len() % 2 == 0)
}

fn is_above(corners: &[Vec3; 3], point: Vec3) -> bool {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3() - point.as_dvec3());
    // The half-open test gives a point under a shared edge to exactly one of the two triangles.
    let edges_passed = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| {
        let (low, high) = if from.z < to.z {
            (from, to)
        } else {
            (to, from)
        };
        low.z <= 0.0 && high.z > 0.0 && low.x * high.z > high.x * low.z
    });
    let normal = (b - a).cross(c - a);
    edges_passed.count() == 1 && normal.dot(a) * normal.y > 0.0
}
