//! A brush's half-spaces to its polygons. Nothing is snapped to a grid: off-grid corners are what
//! curved ramps are made of.
//!
//! Each plane cuts the whole solid, not one face at a time. Neighbouring faces then agree on every
//! corner, and planes that are nearly the same cannot leave a hole.

use glam::DVec3;

use crate::model::limits::MAX_COORDINATE;
use crate::model::{Brush, Plane};

/// Map units within which a point is on a plane, or on another. Rounding is near 1e-9; editors save 1e-3.
const ON_PLANE: f64 = 1e-6;
/// Map units below which a brush has no inside.
const MIN_THICKNESS: f64 = 0.01;
/// Map units. A bevel that cuts off less only shows its own rounding.
const BEVEL_BITE: f64 = 1.0;
/// Each brush starts as a cube of this half-width, which no allowed brush reaches.
const SEED_REACH: f64 = 2.0 * MAX_COORDINATE;

const BOX_NORMALS: [DVec3; 6] = [
    DVec3::X,
    DVec3::Y,
    DVec3::Z,
    DVec3::NEG_X,
    DVec3::NEG_Y,
    DVec3::NEG_Z,
];
const NO_VOLUME: &str = "its planes enclose no volume";

/// One face of a [`Solid`].
pub(super) struct Polygon {
    /// Its index among the brush's faces.
    pub face: usize,
    pub normal: DVec3,
    corners: std::ops::Range<usize>,
}

/// A closed convex polyhedron.
pub(super) struct Solid {
    pub polygons: Vec<Polygon>,
    /// Polygon after polygon, so each corner stands here three times or more.
    pub corners: Vec<DVec3>,
}

impl Solid {
    /// Or why its planes enclose nothing.
    pub fn of_brush(brush: &Brush) -> Result<Self, &'static str> {
        let planes = || brush.faces.iter().map(|face| face.plane);
        let sides = brush.faces.len() - brush.bevels;
        let solid = Self::from_planes(planes().take(sides))?;
        // The tip of a sliver can reach far past the bevel that stops it in the game.
        let bites = |plane: &Plane| {
            solid
                .corners
                .iter()
                .any(|&corner| plane.height(corner) > BEVEL_BITE)
        };
        if !planes().skip(sides).flatten().any(|plane| bites(&plane)) {
            return Ok(solid);
        }
        let kept = |(index, plane): (usize, Option<Plane>)| {
            plane.filter(|plane| index < sides || bites(plane))
        };
        Self::from_planes(planes().enumerate().map(kept))
    }

    /// A plane that cuts nothing off is harmless.
    fn from_planes(planes: impl Iterator<Item = Option<Plane>>) -> Result<Self, &'static str> {
        // Most planes lie along the axes, and a box needs no cutting.
        let mut sides = [(0, SEED_REACH); 6];
        let mut slopes = Vec::new();
        for (index, plane) in planes.enumerate() {
            let Some(plane) = plane else {
                continue;
            };
            match BOX_NORMALS
                .iter()
                .position(|&normal| normal == plane.normal)
            {
                Some(side) if plane.distance < sides[side].1 => {
                    sides[side] = (index, plane.distance)
                }
                Some(_) => {}
                None => slopes.push((index, plane)),
            }
        }
        let mut solid = Self::from_box(sides).ok_or(NO_VOLUME)?;
        let (mut spare, mut rim) = (Vec::new(), Vec::new());
        for &(index, plane) in &slopes {
            if solid.reaches_past(plane) {
                solid.cut(plane, &mut spare, &mut rim);
                solid.cap(index, plane.normal, &mut rim);
            }
        }
        if !solid
            .corners
            .iter()
            .all(|corner| corner.abs().max_element() <= MAX_COORDINATE)
        {
            return Err("it is open on one side, or too far from the origin");
        }
        if !slopes.is_empty() {
            solid.drop_repeated_corners(&mut spare);
            if solid.polygons.len() < 4 || solid.thickness() < MIN_THICKNESS {
                return Err(NO_VOLUME);
            }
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

    /// From the face and the distance of each of [`BOX_NORMALS`].
    fn from_box(sides: [(usize, f64); 6]) -> Option<Self> {
        let [max, min] =
            [0, 3].map(|first| DVec3::new(sides[first].1, sides[first + 1].1, sides[first + 2].1));
        let min = -min;
        if (max - min).min_element() < MIN_THICKNESS {
            return None;
        }
        let mut cuboid = Self {
            polygons: Vec::with_capacity(6),
            corners: Vec::with_capacity(24),
        };
        for (normal, (face, _)) in BOX_NORMALS.into_iter().zip(sides) {
            let right = DVec3::new(normal.z, normal.x, normal.y);
            let up = normal.cross(right);
            let start = cuboid.corners.len();
            let corner =
                |toward: DVec3| DVec3::select((normal + toward).cmpgt(DVec3::ZERO), max, min);
            cuboid
                .corners
                .extend([up - right, up + right, right - up, -up - right].map(corner));
            cuboid.polygons.push(Polygon {
                face,
                normal,
                corners: start..cuboid.corners.len(),
            });
        }
        Some(cuboid)
    }

    fn reaches_past(&self, plane: Plane) -> bool {
        self.corners
            .iter()
            .any(|&corner| plane.height(corner) > ON_PLANE)
    }

    /// Keeps what is behind the plane, and leaves the corners of the opening in `rim`.
    fn cut(&mut self, plane: Plane, spare: &mut Vec<DVec3>, rim: &mut Vec<DVec3>) {
        // Always from the inside out, so that both faces of an edge get the very same point.
        let crossing = |(inside, depth): (DVec3, f64), (outside, height): (DVec3, f64)| {
            let point = inside + (outside - inside) * (depth / (depth - height));
            point - plane.normal * plane.height(point)
        };
        rim.clear();
        self.rewrite(spare, |corners, kept| {
            let mut measured = corners.iter().map(|&corner| (corner, plane.height(corner)));
            let Some(mut from) = measured.clone().next_back() else {
                return;
            };
            for to in &mut measured {
                match (from.1 > 0.0, to.1 > 0.0) {
                    (false, false) => kept.push(to.0),
                    (false, true) => kept.push(crossing(from, to)),
                    (true, false) => {
                        let entry = crossing(to, from);
                        kept.extend([entry, to.0]);
                        rim.push(entry);
                    }
                    (true, true) => {}
                }
                from = to;
            }
        });
    }

    /// Closes the opening that a cut left.
    fn cap(&mut self, face: usize, normal: DVec3, rim: &mut [DVec3]) {
        if rim.len() < 3 {
            return;
        }
        let center = rim.iter().sum::<DVec3>() / rim.len() as f64;
        let (right, up) = normal.any_orthonormal_pair();
        // Not the angle itself, but it grows as the angle does and needs no trigonometry.
        let turn = |corner: &DVec3| {
            let (x, y) = (right.dot(*corner - center), up.dot(*corner - center));
            (1.0 - x / (x.abs() + y.abs())).copysign(y)
        };
        rim.sort_unstable_by(|a, b| turn(b).total_cmp(&turn(a)));
        let start = self.corners.len();
        self.corners.extend_from_slice(rim);
        self.polygons.push(Polygon {
            face,
            normal,
            corners: start..self.corners.len(),
        });
    }

    /// A plane that passes through a corner leaves several copies of it.
    fn drop_repeated_corners(&mut self, spare: &mut Vec<DVec3>) {
        self.rewrite(spare, |corners, kept| {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            kept.extend(
                edges
                    .filter(|(from, to)| !from.abs_diff_eq(**to, ON_PLANE))
                    .map(|(from, _)| from),
            );
        });
    }

    /// Gives each polygon the corners that `change` appends, and drops those left with too few.
    fn rewrite(
        &mut self,
        spare: &mut Vec<DVec3>,
        mut change: impl FnMut(&[DVec3], &mut Vec<DVec3>),
    ) {
        spare.clear();
        spare.reserve(self.corners.len() + 16);
        self.polygons.retain_mut(|polygon| {
            let start = spare.len();
            change(&self.corners[polygon.corners.clone()], spare);
            if spare.len() < start + 3 {
                spare.truncate(start);
            }
            polygon.corners = start..spare.len();
            !polygon.corners.is_empty()
        });
        std::mem::swap(&mut self.corners, spare);
    }
}
