//! Taking a planned leg through the world, which may discover a surface that cuts it short.

use glam::Vec3;

use super::leg::{Leg, Stop};
use crate::collision::clip::{GRAZING, clip};
use crate::collision::{Mover, SAME_CURVE, Surface, Surfaces, Travel};
use crate::{SlopeRule, Sweep};

/// How many legs may share one sweep, and the sine of the sharpest bend (5°) between them.
const PLANNED_LEGS: usize = 3;
const GENTLE: f32 = 0.087;
/// A leg shorter than this, in metres, is not worth a sweep.
const NO_DISTANCE: f32 = 1e-5;
/// How far a snagged leg is lifted off its surface for another try. The last is the tallest lip
/// that a rider passes over.
const LIFTS: [f32; 2] = [0.01, 0.03];
/// A face, or an edge, that takes more than this share of a rider's motion may be a lip.
const HEAD_ON: f32 = 0.2;
const EDGE_ON: f32 = 0.02;
/// A walking leg longer than this, in metres, could end deep in a solid that the world missed.
const STRIDE: f32 = 0.15;

/// What one slide has swept so far.
pub(super) struct Sweeps {
    has_advanced: bool,
    /// Whether a gentle bend may still be swept as one chord.
    joins_legs: bool,
    /// The start of legs that were only planned.
    unswept: Option<Travel>,
    /// The ramp that the move began on. Across a gap, the next piece's end is still only a lip.
    began_on: Option<Surface>,
}

impl Sweeps {
    pub fn new(mover: &Mover, travel: &Travel) -> Self {
        let ramps = travel.known.iter().filter(|known| {
            known.is_ramp()
                && !mover.is_walkable(known)
                && known.gap(&mover.hull, travel.position).abs() < LIFTS[0]
        });
        Self {
            began_on: ramps.last().copied(),
            has_advanced: false,
            joins_legs: travel.footing.is_none(),
            unswept: None,
        }
    }
}

impl Mover<'_> {
    /// The leg as the world allows it. `None` if a chord was blocked, which puts `travel` back to
    /// the chord's start.
    pub(super) fn sweep(
        &mut self,
        travel: &mut Travel,
        mut leg: Leg,
        index: usize,
        touching: &Surfaces,
        sweeps: &mut Sweeps,
    ) -> Option<Leg> {
        let is_long = leg.motion.length() * leg.share() > NO_DISTANCE;
        if sweeps.joins_legs && index < PLANNED_LEGS && self.bends_gently(&leg) {
            if is_long {
                sweeps.unswept.get_or_insert(*travel);
            }
        } else if let Some(start) = sweeps.unswept.take() {
            let chord = travel.position + leg.travelled() - start.position;
            sweeps.has_advanced = true;
            if !self.is_clear(start.position, chord) {
                (*travel, sweeps.joins_legs) = (start, false);
                return None;
            }
        } else if is_long || (leg.stop.is_none() && !sweeps.has_advanced) {
            // Even a body at rest advances once, so that what moves into it pushes it.
            sweeps.has_advanced = true;
            let found = self.advance(travel, touching, sweeps.began_on.as_ref(), leg.travelled());
            if let Some((part, surface)) = found {
                leg.stop = Some((leg.share() * part, surface));
            }
        }
        Some(leg)
    }

    fn is_clear(&mut self, from: Vec3, chord: Vec3) -> bool {
        self.world.advance(&self.hull, from, chord) == Sweep::FREE
            && !(self.world.errs_anywhere() && self.world.missed(&self.hull, from, chord).is_some())
    }

    fn bends_gently(&self, leg: &Leg) -> bool {
        leg.stop.is_some_and(|(_, ramp)| {
            !self.is_walkable(&ramp) && -leg.motion.dot(ramp.normal) < GENTLE * leg.motion.length()
        })
    }

    /// Makes a leg through the world, and returns any surface that it discovers.
    fn advance(
        &mut self,
        travel: &mut Travel,
        touching: &Surfaces,
        began_on: Option<&Surface>,
        leg: Vec3,
    ) -> Option<Stop> {
        let direction = leg.normalize_or_zero();
        let ramp = touching.iter().filter(|ridden| ridden.is_ramp()).last();
        let is_safe = match travel.footing {
            _ if self.world.errs_anywhere() => false,
            Some(_) => leg.length() < STRIDE,
            None => ramp.is_some(),
        };
        let is_steady =
            is_safe && !travel.has_discovered && travel.known.iter().all(Surface::is_ramp);
        let (share, surface) = self.discover(travel, leg, is_steady)?;
        travel.has_discovered = true;
        let lift_along = match ramp.or(began_on) {
            // The sweep stopped at something that the body is not moving into.
            _ if -direction.dot(surface.normal) <= 2.0 * GRAZING => surface.normal,
            Some(ramp) if travel.footing.is_none() && is_snag(&surface, direction, ramp.normal) => {
                if self.is_floor_below(&surface, ramp) {
                    return Some((share, surface));
                }
                ramp.normal
            }
            _ => return Some((share, surface)),
        };
        // A sweep that starts in a ceiling may overlook what is ahead.
        let roofs = touching.iter().filter(|other| other.normal.y < 0.0);
        let away = roofs.fold(lift_along, |away, roof| clip(away, roof.normal));
        for lift in LIFTS.map(|lift| away * lift) {
            let mut lifted = *travel;
            lifted.position += lift;
            let stop = self.discover(&mut lifted, leg, false);
            let passes = stop.is_none_or(|(further, other)| {
                further > share && !is_snag(&other, direction, lift_along)
            });
            if passes && !lifted.overlapped {
                *travel = lifted;
                return stop;
            }
        }
        Some((share, surface))
    }

    /// Whether a face that could be stood on reaches further out from a ramp than any lip does.
    /// Plain slopes are the first release's, which took any such face for a lip.
    pub(super) fn is_floor_below(&mut self, surface: &Surface, ramp: &Surface) -> bool {
        let outward = ramp.normal.reject_from_normalized(surface.normal);
        let past_lip = surface.point + outward.normalize_or_zero() * (2.0 * LIFTS[1]);
        let search = surface.normal * LIFTS[0];
        self.tuning.slopes() != SlopeRule::Plain
            && self.is_walkable(surface)
            && !surface.is_edge
            && (self.world.ray(past_lip + search, past_lip - search))
                .is_some_and(|face| Surface::face(face).is_parallel_to(surface))
    }

    /// The sweep as it should have been, if it took the hull into a solid.
    pub(crate) fn look_again(
        &mut self,
        sweep: Sweep,
        from: Vec3,
        leg: Vec3,
        is_steady: bool,
    ) -> Option<Sweep> {
        let is_doubted = sweep.recovery.length() < STRIDE
            && match sweep.hit {
                None => !is_steady,
                Some(_) => self.world.errs_anywhere(),
            };
        let taken = leg * sweep.fraction;
        let missed =
            is_doubted.then(|| self.world.missed(&self.hull, from + sweep.recovery, taken))??;
        Some(Sweep {
            fraction: missed.fraction * sweep.fraction,
            recovery: missed.recovery + sweep.recovery,
            ..missed
        })
    }

    fn discover(&mut self, travel: &mut Travel, leg: Vec3, is_steady: bool) -> Option<Stop> {
        let sweep = self.world.advance(&self.hull, travel.position, leg);
        let missed = self.look_again(sweep, travel.position, leg, is_steady);
        let sweep = self.without_overshoot(missed.unwrap_or(sweep), travel.position, leg);
        travel.position += sweep.recovery;
        let skin = self.hull.skin();
        travel.overlapped |=
            sweep.recovery.length() > skin || (sweep.fraction == 0.0 && sweep.depth > 2.0 * skin);
        let contact = sweep.hit.filter(|_| sweep.fraction < 1.0)?;
        let stop = travel.position + leg * sweep.fraction;
        let jaw = self.other_jaw(&sweep, stop, leg);
        if let Some(jaw) = &jaw {
            travel.position += self.out_of_wedge(stop, jaw, contact.normal, sweep.depth);
        }
        let surface = jaw.unwrap_or_else(|| self.identify(stop, leg, contact));
        let share = self.crossing(travel.position, leg, &surface);
        Some((share.unwrap_or(sweep.fraction), surface))
    }
}

/// Whether a surface met along `direction` may be only a lip on the ramp that faces `ramp`.
fn is_snag(surface: &Surface, direction: Vec3, ramp: Vec3) -> bool {
    let approach = -direction.dot(surface.normal);
    if surface.is_edge {
        approach > EDGE_ON
    } else {
        approach > HEAD_ON && surface.normal.dot(ramp) < SAME_CURVE
    }
}
