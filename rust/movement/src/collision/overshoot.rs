//! Correcting a sweep that went too far.

use glam::Vec3;

use super::Mover;
use crate::Sweep;

/// How far a sweep's stopping place may be off, as a share of its length.
pub(super) const SWEEP_RESOLUTION: f32 = 1.0 / 128.0;

impl Mover<'_> {
    /// An engine may notice a large solid late, or only at the sweep's end. The contact's depth
    /// tells how late.
    pub(super) fn without_overshoot(&self, mut sweep: Sweep, motion: Vec3) -> Sweep {
        let approach = sweep.hit.map_or(0.0, |hit| -motion.dot(hit.normal));
        let skin = self.hull.skin();
        if approach > skin && sweep.depth > skin + approach * SWEEP_RESOLUTION {
            let back = (sweep.depth / approach).min(sweep.fraction);
            sweep.fraction -= back;
            sweep.depth -= back * approach;
        }
        sweep
    }
}
