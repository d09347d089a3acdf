//! One straight part of a move.

use glam::Vec3;

use crate::model::Surface;

/// Where a leg ends, as a share of its motion, and on what.
pub(super) type Stop = (f32, Surface);

pub(super) struct Leg {
    pub velocity: Vec3,
    /// Where the rest of the tick would take the body, with nothing in the way.
    pub motion: Vec3,
    pub stop: Option<Stop>,
}

impl Leg {
    pub fn share(&self) -> f32 {
        self.stop.map_or(1.0, |(share, _)| share)
    }

    /// The motion as far as the stop.
    pub fn travelled(&self) -> Vec3 {
        self.motion * self.share()
    }
}
