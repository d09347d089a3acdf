//! Gathers faces and shapes by area, so that a level is a few large meshes and bodies which can
//! still be culled.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3};

use crate::model::faces::{FaceTable, Faces, Group, Label};
use crate::model::level::{Geometry, Material, Shape, Surface};
use crate::model::{Bounds, Plane, Space};

/// Map units along each side of an area.
const AREA_SIZE: f64 = 2048.0;
/// Godot's limit.
const MAX_SURFACES_PER_MESH: usize = 256;
/// Changing one shape of a body makes the engine rebuild them all.
const MAX_SHAPES_PER_BODY: usize = 128;

/// The geometry of the world or of one entity, relative to `origin`.
pub(super) struct Batch {
    pub origin: DVec3,
    space: Space,
    areas: BTreeMap<[i32; 3], Area>,
}

#[derive(Default)]
struct Area {
    surfaces: BTreeMap<(usize, bool), Surface>,
    convex: Vec<(Shape, Group)>,
    one_sided: Vec<Vec3>,
    two_sided: Vec<Vec3>,
    /// The faces that those two lists stand for.
    triangle_faces: Vec<Group>,
}

/// Adds to one area of a [`Batch`].
pub(super) struct Pen<'b> {
    origin: DVec3,
    space: Space,
    area: &'b mut Area,
}

pub(super) struct Vertex {
    pub position: DVec3,
    pub normal: DVec3,
    pub uv: DVec2,
}

impl Batch {
    pub fn new(origin: DVec3, space: Space) -> Self {
        Self {
            origin,
            space,
            areas: BTreeMap::new(),
        }
    }

    pub(super) fn at(&mut self, point: DVec3) -> Pen<'_> {
        // Rounding, so that a small level around the origin is one area and not eight.
        let key = ((point - self.origin) / AREA_SIZE)
            .round()
            .as_ivec3()
            .to_array();
        Pen {
            origin: self.origin,
            space: self.space,
            area: self.areas.entry(key).or_default(),
        }
    }

    /// The geometry, and a table for each of its bodies.
    pub fn finish(self, materials: &[Material]) -> (Geometry, Vec<FaceTable>) {
        let (mut geometry, mut tables) = (Geometry::default(), Vec::new());
        for mut area in self.areas.into_values() {
            let triangles = [(area.one_sided, false), (area.two_sided, true)]
                .into_iter()
                .filter(|(corners, _)| !corners.is_empty())
                .map(|(corners, two_sided)| (Shape::Triangles { corners, two_sided }, None));
            let convex = (area.convex.into_iter()).map(|(shape, faces)| (shape, Some(faces)));
            geometry.meshes.extend(in_groups(
                area.surfaces.into_values(),
                MAX_SURFACES_PER_MESH,
            ));
            for body in in_groups(triangles.chain(convex), MAX_SHAPES_PER_BODY) {
                let (shapes, faces): (_, Vec<_>) = body.into_iter().unzip();
                // The triangles are all in the area's first body.
                let groups = area
                    .triangle_faces
                    .drain(..)
                    .chain(faces.into_iter().flatten());
                tables.push(FaceTable::new(groups, |index| &materials[index].name));
                geometry.bodies.push(shapes);
            }
        }
        (geometry, tables)
    }
}

impl Pen<'_> {
    pub fn draw(
        &mut self,
        (material, uvs_in_texels): (usize, bool),
        vertices: impl Iterator<Item = Vertex>,
        triangles: impl Iterator<Item = [usize; 3]>,
    ) {
        let surface = self.area.surfaces.entry((material, uvs_in_texels));
        let surface = surface.or_insert_with(|| Surface {
            material,
            uvs_in_texels,
            ..Surface::default()
        });
        let first = surface.positions.len();
        for vertex in vertices {
            let uv = vertex.uv.as_vec2();
            surface
                .positions
                .push(self.space.vector(vertex.position - self.origin));
            surface.normals.push(self.space.direction(vertex.normal));
            surface
                .uvs
                .push(if uv.is_finite() { uv } else { glam::Vec2::ZERO });
        }
        for triangle in triangles {
            surface
                .indices
                .extend(triangle.map(|corner| (first + corner) as u32));
        }
    }

    /// A brush's faces, for the two methods below.
    pub fn faces(&self, bounds: Bounds, planes: impl Iterator<Item = (Plane, Label)>) -> Group {
        let [a, b] = [bounds.min, bounds.max].map(|corner| self.space.vector(corner - self.origin));
        let place = |(plane, label): (Plane, Label)| {
            let distance = self.space.length(-plane.height(self.origin));
            (self.space.direction(plane.normal).extend(distance), label)
        };
        Group {
            bounds: [a.min(b), a.max(b)],
            faces: Faces::Brush(planes.map(place).collect()),
        }
    }

    pub fn block_with_convex(&mut self, shape: Shape, faces: Group) {
        self.area.convex.push((shape, faces));
    }

    pub fn block_with_shell(&mut self, corners: impl Iterator<Item = DVec3>, faces: Group) {
        let place = |corner| self.space.vector(corner - self.origin);
        self.area.one_sided.extend(corners.map(place));
        self.area.triangle_faces.push(faces);
    }

    pub fn block_with_sheet(
        &mut self,
        corners: impl Iterator<Item = DVec3>,
        two_sided: bool,
        label: Label,
    ) {
        let list = if two_sided {
            &mut self.area.two_sided
        } else {
            &mut self.area.one_sided
        };
        let first = list.len() / 3;
        list.extend(corners.map(|corner| self.space.vector(corner - self.origin)));
        let runs = Group::runs(&list.as_chunks().0[first..], first, two_sided, label);
        self.area.triangle_faces.extend(runs);
    }
}

fn in_groups<T>(mut items: impl Iterator<Item = T>, size: usize) -> impl Iterator<Item = Vec<T>> {
    std::iter::from_fn(move || {
        Some(items.by_ref().take(size).collect::<Vec<T>>()).filter(|group| !group.is_empty())
    })
}
