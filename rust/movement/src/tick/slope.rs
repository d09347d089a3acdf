//! What slopes do to a walker under each [`SlopeRule`].
//!
//! A move always carries a walker along its slope. The games instead let the slope stop the move,
//! and then step over it, so these rules give the velocity what that contact would have done.

use glam::Vec3;

use super::Tick;
use super::wish::Wish;
use crate::collision::{Surface, Travel};
use crate::model::Sign;
use crate::{SlopeRule, clip};

impl Tick<'_> {
    /// Whether a walker's moves are level, as in Source, GoldSrc and QuakeWorld.
    pub(super) fn walks_level(&self) -> bool {
        !matches!(self.tuning.slopes(), SlopeRule::Plain | SlopeRule::Quake3)
    }

    /// A tick of friction and input for a body that stays on `ground`.
    pub(super) fn walk(&mut self, wish: &Wish, ground: &Surface) {
        let (normal, is_tilted) = (ground.normal, self.tuning.slopes() == SlopeRule::Quake3);
        let mut wish = self.wading_wish(wish);
        if is_tilted {
            // Speed into the ground must not become speed along it, which is the overbounce.
            self.state.velocity = clip(self.state.velocity, normal);
            let tilt = |axis: Vec3| axis.reject_from_normalized(normal).normalize_or_zero();
            let input = tilt(wish.forward) * wish.keys.y + tilt(wish.right) * wish.keys.x;
            wish.direction = input.normalize_or_zero();
        } else {
            self.state.velocity = self.mover.walking_velocity(self.state.velocity, ground);
        }
        self.wade();
        self.run_with_friction(&wish);
        if is_tilted && normal != Vec3::Y {
            let velocity = self.state.velocity;
            let along = velocity.reject_from_normalized(normal);
            self.state.velocity = along.normalize_or_zero() * velocity.length();
        }
    }

    /// Sets a walker's move on its ground.
    pub(super) fn set_out(&mut self, travel: &mut Travel, ground: Surface) {
        travel.footing = Some(ground);
        if self.tuning.slopes() == SlopeRule::Quake3 {
            travel.velocity.y = 0.0;
            self.mover.measures_along_slopes = false;
        }
        let drop = -rise_along(travel.velocity, &ground) * self.delta;
        if self.walks_level() && drop > self.ground_reach() {
            // The slope falls away too fast to follow, so the move is made on thin air.
            travel.known.remember(ground);
            travel.footing = Some(Surface {
                point: travel.position,
                normal: Vec3::Y,
                is_edge: true,
                ..ground
            });
        }
    }

    /// Gives a walker who went `from` one ground `to` another its upward speed, which may be too
    /// much to stay on the ground.
    pub(super) fn deflect_walker(
        &mut self,
        travel: &mut Travel,
        from: &Surface,
        to: Option<Surface>,
    ) -> Option<Surface> {
        let Some(last) = travel.footing else {
            return to;
        };
        let flat = travel.velocity.with_y(0.0);
        if self.tuning.slopes() == SlopeRule::Quake3 {
            let velocity = flat.with_y(rise_along(flat, from));
            travel.velocity = clip(velocity, to.unwrap_or(last).normal);
        } else if self.walks_level() {
            // The tread of a step is come down on, not run into.
            let climbed = [from, &last]
                .into_iter()
                .take(if travel.stepped > 0.0 { 1 } else { 2 });
            let faces = climbed.filter(|slope| !slope.is_edge && !self.was_past_crest(slope));
            let rise = faces
                .map(|slope| clip(flat, slope.normal).y.positive_part())
                .fold(0.0, f32::max);
            let slides = rise > self.tuning.lift_off_speed;
            if slides || to.is_none() || self.tuning.slopes() == SlopeRule::QuakeWorld {
                travel.velocity.y = rise;
            }
            if slides {
                if self.tuning.consistent_landings {
                    // The games add the rise for free, which a body that lands there never gets.
                    travel.velocity = travel.velocity.clamp_length_max(flat.length());
                }
                travel.known.remember(to.unwrap_or(last));
                return None;
            }
        }
        to
    }

    /// Whether the tick began with only the hull's downhill rim on `slope`, which so ends under it.
    fn was_past_crest(&self, slope: &Surface) -> bool {
        let downhill = slope.normal.with_y(0.0).normalize_or_zero();
        (slope.point - self.state.position).dot(downhill) > self.mover.hull.half_size().x / 2.0
    }

    /// QuakeWorld deflects the velocity that a move `began_with` afresh at the ground, so a ramp met
    /// on the way down leaves no mark. The rise that this gives is there for a jump to add to.
    pub(super) fn finish_landing(&self, travel: &mut Travel, began_with: Vec3, ground: &Surface) {
        if self.tuning.slopes() != SlopeRule::QuakeWorld || !travel.met.holds(ground) {
            return;
        }
        let deflected = clip(began_with, ground.normal);
        let mut others = travel
            .met
            .as_slice()
            .iter()
            .filter(|met| !met.is_parallel_to(ground));
        if others.clone().next().is_none() {
            travel.velocity.y = deflected.y.positive_part();
        } else if others.all(|met| !self.mover.is_walkable(met) && deflected.dot(met.normal) > 0.0)
        {
            travel.velocity = deflected.with_y(deflected.y.positive_part());
        }
    }

    /// A Quake 3 player who steps onto a stair in mid-jump is left moving along its tread.
    pub(super) fn end_rise_on_step(&self, travel: &mut Travel) {
        if self.tuning.slopes() == SlopeRule::Quake3
            && travel.stepped > 0.0
            && travel.footing.is_none()
            && let Some(tread) = travel.met.iter().last()
        {
            travel.velocity = travel.velocity.reject_from_normalized(tread.normal);
        }
    }

    /// GoldSrc looks for the ground again before a move. That finds any only if the gravity after
    /// the last move brought the rise under `lift_off_speed`.
    pub(super) fn end_slide_early(&mut self) {
        let spare = self.tuning.lift_off_speed - self.state.velocity.y;
        let just_slowed = (0.0..self.gravity * self.delta / 2.0).contains(&spare);
        if self.tuning.slopes() == SlopeRule::GoldSrc && just_slowed && !self.state.is_grounded() {
            self.start_on_ground();
            if self.state.is_grounded() {
                self.outcome.landed = Some(0.0);
            }
        }
    }
}

/// The upward speed that keeps a level velocity on a slope.
fn rise_along(velocity: Vec3, slope: &Surface) -> f32 {
    -velocity.with_y(0.0).dot(slope.normal) / slope.normal.y
}
