//! One drawn face as a format gives it: in its model's own space.

use glam::{DVec3, Vec2, Vec3, Vec4};

use crate::support::limits::{MAX_MODEL_TRIANGLES, check_count};
use crate::support::{Error, Table};

pub(crate) struct Face<'m> {
    pub vertices: Vec<Vertex>,
    /// Clockwise from the front.
    pub triangles: Vec<[usize; 3]>,
    /// `None` if it is fully lit, or lit by its vertices.
    pub light: Option<Light<'m>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub position: DVec3,
    pub normal: DVec3,
    /// In repeats of the texture.
    pub uv: Vec2,
    /// Where it lies in the lightmap, in samples from the middle of the first.
    pub sample: Vec2,
    /// As in [`Batch::colors`](super::looks::Batch::colors).
    pub color: Vec4,
}

impl Vertex {
    pub const PLAIN: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.0);
}

pub(crate) struct Light<'m> {
    pub width: usize,
    pub height: usize,
    /// The number of a lightmap that several faces share.
    pub shared: Option<usize>,
    pub fill: Fill<'m>,
}

/// Writes linear samples, from the one at an index on. A row at a time is several times as quick as one.
type Fill<'m> = Box<dyn Fn(usize, &mut [Vec3]) + 'm>;

impl<'m> Light<'m> {
    pub fn fill_by(sample: impl Fn(usize) -> Vec3 + 'm) -> Fill<'m> {
        Box::new(move |first, row| {
            (row.iter_mut().zip(first..)).for_each(|(light, at)| *light = sample(at));
        })
    }
}

impl<'m> Face<'m> {
    /// A flat convex face. `map` gives a corner's `uv` and `sample`.
    pub fn polygon(
        corners: &[DVec3],
        light: Option<Light<'m>>,
        map: impl Fn(DVec3) -> [Vec2; 2],
    ) -> Self {
        let triangles: Vec<_> = (2..corners.len()).map(|last| [0, last - 1, last]).collect();
        let area =
            |&[a, b, c]: &[usize; 3]| (corners[c] - corners[a]).cross(corners[b] - corners[a]);
        let normal = triangles
            .iter()
            .map(area)
            .sum::<DVec3>()
            .normalize_or(DVec3::Z);
        let vertex = |&position: &DVec3| {
            let [uv, sample] = map(position);
            Vertex {
                position,
                normal,
                uv,
                sample,
                color: Vertex::PLAIN,
            }
        };
        Self {
            vertices: corners.iter().map(vertex).collect(),
            triangles,
            light,
        }
    }
}

/// The three lumps in which Quake and its heirs keep the corners of faces.
pub(crate) struct Outline<'a> {
    pub vertices: Table<'a>,
    pub edges: Table<'a>,
    /// Indices into `edges`. A negative one runs backwards.
    pub face_edges: Table<'a>,
    pub has_long_indices: bool,
}

impl Outline<'_> {
    pub fn corners(&self, first: usize, count: usize) -> Result<Vec<DVec3>, Error> {
        check_count(
            "triangles to a face",
            count.saturating_sub(2),
            MAX_MODEL_TRIANGLES,
        )?;
        (self.face_edges.span(first, count)?)
            .map(|edge| self.corner(edge))
            .collect()
    }

    /// Where one of `face_edges` begins.
    pub fn corner(&self, face_edge: usize) -> Result<DVec3, Error> {
        let signed = self.face_edges.get(face_edge)?.i32(0)?;
        let edge = self.edges.get(signed.unsigned_abs() as usize)?;
        let end = if signed < 0 { edge.data.len() / 2 } else { 0 };
        (self
            .vertices
            .get(edge.short_or_long(end, self.has_long_indices)?)?)
        .point(0)
    }
}
