//! How far to trust the place where a sweep stopped.

use glam::Vec3;

use super::{Mover, Surface};
use crate::Sweep;

/// How far a sweep's stopping place may be off, in metres and as a share of its length.
pub(super) const SWEEP_ERROR: f32 = 0.003;
const SWEEP_RESOLUTION: f32 = 1.0 / 128.0;
/// Jolt's sweeps see convex shapes with edges rounded by up to 4 cm. Its rays see them sharp.
pub(super) const EDGE_ROUNDING: f32 = 0.045;
/// The dot product above which a ray and a sweep agree on a normal.
pub(super) const AGREED: f32 = 0.9999;

impl Mover<'_> {
    /// Whether the hull is moving into this plane and has just reached it, to within `error`.
    pub(super) fn blocks(&self, plane: &Surface, stop: Vec3, motion: Vec3, error: f32) -> bool {
        let approach = -motion.dot(plane.normal);
        let deepest = -self.inset(plane.normal) - error;
        let farthest = SWEEP_ERROR + approach * SWEEP_RESOLUTION;
        approach > 0.0 && (deepest..=farthest).contains(&plane.gap(&self.hull, stop))
    }

    /// An engine may notice a large solid late, or only at the sweep's end. Either of the contact's
    /// depth and its point may overstate how late, so the lesser counts.
    pub(super) fn without_overshoot(&self, mut sweep: Sweep, from: Vec3, motion: Vec3) -> Sweep {
        let Some(plane) = sweep.hit.map(Surface::face) else {
            return sweep;
        };
        let stop = from + sweep.recovery + motion * sweep.fraction;
        let depth = (sweep.depth).min(-plane.gap(&self.hull, stop) - self.inset(plane.normal));
        let (approach, skin) = (-motion.dot(plane.normal), self.hull.skin());
        if approach > skin && depth > skin + approach * SWEEP_RESOLUTION {
            let back = (depth / approach).min(sweep.fraction);
            sweep.fraction -= back;
            sweep.depth -= back * approach;
        }
        sweep
    }
}
