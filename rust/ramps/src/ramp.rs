//! A design, swept and cut.

use glam::{Affine3A, DVec3, Mat3A, Vec2};

use crate::design::{Design, MAX_TRIANGLES, Refusal};
use crate::flaws::{self, Flaw};
use crate::mesh::{Builder, Mesh};
use crate::outline::Edge;
use crate::sweep::{Station, Strip, Sweep};
use crate::{caps, facets, strips};

/// A ramp that can be built.
pub struct Ramp {
    sweep: Sweep,
    cuts: Vec<usize>,
    /// Each strip, and its number of rows at each cut.
    strips: Vec<(Strip, Vec<usize>)>,
    has_caps: bool,
}

/// Half of a cross-section, for an editor's handles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// From its own plane, in which the ridge is the origin and the face falls toward +X.
    pub frame: Affine3A,
    pub shoulder: Vec2,
    pub foot: Vec2,
    /// Where a shell's underside comes down, or else the far end of the sole.
    pub heel: Vec2,
}

impl Ramp {
    pub fn new(design: &Design) -> Result<Self, Refusal> {
        design.check()?;
        let sweep = Sweep::new(design)?;
        let cuts = facets::cuts(&sweep);
        let with_rows = |strip| (strip, facets::rows(&sweep, strip, &cuts));
        let strips = Vec::from_iter(sweep.strips().into_iter().map(with_rows));
        let rows: usize = strips.iter().flat_map(|(_, rows)| rows).sum();
        if 2 * rows > MAX_TRIANGLES {
            return Err(Refusal::TooIntricate);
        }
        Ok(Self {
            has_caps: design.end_caps && !sweep.is_closed,
            sweep,
            cuts,
            strips,
        })
    }

    pub fn mesh(&self) -> Mesh {
        let mut mesh = Builder::default();
        for (strip, rows) in &self.strips {
            strips::add(&mut mesh, &self.sweep, *strip, &self.cuts, rows);
        }
        let ends = [(0, 1.0), (self.cuts.len() - 1, -1.0)];
        for (cut, facing) in ends.into_iter().filter(|_| self.has_caps) {
            let rows = |wanted: Strip| {
                let mut strips = self.strips.iter();
                let found = strips.find(|(it, _)| it.edge == wanted.edge && it.sign == wanted.sign);
                found.map_or(1, |(_, rows)| rows[cut])
            };
            let station = &self.sweep.stations[self.cuts[cut]];
            for face in self.sweep.faces() {
                caps::add(&mut mesh, station, facing, face.sign, rows);
            }
        }
        mesh.finish()
    }

    /// What is wrong with it once it is turned and scaled by `basis`, for a body that stands on slopes
    /// up to `max_slope_angle`.
    pub fn flaws(&self, basis: Mat3A, max_slope_angle: f32) -> Vec<Flaw> {
        let [x, y, z] = [0, 1, 2].map(|axis| basis.col(axis).as_dvec3());
        let handedness = x.cross(y).dot(z).signum();
        // The inverse transpose, up to its scale, which exists even for a flattened basis.
        let rise = |normal: DVec3| {
            let turned = y.cross(z) * normal.x + z.cross(x) * normal.y + x.cross(y) * normal.z;
            turned.normalize_or_zero().y * handedness
        };
        flaws::find(&self.sweep, rise, libm::cos(max_slope_angle.into()))
    }

    /// The first of the tallest cross-sections.
    pub fn tallest_section(&self) -> Section {
        let foot = |station: &Station| station.outline.point(Edge::Face, 1.0);
        let stations = &self.sweep.stations;
        let lowest = stations
            .iter()
            .min_by(|a, b| foot(a).y.total_cmp(&foot(b).y));
        let station = lowest.unwrap_or(&stations[0]);
        let axes = [
            station.right * self.sweep.sides.signs()[0],
            station.up,
            -station.forward,
            station.origin,
        ];
        Section {
            frame: Affine3A::from_cols_array_2d(&axes.map(|axis| axis.as_vec3().to_array())),
            shoulder: station.outline.point(Edge::Face, 0.0).as_vec2(),
            foot: foot(station).as_vec2(),
            heel: station.outline.point(Edge::Sole, 1.0).as_vec2(),
        }
    }
}
