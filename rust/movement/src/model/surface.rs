//! Planes that the hull is touching or about to touch.

use glam::Vec3;

use crate::{Collider, Hit, Hull};

/// Normals whose dot product is above this (within about 0.1°) belong to one plane.
const PARALLEL: f32 = 0.999_998;
/// A face whose normal rises less than this (about 1°) is a wall.
const WALL_LEAN: f32 = 0.02;
const CAPACITY: usize = 4;

/// A plane through a point on a collider. It is only known to exist at that point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Surface {
    pub point: Vec3,
    pub normal: Vec3,
    pub collider: Collider,
    /// The plane rests on an edge or a corner, so no ray can find it again.
    pub is_edge: bool,
}

impl Surface {
    pub fn face(hit: Hit) -> Self {
        Self {
            point: hit.point,
            normal: hit.normal,
            collider: hit.collider,
            is_edge: false,
        }
    }

    /// The distance from the hull to the plane; negative when the hull crosses it.
    pub fn gap(&self, hull: &Hull, feet: Vec3) -> f32 {
        (feet - self.point + hull.centre()).dot(self.normal) - hull.reach(self.normal)
    }

    /// How far the hull would fall before resting on the plane, which must face upward.
    pub fn drop(&self, hull: &Hull, feet: Vec3) -> f32 {
        self.gap(hull, feet) / self.normal.y
    }

    pub fn height_of(&self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal)
    }

    /// Faces upward by more than a wall that leans a little. Ask only of what cannot be stood on.
    pub fn is_ramp(&self) -> bool {
        self.normal.y > WALL_LEAN
    }

    pub fn is_parallel_to(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) > PARALLEL
    }
}

/// The few surfaces that a body remembers between ticks, oldest first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surfaces {
    items: [Surface; CAPACITY],
    len: usize,
}

impl Surfaces {
    pub const CAPACITY: usize = CAPACITY;

    pub fn as_slice(&self) -> &[Surface] {
        &self.items[..self.len]
    }

    pub fn as_mut_slice(&mut self) -> &mut [Surface] {
        &mut self.items[..self.len]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Surface> {
        self.as_slice().iter()
    }

    /// Adds a surface in place of any parallel one, or of the oldest when full.
    pub fn remember(&mut self, surface: Surface) {
        self.forget(&surface);
        if self.len == CAPACITY {
            self.items.copy_within(1.., 0);
            self.len -= 1;
        }
        self.items[self.len] = surface;
        self.len += 1;
    }

    pub fn forget(&mut self, surface: &Surface) {
        self.retain(|known| !known.is_parallel_to(surface));
    }

    pub fn holds(&self, surface: &Surface) -> bool {
        self.iter().any(|known| known.is_parallel_to(surface))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Surface) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if keep(&self.items[index]) {
                self.items[kept] = self.items[index];
                kept += 1;
            }
        }
        self.len = kept;
    }
}

impl PartialEq for Surfaces {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}
