//! Boxes around things, in map units.

use glam::DVec3;

use super::level::Shape;
use super::space::Space;

/// A box along the map's axes.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points
            .into_iter()
            .map(|point| Self {
                min: point,
                max: point,
            })
            .reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn center(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    pub fn to_box(self, origin: DVec3, space: Space) -> Shape {
        Shape::Box {
            center: space.vector(self.center() - origin),
            size: space.vector(self.size()).abs(),
        }
    }
}
