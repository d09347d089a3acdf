//! Triangles, and their places in a lightmap.

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3, Vec4};

/// A lightmap's texel, in metres. It is Godot's default for imported meshes.
const TEXEL: f32 = 0.2;
/// A larger ramp has larger texels instead.
const MAX_TEXELS: f32 = 4000.0;
/// The texels left empty on each side of a chart.
const PADDING: f32 = 2.0;
/// Twice the area of a triangle too small to have a direction, in square metres.
const NO_AREA: f32 = 1e-8;

/// A ramp's surface, which is also its collision.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// Along U, with Godot's sign for the binormal.
    pub tangents: Vec<Vec4>,
    /// Metres along the ridge, and down the face from its upper edge.
    pub uvs: Vec<Vec2>,
    /// From 0 to 1, with no overlaps.
    pub lightmap_uvs: Vec<Vec2>,
    pub lightmap_size: UVec2,
    /// Clockwise, seen from outside.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Three to each triangle.
    pub fn corners(&self) -> Vec<Vec3> {
        let corner = |&index: &u32| self.positions[index as usize];
        self.indices.iter().map(corner).collect()
    }
}

pub(crate) struct Vertex {
    pub position: DVec3,
    pub normal: DVec3,
    pub tangent: DVec3,
    /// 1 where the UVs are not mirrored, or else -1.
    pub handedness: f64,
    pub uv: DVec2,
    /// In metres, from any origin that its chart shares.
    pub chart_place: DVec2,
}

/// Collects a mesh, a lightmap chart at a time.
#[derive(Default)]
pub(crate) struct Builder {
    mesh: Mesh,
    /// The first vertex of each.
    charts: Vec<usize>,
}

impl Builder {
    pub fn begin_chart(&mut self) {
        self.charts.push(self.mesh.positions.len());
    }

    pub fn add_vertex(&mut self, vertex: Vertex) -> u32 {
        let mesh = &mut self.mesh;
        mesh.positions.push(vertex.position.as_vec3());
        mesh.normals.push(vertex.normal.as_vec3());
        (mesh.tangents).push(vertex.tangent.extend(vertex.handedness).as_vec4());
        mesh.uvs.push(vertex.uv.as_vec2());
        mesh.lightmap_uvs.push(vertex.chart_place.as_vec2());
        mesh.positions.len() as u32 - 1
    }

    /// A negative `sign` turns it over. One with no area is left out.
    pub fn add_triangle(&mut self, [a, b, c]: [u32; 3], sign: f64) {
        let [p, q, r] = [a, b, c].map(|index| self.mesh.positions[index as usize]);
        if (q - p).cross(r - p).length() > NO_AREA {
            let corners = if sign < 0.0 { [a, c, b] } else { [a, b, c] };
            self.mesh.indices.extend(corners);
        }
    }

    /// Stacks the charts, which are mostly as long as the ramp, one below another.
    pub fn finish(mut self) -> Mesh {
        self.begin_chart();
        let places = &mut self.mesh.lightmap_uvs;
        let charts = self.charts.windows(2).map(|pair| {
            let grow = |(low, high): (Vec2, Vec2), &place: &Vec2| (low.min(place), high.max(place));
            let (low, high) = (places[pair[0]..pair[1]].iter()).fold((Vec2::MAX, Vec2::MIN), grow);
            (pair[0]..pair[1], low, high - low)
        });
        let charts = Vec::from_iter(charts);
        let stack = |all: Vec2, size: Vec2| Vec2::new(all.x.max(size.x), all.y + size.y);
        let extent = charts.iter().map(|chart| chart.2).fold(Vec2::ZERO, stack);
        let texel = TEXEL.max(extent.max_element() / MAX_TEXELS);

        let mut size = Vec2::ZERO;
        for (vertices, low, extent) in charts {
            for place in &mut places[vertices] {
                *place = (*place - low) / texel + Vec2::new(0.0, size.y) + PADDING;
            }
            size = stack(size, (extent / texel).ceil() + 2.0 * PADDING);
        }
        places.iter_mut().for_each(|place| *place /= size);
        self.mesh.lightmap_size = size.as_uvec2();
        self.mesh
    }
}
