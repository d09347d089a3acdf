//! The open air in one part of a level, found along upright lines through what blocks.

use glam::{Vec2, Vec3};

use super::body::{Body, Extent, extent, overlap_from_above, pierce};
use crate::model::Space;
use crate::model::level::{Level, Shape};

/// Map units by which a line is moved off the grid, so that it misses the edges of triangles.
const OFF_GRID: Vec2 = Vec2::new(0.0371, 0.0613);

pub(super) struct Room<'l> {
    bodies: Vec<Body<'l>>,
    /// With whether each is two-sided, and so encloses nothing.
    triangles: Vec<([Vec3; 3], bool)>,
    off_grid: Vec2,
}

impl<'l> Room<'l> {
    /// Everything that blocks above, in and below `area`.
    pub fn around(level: &'l Level, area: Extent, space: Space) -> Self {
        let mut room = Self {
            bodies: Vec::new(),
            triangles: Vec::new(),
            off_grid: OFF_GRID * space.length(1.0),
        };
        let area = [area[0], area[1] + room.off_grid.max_element()];
        let entities = (level.entities.iter()).map(|it| (&it.geometry, it.placement.position));
        for (geometry, at) in entities.chain([(&level.world, Vec3::ZERO)]) {
            for shape in geometry.bodies.iter().flatten() {
                let body = Body::new(shape, at);
                (room.bodies).extend(body.filter(|body| overlap_from_above(body.extent, area)));
                if let Shape::Triangles { corners, two_sided } = shape {
                    let near = (corners.as_chunks::<3>().0.iter())
                        .map(|triangle| triangle.map(|corner| corner + at))
                        .filter(|&triangle| overlap_from_above(extent(triangle), area));
                    (room.triangles).extend(near.map(|triangle| (triangle, *two_sided)));
                }
            }
        }
        room
    }

    /// The floor and roof of each stretch of air at a point seen from above, lowest first. The first
    /// has no floor and the last no roof, so those are infinite.
    pub fn gaps(&self, at: Vec2) -> Vec<[f32; 2]> {
        let at = at + self.off_grid;
        let mut solids: Vec<[f32; 2]> = self.bodies.iter().filter_map(|it| it.span(at)).collect();
        let mut faces = Vec::new();
        for &(triangle, is_two_sided) in &self.triangles {
            match pierce(triangle, at) {
                Some((height, _)) if is_two_sided => solids.push([height; 2]),
                face => faces.extend(face),
            }
        }
        faces.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        // A face that looks down begins a solid, and one that looks up ends it.
        let mut bottoms = Vec::new();
        for (height, is_up) in faces {
            if is_up {
                solids.push([bottoms.pop().unwrap_or(height), height]);
            } else {
                bottoms.push(height);
            }
        }
        solids.extend(bottoms.into_iter().map(|height| [height; 2]));
        solids.sort_by(|a, b| a[0].total_cmp(&b[0]));

        let mut gaps = Vec::new();
        let mut floor = f32::NEG_INFINITY;
        for [bottom, top] in solids {
            if bottom > floor {
                gaps.push([floor, bottom]);
            }
            floor = floor.max(top);
        }
        gaps.push([floor, f32::INFINITY]);
        gaps
    }
}

/// Points spread over an area seen from above, the nearest to its middle first.
pub(super) fn spread([least, most]: Extent) -> Vec<Vec2> {
    const EACH_WAY: i8 = 4;
    let (middle, size) = ((least + most) / 2.0, most - least);
    let step = Vec2::new(size.x, size.z) / f32::from(2 * EACH_WAY + 1);
    let steps = || (-EACH_WAY..=EACH_WAY).map(f32::from);
    let mut offsets: Vec<Vec2> = steps()
        .flat_map(|x| steps().map(move |z| Vec2::new(x, z) * step))
        .collect();
    offsets.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let middle = Vec2::new(middle.x, middle.z);
    offsets.into_iter().map(|offset| middle + offset).collect()
}
