//! How a pilot looks at a level.

use glam::Vec3;
use surf_movement::Hit;

/// What a volume means to a rider who is choosing where to fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Finish,
    /// A teleport that stands upright, or a jump pad.
    WayOn,
    /// A teleport that catches falls.
    Pit,
}

pub trait Senses {
    /// The first solid face between two points.
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit>;

    /// The first volume with a meaning that is entered between two points.
    fn sign(&mut self, _from: Vec3, _to: Vec3) -> Option<Sign> {
        None
    }

    /// The middle of the finish that is nearest to a point.
    fn finish(&mut self, _near: Vec3) -> Option<Vec3> {
        None
    }
}
