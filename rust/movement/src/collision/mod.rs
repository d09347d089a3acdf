//! Exact movement through a world whose sweeps are rough.
//!
//! Ramp bugs come from trusting a sweep's contact normal, which at a seam is often an edge's. So a
//! sweep only *discovers* a surface, and rays then [identify] its true plane. The body remembers
//! that plane, [confirms](probe) it with one ray a tick, and clips against it before moving. The
//! swept shape is slightly inset, so it skims along without touching anything.

mod clip;
mod crowd;
mod edge;
mod enclosure;
mod footing;
mod identify;
mod probe;
mod riding;
mod shove;
mod slide;
mod step;
mod stop;
mod toe;
mod travel;
mod unstick;

use glam::Vec3;

pub use clip::clip;
pub(crate) use shove::LONGEST_CARRY;
pub(crate) use travel::Travel;
pub use unstick::is_buried;

pub(crate) use crate::model::{Surface, Surfaces};
use crate::{Hull, Tuning, World};

/// A hull this near a plane, in metres, is touching it.
pub(crate) const TOUCHING: f32 = 0.0005;
/// Neighbouring facets of one curved surface have normals whose dot product is above this (25°).
const SAME_CURVE: f32 = 0.9;
/// A level floor's normal may rise only this much, just short of 1.
const LEVEL: f32 = 0.999_99;

/// One hull's view of the world for one tick.
pub(crate) struct Mover<'a> {
    pub world: &'a mut dyn World,
    pub tuning: &'a Tuning,
    pub hull: Hull,
    /// The direction of input, which settles a tie between the two faces of a corner.
    pub wish: Vec3,
    /// Whether a walker's speed is measured along its slope, or across the map.
    pub measures_along_slopes: bool,
    walkable_normal_y: f32,
}

impl<'a> Mover<'a> {
    pub fn new(world: &'a mut dyn World, tuning: &'a Tuning, hull: Hull) -> Self {
        Self {
            world,
            tuning,
            hull,
            wish: Vec3::ZERO,
            measures_along_slopes: tuning.speed_along_slopes,
            walkable_normal_y: libm::cosf(tuning.max_slope_angle),
        }
    }

    pub fn is_walkable(&self, surface: &Surface) -> bool {
        // A level floor must count at any slope limit.
        surface.normal.y >= self.walkable_normal_y.min(LEVEL)
    }

    /// Whether a body at this velocity is rising too fast to stand on `surface`.
    pub fn lifts_off(&self, velocity: Vec3, surface: &Surface) -> bool {
        if self.tuning.lift_off_along_normal {
            velocity.y > 0.0 && velocity.dot(surface.normal) > self.tuning.lift_off_speed
        } else {
            velocity.y > self.tuning.lift_off_speed
        }
    }

    /// How far the hull has crossed a plane when the inset shape first touches it.
    fn inset(&self, normal: Vec3) -> f32 {
        let inset = Hull {
            size: self.hull.inset_size(),
            ..self.hull
        };
        self.hull.reach(normal) - inset.reach(normal)
    }
}
