//! Backing out of a wedge that a world's sweeps let the hull into.

use glam::Vec3;

use crate::collision::{Mover, Surface};
use crate::model::Sign;
use crate::{Hit, Sweep};

/// The sine of the least angle (6°) between two faces that has a way back out.
const NARROWEST: f32 = 0.1;
/// The furthest that the hull is backed out at once, in metres.
const FURTHEST: f32 = 0.1;

impl Mover<'_> {
    /// The move along `jaw` that takes the hull out of another face, which it is `depth` into.
    pub(super) fn out_of_wedge(&self, feet: Vec3, jaw: &Surface, other: Vec3, depth: f32) -> Vec3 {
        let off_jaw = jaw.normal * (-jaw.gap(&self.hull, feet)).positive_part();
        let along = other.reject_from_normalized(jaw.normal);
        let needed = depth + self.hull.skin() - off_jaw.dot(other);
        let back = (along.length() > NARROWEST).then(|| along * needed / along.length_squared());
        off_jaw + back.unwrap_or_default().clamp_length_max(FURTHEST)
    }

    /// A world that errs may push the hull out of one jaw of a wedge, and report only the other.
    pub(super) fn other_jaw(&mut self, sweep: &Sweep, feet: Vec3, leg: Vec3) -> Option<Surface> {
        let (hit, normal) = (sweep.hit?, sweep.recovery.try_normalize()?);
        let is_wedged = sweep.fraction == 0.0
            && sweep.recovery.length() > self.hull.skin()
            && normal.dot(hit.normal) < 0.0
            && normal.dot(leg) < 0.0;
        let guess = (is_wedged && self.world.errs_anywhere()).then(|| Hit {
            point: feet + self.hull.centre() - normal * self.hull.reach(normal),
            normal,
            ..hit
        })?;
        Some(self.identify(feet, leg, guess)).filter(|jaw| !jaw.is_edge)
    }
}
