//! Spending a tick's time in straight legs, turning at each surface.
//!
//! Each leg is [planned](plan) against the surfaces that the body remembers, [swept](sweep) through
//! the world to discover others, and [resolved](resolve) at the one that ends it.

mod leg;
mod plan;
mod resolve;
mod sweep;
mod wedge;

use glam::Vec3;

use super::clip::without_rebound;
use super::{Mover, Surfaces, Travel};
use sweep::Sweeps;

const MAX_LEGS: usize = 12;
/// What was found at the start of a leg this short, in metres, still holds at its end.
const SAME_PLACE: f32 = 0.03;
/// A body that spends less than this share of a tick on all its legs is wedged, and has no speed.
const WEDGED: f32 = 0.01;

impl Mover<'_> {
    /// Moves until the tick's time is spent or the body is at rest.
    pub(super) fn slide(&mut self, travel: &mut Travel) {
        let mut confirmed = Surfaces::default();
        let mut touching = Surfaces::default();
        let mut sweeps = Sweeps::new(self, travel);
        let heading = travel.velocity;
        for index in 0..MAX_LEGS {
            let planned = self.plan(travel, &mut confirmed);
            let Some(leg) = self.sweep(travel, planned, index, &touching, &mut sweeps) else {
                continue;
            };
            travel.spend(leg.travelled(), leg.share(), leg.velocity);
            let Some((_, surface)) = leg.stop else { return };
            if leg.travelled().length() > SAME_PLACE {
                // The surfaces that it slid along may have ended since.
                (confirmed, touching) = Default::default();
            }
            confirmed.remember(surface);
            self.resolve(travel, &surface, &mut touching);
            travel.velocity = without_rebound(travel.velocity, heading, &touching);
        }
        if travel.elapsed < WEDGED {
            travel.velocity = Vec3::ZERO;
        }
    }
}
