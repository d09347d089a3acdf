//! Planning a leg against the surfaces that the body remembers. It costs rays, and no sweep.

use glam::Vec3;

use super::leg::{Leg, Stop};
use crate::collision::clip::{GRAZING, clip};
use crate::collision::{Mover, SAME_CURVE, Surface, Surfaces, TOUCHING, Travel};

/// Two rays found the same plane if their points are this near it.
const SAME_PLANE: f32 = 0.002;

impl Mover<'_> {
    /// The rest of the tick's motion, as far as the first remembered surface.
    pub(super) fn plan(&mut self, travel: &mut Travel, confirmed: &mut Surfaces) -> Leg {
        let velocity = match &travel.footing {
            Some(ground) => self.slope_velocity(travel.velocity, ground),
            None => travel.velocity,
        };
        let motion = velocity * (travel.delta * (1.0 - travel.elapsed));
        Leg {
            velocity,
            motion,
            stop: self.next_known(travel, confirmed, motion),
        }
    }

    /// The first remembered surface that `motion` runs into and that is still there.
    fn next_known(
        &mut self,
        travel: &mut Travel,
        confirmed: &mut Surfaces,
        motion: Vec3,
    ) -> Option<Stop> {
        for _ in 0..2 * Surfaces::CAPACITY {
            let crossings = travel.known.iter().filter_map(|surface| {
                Some((self.crossing(travel.position, motion, surface)?, *surface))
            });
            let (share, surface) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
            if confirmed.holds(&surface) {
                return Some((share, surface));
            }
            travel.known.forget(&surface);
            let at = travel.position + motion * share;
            let mut keep = |surface| {
                travel.known.remember(surface);
                confirmed.remember(surface);
            };

            // Looking where the leg will end usually confirms a ramp, and finds its next facet
            // or the floor at its foot before the sweep runs into it.
            if travel.footing.is_none() && surface.is_ramp() && !surface.is_edge {
                let end = at + clip(motion, surface.normal) * (1.0 - share);
                if let Some(ahead) = self.feel_anything(end, &surface) {
                    if !ahead.is_parallel_to(&surface) {
                        let rises = ahead.gap(&self.hull, end) < 0.0;
                        let is_facet = ahead.normal.dot(surface.normal) > SAME_CURVE;
                        if rises
                            && ahead.gap(&self.hull, at) > 0.0
                            && (is_facet || self.is_floor_below(&ahead, &surface))
                        {
                            keep(ahead);
                        }
                    } else if surface.height_of(ahead.point).abs() < SAME_PLANE {
                        keep(ahead);
                        continue;
                    }
                }
            }
            if let Some(found) = self.confirm(at, &surface) {
                keep(found);
            }
        }
        None
    }

    /// The share of `motion` after which the hull touches the plane, if it does.
    pub(super) fn crossing(&self, feet: Vec3, motion: Vec3, surface: &Surface) -> Option<f32> {
        let approach = -motion.dot(surface.normal);
        if approach <= 2.0 * GRAZING * motion.length() + f32::EPSILON {
            return None;
        }
        let gap = surface.gap(&self.hull, feet);
        // Closing the last of a gap would cost a sweep for no visible gain.
        let gap = if gap < TOUCHING { 0.0 } else { gap };
        (gap < approach).then(|| gap / approach)
    }
}
