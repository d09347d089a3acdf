//! A brush's half-spaces to its polygons. Nothing is snapped to a grid: off-grid corners are what
//! curved ramps are made of.

use glam::DVec3;

use crate::document::Face;
use crate::limits::MAX_COORDINATE;

/// Map units within which a point is on a plane. Rounding is near 1e-9; editors save 1e-3.
const ON_PLANE: f64 = 1e-6;
/// Map units below which a brush has no inside.
const MIN_THICKNESS: f64 = 1e-3;
/// Each face starts as a square of this half-width, which no allowed brush reaches.
const SEED_REACH: f64 = 4.0 * MAX_COORDINATE;

#[derive(Clone, Copy)]
pub(crate) struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (a - b).cross(c - b).try_normalize()?;
        Some(Self {
            normal,
            distance: normal.dot(b),
        })
        .filter(|plane| plane.distance.abs() < SEED_REACH)
    }

    fn height(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }
}

/// One face of a [`Solid`].
pub(crate) struct Polygon {
    /// Its index among the brush's faces.
    pub face: usize,
    pub normal: DVec3,
    corners: std::ops::Range<usize>,
}

/// A closed convex polyhedron.
pub(crate) struct Solid {
    pub polygons: Vec<Polygon>,
    /// Polygon after polygon, so each corner stands here three times or more.
    pub corners: Vec<DVec3>,
}

impl Solid {
    /// Or why the faces enclose nothing. A plane that cuts nothing off is harmless.
    pub fn from_faces(faces: &[Face]) -> Result<Self, &'static str> {
        let planes: Vec<(usize, Plane)> = faces
            .iter()
            .enumerate()
            .filter_map(|(at, face)| Some((at, Plane::through(face.points)?)))
            .collect();
        if planes.len() < 4 {
            return Err("it has fewer than four valid planes");
        }
        let mut solid = Self {
            polygons: Vec::with_capacity(planes.len()),
            corners: Vec::with_capacity(4 * planes.len()),
        };
        let (mut polygon, mut spare) = (Vec::with_capacity(8), Vec::with_capacity(8));
        for &(face, plane) in &planes {
            polygon.clear();
            polygon.extend(seed(plane));
            for &(other_face, other) in planes.iter().filter(|(other_face, _)| *other_face != face)
            {
                // Of two faces in one plane, the first stays.
                cut(&mut polygon, &mut spare, other, other_face > face);
            }
            if polygon.len() >= 3 {
                let start = solid.corners.len();
                solid.corners.extend_from_slice(&polygon);
                solid.polygons.push(Polygon {
                    face,
                    normal: plane.normal,
                    corners: start..solid.corners.len(),
                });
            }
        }
        if !solid
            .corners
            .iter()
            .all(|corner| corner.abs().max_element() <= MAX_COORDINATE)
        {
            return Err("it is open on one side, or too far from the origin");
        }
        if solid.polygons.len() < 4 || solid.thickness() < MIN_THICKNESS {
            return Err("its planes enclose no volume");
        }
        Ok(solid)
    }

    /// Clockwise seen from outside.
    pub fn corners_of(&self, polygon: &Polygon) -> &[DVec3] {
        &self.corners[polygon.corners.clone()]
    }

    /// The least depth behind any face.
    pub fn thickness(&self) -> f64 {
        let depth = |polygon: &Polygon| {
            let on_face = self.corners[polygon.corners.start];
            self.corners
                .iter()
                .map(|&corner| polygon.normal.dot(on_face - corner))
                .fold(0.0, f64::max)
        };
        self.polygons
            .iter()
            .map(depth)
            .fold(f64::INFINITY, f64::min)
    }
}

fn seed(plane: Plane) -> [DVec3; 4] {
    // Along the world's axes where possible, which keeps the corners of boxes exact.
    let helper = if plane.normal.z.abs() < 0.9 {
        DVec3::Z
    } else {
        DVec3::X
    };
    let right = helper.cross(plane.normal).normalize_or_zero() * SEED_REACH;
    let up = plane.normal.cross(right);
    let centre = plane.normal * plane.distance;
    [
        centre - right + up,
        centre + right + up,
        centre + right - up,
        centre - right - up,
    ]
}

/// Keeps the part of `polygon` that is behind `plane`.
fn cut(polygon: &mut Vec<DVec3>, spare: &mut Vec<DVec3>, plane: Plane, keep_coplanar: bool) {
    let (mut lowest, mut highest) = (f64::INFINITY, f64::NEG_INFINITY);
    for &corner in polygon.iter() {
        let height = plane.height(corner);
        (lowest, highest) = (lowest.min(height), highest.max(height));
    }
    let (is_behind, is_in_front) = (lowest < -ON_PLANE, highest > ON_PLANE);
    if !is_behind && (is_in_front || !keep_coplanar) {
        polygon.clear();
    }
    let Some(&last) = polygon.last().filter(|_| is_in_front) else {
        return;
    };
    spare.clear();
    let (mut from, mut from_height) = (last, plane.height(last));
    for &to in polygon.iter() {
        let to_height = plane.height(to);
        if from_height.min(to_height) < -ON_PLANE && from_height.max(to_height) > ON_PLANE {
            let crossing = from + (to - from) * (from_height / (from_height - to_height));
            spare.push(crossing - plane.normal * plane.height(crossing));
        }
        if to_height <= ON_PLANE {
            spare.push(to);
        }
        (from, from_height) = (to, to_height);
    }
    std::mem::swap(polygon, spare);
}
