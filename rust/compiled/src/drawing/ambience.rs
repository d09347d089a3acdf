//! How bright each part of a map is, judged by its faces. It lights the props.

use std::collections::HashMap;

use glam::{DVec3, IVec3, Vec3, Vec4};

/// Map units along a cell, from a room to a whole map.
const CELL_SIZES: [f64; 3] = [512.0, 4096.0, 1e9];
/// How much of a prop's light comes from each finer cell that has any faces.
const NEARER_SHARE: f32 = 0.7;

/// Sums of light, with their weight in `w`.
#[derive(Default)]
pub(crate) struct Ambience([HashMap<IVec3, Vec4>; CELL_SIZES.len()]);

impl Ambience {
    pub(super) fn add(&mut self, point: DVec3, light: Vec3, weight: f32) {
        for (cells, size) in self.0.iter_mut().zip(CELL_SIZES) {
            *cells.entry(cell(point, size)).or_default() += light.extend(1.0) * weight;
        }
    }

    /// White in a map with no light.
    pub fn at(&self, point: DVec3) -> Vec3 {
        let sums = self.0.iter().zip(CELL_SIZES).rev();
        sums.filter_map(|(cells, size)| cells.get(&cell(point, size)))
            .map(|sum| sum.truncate() / sum.w)
            .reduce(|wider, nearer| wider.lerp(nearer, NEARER_SHARE))
            .unwrap_or(Vec3::ONE)
    }
}

fn cell(point: DVec3, size: f64) -> IVec3 {
    (point / size).round().as_ivec3()
}
