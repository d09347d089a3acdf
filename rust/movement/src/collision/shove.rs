//! Being moved by a solid that moves.

use glam::Vec3;

use super::Mover;
use super::clip::clip;
use crate::Collider;

/// A solid that moves further than this in one tick, in metres, takes no body with it.
pub(crate) const LONGEST_CARRY: f32 = 4.0;
/// A carry slides along this many obstacles.
const CARRY_LEGS: usize = 3;
/// After a move shorter than this share of the hull's width, the nearest way out is the right one.
const SLOW: f32 = 0.25;

impl Mover<'_> {
    /// Where the feet end when `carrier` moves them by `motion`.
    pub(crate) fn carry(&mut self, mut feet: Vec3, mut motion: Vec3, carrier: Collider) -> Vec3 {
        for _ in 0..CARRY_LEGS {
            if motion == Vec3::ZERO {
                break;
            }
            let sweep = self.world.sweep(&self.hull, feet, motion, Some(carrier));
            feet += sweep.recovery + motion * sweep.fraction;
            let Some(hit) = sweep.hit.filter(|_| sweep.fraction < 1.0) else {
                break;
            };
            motion = clip(motion * (1.0 - sweep.fraction), hit.normal);
        }
        feet
    }

    /// The place in front of a fast solid that has run into the hull in the last `delta` seconds.
    /// The nearest way out may be behind it.
    pub(crate) fn shoved(&mut self, feet: Vec3, delta: f32) -> Option<Vec3> {
        let solid = (self.world.sweep(&self.hull, feet, Vec3::ZERO, None).hit?).collider;
        let platform = self.world.platform(solid, feet)?;
        let step = platform.velocity * delta;
        let is_fast = (self.hull.size.x * SLOW..LONGEST_CARRY).contains(&step.length());
        if platform.is_conveyor || !is_fast {
            return None;
        }
        // As the solid sees it, the hull came from ahead.
        let ahead = step + step.normalize_or_zero() * self.hull.skin();
        let sweep = self.world.sweep(&self.hull, feet + ahead, -step, None);
        let met_it = sweep.hit?.collider == solid;
        let free = if met_it { sweep.fraction } else { 0.0 };
        Some(self.carry(feet, ahead - step * free, solid))
    }
}
