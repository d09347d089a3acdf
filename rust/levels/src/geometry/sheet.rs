//! Curved surfaces: Quake 3's patches and Source's displacements, as grids of vertices.

use glam::{DVec2, DVec3};

use super::texture::Mapping;
use crate::model::limits::MAX_COORDINATE;
use crate::model::{Displacement, Patch};

/// Map units by which a patch's triangles may stray from its curve.
const PATCH_TOLERANCE: f64 = 0.5;
const MAX_STEPS_PER_CURVE: f64 = 16.0;

/// Vertices row by row. The front is where (next row) × (next column) points.
pub struct Sheet {
    columns: usize,
    pub vertices: Vec<(DVec3, DVec2)>,
}

impl Sheet {
    /// There must be two whole rows or more.
    pub fn new(columns: usize, vertices: Vec<(DVec3, DVec2)>) -> Self {
        Self { columns, vertices }
    }

    /// `corners` are the face's, clockwise.
    pub(super) fn displaced(
        displacement: &Displacement,
        corners: &[DVec3],
        mapping: &Mapping,
    ) -> Option<Self> {
        let mut corners = quadrilateral(corners)?;
        let distance = |at: &usize| corners[*at].distance_squared(displacement.start);
        let first = (0..4).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        corners.rotate_left(first);
        let side = displacement.side;
        let fraction = |step: usize| step as f64 / (side - 1) as f64;
        // The file's rows advance clockwise, which is this type's back, so rows and columns swap.
        let vertex = |at: usize| {
            let (row, column) = (at % side, at / side);
            let [near, far] =
                [(0, 1), (3, 2)].map(|(from, to)| corners[from].lerp(corners[to], fraction(row)));
            let flat = near.lerp(far, fraction(column));
            (
                flat + displacement.moves[row * side + column],
                mapping.at(flat),
            )
        };
        Some(Self {
            columns: side,
            vertices: (0..side * side).map(vertex).collect(),
        })
    }

    pub fn is_within_limits(&self) -> bool {
        self.vertices
            .iter()
            .all(|(point, _)| point.abs().cmple(DVec3::splat(MAX_COORDINATE)).all())
    }

    /// Clockwise, with the diagonals alternating as Source's do. Patches often fold rows into a
    /// point; the triangles that vanish there are left out.
    pub fn triangles(&self) -> Vec<[usize; 3]> {
        const MIN_DOUBLE_AREA: f64 = 1e-6;
        let (rows, columns) = (self.vertices.len() / self.columns, self.columns);
        let cells = (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| (row, column)));
        cells
            .flat_map(|(row, column)| {
                let a = row * columns + column;
                let (b, c, d) = (a + 1, a + columns + 1, a + columns);
                if (row + column) % 2 == 0 {
                    [[a, b, c], [a, c, d]]
                } else {
                    [[a, b, d], [b, c, d]]
                }
            })
            .filter(|&triangle| self.area_normal(triangle).length() > MIN_DOUBLE_AREA)
            .collect()
    }

    pub fn smooth_normals(&self, triangles: &[[usize; 3]]) -> Vec<DVec3> {
        let mut sums = vec![DVec3::ZERO; self.vertices.len()];
        for &triangle in triangles {
            let normal = self.area_normal(triangle);
            triangle.iter().for_each(|&corner| sums[corner] += normal);
        }
        sums.into_iter()
            .map(|sum| sum.normalize_or(DVec3::Z))
            .collect()
    }

    fn area_normal(&self, triangle: [usize; 3]) -> DVec3 {
        let [a, b, c] = triangle.map(|corner| self.vertices[corner].0);
        (c - a).cross(b - a)
    }
}

/// The four corners of a face. Planes saved with few digits can split a corner in two.
fn quadrilateral(corners: &[DVec3]) -> Option<[DVec3; 4]> {
    const SAME_CORNER: f64 = 0.1;
    let next = corners.iter().cycle().skip(1);
    let distinct = corners
        .iter()
        .zip(next)
        .filter(|(a, b)| a.distance(**b) > SAME_CORNER);
    distinct
        .map(|(&corner, _)| corner)
        .collect::<Vec<_>>()
        .try_into()
        .ok()
}

/// Where a patch will be sampled. Known before the work is done, so that it can be refused.
pub struct PatchPlan<'p> {
    patch: &'p Patch<'p>,
    rows: Vec<Sample>,
    columns: Vec<Sample>,
}

/// The first of three control points, and their weights.
type Sample = (usize, [f64; 3]);

impl<'p> PatchPlan<'p> {
    pub fn new(patch: &'p Patch) -> Self {
        let control = |row: usize, column: usize| patch.controls[row * patch.columns + column].0;
        Self {
            patch,
            rows: samples(patch.rows, patch.columns, control),
            columns: samples(patch.columns, patch.rows, |column, row| {
                control(row, column)
            }),
        }
    }

    pub fn triangle_count(&self) -> usize {
        2 * (self.rows.len() - 1) * (self.columns.len() - 1)
    }

    pub fn columns(&self) -> usize {
        self.columns.len()
    }

    /// For each vertex of the sheet, its nine control points and their weights.
    pub fn weights(&self) -> impl Iterator<Item = [(usize, f64); 9]> {
        let vertex = |&(row, row_weights): &Sample, &(column, column_weights): &Sample| {
            std::array::from_fn(|at| {
                let control = (row + at / 3) * self.patch.columns + column + at % 3;
                (control, row_weights[at / 3] * column_weights[at % 3])
            })
        };
        (self.rows.iter())
            .flat_map(move |row| self.columns.iter().map(move |column| vertex(row, column)))
    }

    pub fn sheet(&self) -> Sheet {
        let add = |(point, uv): (DVec3, DVec2), (control, weight): (usize, f64)| {
            let control = self.patch.controls[control];
            (point + control.0 * weight, uv + control.1 * weight)
        };
        let vertices = (self.weights()).map(|mix| mix.into_iter().fold(Default::default(), add));
        Sheet::new(self.columns(), vertices.collect())
    }
}

/// Each curve is cut as finely as its most bent parallel needs, so the grid has no cracks.
fn samples(length: usize, breadth: usize, control: impl Fn(usize, usize) -> DVec3) -> Vec<Sample> {
    let mut samples = vec![(0, [1.0, 0.0, 0.0])];
    for first in (0..length - 2).step_by(2) {
        let bend = |across| {
            (control(first, across) - 2.0 * control(first + 1, across) + control(first + 2, across))
                .length()
        };
        // A chord over 1/n of a quadratic curve strays from it by bend / (4 n²).
        let most_bent = (0..breadth).map(bend).fold(0.0, f64::max);
        let steps = (most_bent / (4.0 * PATCH_TOLERANCE))
            .sqrt()
            .ceil()
            .clamp(1.0, MAX_STEPS_PER_CURVE);
        samples.extend((1..=steps as usize).map(|step| {
            let t = step as f64 / steps;
            (first, [(1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t), t * t])
        }));
    }
    samples
}
