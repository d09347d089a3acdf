//! Climbing steps: a blocked move is tried again, raised and then lowered.

use glam::{Vec3, Vec3Swizzles};

use super::footing::NOSING;
use super::{LEVEL, Mover, Surface, Surfaces, TOUCHING, Travel};
use crate::model::Sign;

/// A face this near behind the riser, at step height, makes it a wall.
const WALL_SEARCH: f32 = 0.02;
/// The raised move must get this much further than the plain one, in metres.
const PROGRESS: f32 = 1e-4;

impl Mover<'_> {
    /// Slides, and takes a step instead if that gets further.
    pub(crate) fn travel(&mut self, travel: &mut Travel, steps_in_air: bool) {
        let mut start = *travel;
        self.slide(travel);
        if travel.overlapped
            && let Some(place) = self.shoved(start.position, start.delta)
        {
            start.shift(place - start.position);
            *travel = start;
            self.slide(travel);
        }
        let walking = start.footing.is_some();
        if self.tuning.step_height <= 0.0 || !(walking || steps_in_air) {
            return;
        }
        let met = travel.met;
        if walking && travel.overlapped && met.iter().any(|met| !self.is_walkable(met)) {
            // A sweep let the hull into the riser, and it could not be lifted from there.
            let back = self.recover(start.position).unwrap_or(start.position) - start.position;
            start.shift(back + back.normalize_or_zero() * self.hull.skin());
        }
        for riser in met.iter() {
            let is_ridden = !walking && riser.is_ramp() && !self.is_nosing(&start, riser);
            if self.is_walkable(riser) || is_ridden || self.is_wall(start.position, riser) {
                continue;
            }
            let Some(limit) = self.step_limit(&start) else {
                return;
            };
            let distance = |end: &Travel| (end.position - start.position).xz().length();
            let is_step = |end: &Travel| {
                distance(end) > distance(travel) + PROGRESS && (walking || !is_on_slope(end, &met))
            };
            // A doorway on the step may be too low for the full lift, so try the step's own height.
            let full = self.raised(&start, riser, limit, limit);
            let stepped = full.filter(is_step);
            let stepped = stepped.or_else(|| {
                let height = self.tread_height(travel.position, riser, limit)?;
                self.raised(&start, riser, height, limit).filter(is_step)
            });
            if let Some(stepped) = stepped {
                *travel = Travel {
                    stepped: stepped.position.y - travel.position.y,
                    ..stepped
                };
                return;
            }
        }
    }

    /// An edge that is no part of a ramp that the body was already on.
    fn is_nosing(&self, start: &Travel, surface: &Surface) -> bool {
        surface.is_edge && !start.known.iter().any(Surface::is_ramp)
    }

    /// Whether the riser goes on above step height. One ray spares a wall the whole attempt.
    fn is_wall(&mut self, feet: Vec3, riser: &Surface) -> bool {
        let Some(outward) = riser.normal.with_y(0.0).try_normalize() else {
            return true;
        };
        let above = riser
            .point
            .with_y(feet.y + self.tuning.step_height + NOSING);
        let search = outward * WALL_SEARCH;
        let face = self.world.ray(above + search, above - search);
        face.is_some_and(|face| !self.is_walkable(&Surface::face(face)))
    }

    /// How far above the feet a tread may be.
    fn step_limit(&mut self, start: &Travel) -> Option<f32> {
        let height = self.tuning.step_height;
        let from_floor = self.tuning.air_steps && self.tuning.air_steps_from_floor;
        if start.footing.is_some() || !start.lands || (!from_floor && start.velocity.y <= 0.0) {
            return Some(height);
        }
        let (_, drop) = self.find_ground(start.position, height, None, &mut Surfaces::default())?;
        Some(if from_floor { height - drop } else { height })
    }

    /// How far above the feet the top of the riser is.
    fn tread_height(&mut self, feet: Vec3, riser: &Surface, limit: f32) -> Option<f32> {
        let behind = riser.point - riser.normal.with_y(0.0).normalize_or_zero() * NOSING;
        let top = behind.with_y(feet.y + limit + TOUCHING);
        let tread = self.world.ray(top, behind.with_y(feet.y))?;
        Some(tread.point.y - feet.y).filter(|height| *height < limit - TOUCHING)
    }

    /// The move made `lift` higher, if it ends on a tread no more than `limit` above the start.
    fn raised(&mut self, start: &Travel, riser: &Surface, lift: f32, limit: f32) -> Option<Travel> {
        let lift = self.room(start.position, Vec3::Y, lift);
        let mut travel = *start;
        travel.has_discovered = true;
        travel.shift(Vec3::Y * lift);
        self.slide(&mut travel);
        if start.footing.is_some() && travel.footing.is_none() {
            return None;
        }

        // A slow body gets less far over the tread than a sweep can see, but a ray finds it.
        let inward = -riser.normal.with_y(0.0).normalize_or_zero();
        let to_riser = (riser.point - travel.position).with_y(0.0);
        let overlap = self.hull.reach(inward) - to_riser.dot(inward);
        let mut tread = None;
        if overlap > 0.0 && !travel.met.holds(riser) {
            travel.shift(inward * (NOSING - overlap).positive_part());
            let places = [to_riser + inward * NOSING, inward * self.hull.size.x];
            tread = self.highest_tread(travel.position, lift, &places);
        }
        let below = self.probe(travel.position, Vec3::NEG_Y, lift);
        let (ground, drop) = match (tread, below) {
            (Some(tread), Some(below)) if below.1 < tread.1 - NOSING => below,
            (Some(tread), _) => tread,
            (None, below) => below?,
        };

        let rise = match &start.footing {
            Some(floor) => floor.height_of(ground.point) / floor.normal.y,
            None => ground.point.y - start.position.y,
        };
        if !self.is_walkable(&ground) || rise > limit + TOUCHING || drop > lift + TOUCHING {
            return None;
        }
        travel.shift(Vec3::NEG_Y * drop);
        travel.met.remember(ground);
        if travel.footing.is_some() {
            travel.footing = Some(ground);
        }
        Some(travel)
    }
}

/// Whether a raised move came down on a slope that the plain one `met`. That is no step, and an
/// airborne body would climb the whole slope for free.
fn is_on_slope(end: &Travel, met: &Surfaces) -> bool {
    let tread = end.met.as_slice().last();
    tread.is_some_and(|tread| tread.normal.y < LEVEL && met.holds(tread))
}
