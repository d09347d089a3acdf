//! Whether the body stands, surfs or flies, before and after its move.

use glam::Vec3;

use super::{Medium, Tick};
use crate::collision::{Surface, TOUCHING, Travel};
use crate::model::Sign;
use crate::{SlopeRule, SwimRule};

/// Surfaces further than this, in metres, are forgotten. A rider stays "surfing" within it, so the
/// small hops between facets do not end the ride.
const NEARBY: f32 = 0.15;

impl Tick<'_> {
    /// Finds the ground under a body that was put somewhere. One that is falling lands in its move.
    pub(super) fn start_on_ground(&mut self) {
        let state = &mut *self.state;
        if state.is_grounded() || state.velocity.y < 0.0 {
            return;
        }
        let reach = self.tuning.ground_probe_distance;
        let found = self
            .mover
            .find_ground(state.position, reach, None, &mut state.surfaces);
        if let Some((ground, drop)) = found
            && self.can_stand(self.state.velocity, &ground)
        {
            self.state.position.y -= drop;
            // Its velocity was given relative to this ground, not gained before meeting it.
            let velocity = self.state.velocity;
            self.stand_on(ground);
            self.state.velocity = velocity;
        }
    }

    /// How far below a walker's move the ground still holds it.
    pub(super) fn ground_reach(&self) -> f32 {
        let tuning = self.tuning;
        match tuning.stick_to_ground {
            true => tuning.ground_probe_distance.max(tuning.step_height),
            false => tuning.ground_probe_distance,
        }
    }

    /// Snaps a finished move onto the ground, if there is any. Its velocity is then a walking one.
    pub(super) fn end_on_ground(&mut self, travel: &mut Travel, medium: Medium) -> Option<Surface> {
        if self.tuning.slopes() != SlopeRule::Plain
            && let Some((floor, drop)) = self.mover.feel_ahead(travel)
        {
            self.snap(travel, drop);
            return Some(floor);
        }
        match travel.footing {
            Some(footing) => self.keep_ground(travel, footing),
            None if medium != Medium::GroundOrAir && travel.velocity.y > 0.0 => None,
            None => self.reach_ground(travel),
        }
    }

    fn keep_ground(&mut self, travel: &mut Travel, footing: Surface) -> Option<Surface> {
        let tuning = self.tuning;
        let velocity = self.mover.slope_velocity(travel.velocity, &footing);
        let mut reach = self.ground_reach();
        if self.walks_level() {
            // The reach is measured from a level move, and this one followed its slope.
            reach = (reach + velocity.y * self.delta).positive_part();
        } else if !tuning.speed_along_slopes {
            // The move followed its slope past any crest.
            reach += velocity.y.positive_part() * self.delta;
        }
        let found =
            self.mover
                .find_ground(travel.position, reach, Some(footing), &mut travel.known);
        if let Some((ground, drop)) = found {
            let flies = tuning.speed_along_slopes && self.mover.lifts_off(velocity, &ground);
            if !flies || tuning.stick_to_ground {
                self.snap(travel, drop);
                return Some(ground);
            }
        }
        if let Some(touchdown) = travel.touchdown.filter(|_| !self.was_grounded) {
            // It landed and ran off the edge within one tick. Ending there lets it jump.
            travel.position = touchdown.position;
            travel.velocity = touchdown.velocity;
            travel.path.truncate(touchdown.path_len);
            return Some(touchdown.ground);
        }
        if tuning.speed_along_slopes {
            travel.velocity = velocity;
        }
        None
    }

    fn reach_ground(&mut self, travel: &mut Travel) -> Option<Surface> {
        let (tuning, mover) = (self.tuning, &mut self.mover);
        let reach = tuning.ground_probe_distance;
        let touched = travel
            .met
            .iter()
            .filter(|met| mover.is_walkable(met))
            .last()
            .copied();
        let rises_too_fast =
            !tuning.lift_off_along_normal && travel.velocity.y > tuning.lift_off_speed;
        let over_ramp = travel.known.iter().any(|known| {
            known.is_ramp()
                && !mover.is_walkable(known)
                && known.drop(&mover.hull, travel.position) < reach
        });
        if rises_too_fast || (over_ramp && touched.is_none()) {
            return None;
        }

        let mut found = mover.find_ground(travel.position, reach, touched, &mut travel.known);
        if found.is_none() && tuning.slopes() != SlopeRule::Plain {
            found = mover.ledge_behind(travel.position, reach, &self.state.surfaces);
        }
        let (ground, drop) = found?;
        let velocity = self.velocity_at_contact(travel, &ground, drop);
        let walking = if !self.can_stand(travel.velocity, &ground) {
            None
        } else if travel.lands {
            self.mover.consistent_landing(velocity, &ground)
        } else {
            Some(self.mover.walking_velocity(travel.velocity, &ground))
        };
        let Some(walking) = walking else {
            travel.known.remember(ground);
            return None;
        };
        travel.fall_speed.get_or_insert(-velocity.y);
        self.snap(travel, drop);
        travel.velocity = walking;
        Some(ground)
    }

    /// The velocity with which a body that ended its move just above the ground would meet it.
    fn velocity_at_contact(&self, travel: &Travel, ground: &Surface, drop: f32) -> Vec3 {
        if travel.fall_speed.is_some() || travel.fall_per_tick <= 0.0 {
            return travel.velocity;
        }
        let velocity = travel.velocity - Vec3::Y * (travel.fall_per_tick / 2.0);
        let closing = -velocity.dot(ground.normal) / ground.normal.y;
        if closing <= 0.0 {
            return velocity;
        }
        let at_contact = (closing * closing + 2.0 * self.gravity * drop)
            .positive_part()
            .sqrt();
        velocity - Vec3::Y * (at_contact - closing)
    }

    fn can_stand(&self, velocity: Vec3, ground: &Surface) -> bool {
        const LEAVING: f32 = 1e-3;
        let thrown =
            self.state.launched && velocity.y > 0.0 && velocity.dot(ground.normal) > LEAVING;
        !thrown && !self.mover.lifts_off(velocity, ground) && self.gravity >= 0.0
    }

    fn snap(&mut self, travel: &mut Travel, drop: f32) {
        travel.shift(Vec3::NEG_Y * drop);
        if drop.abs() > TOUCHING {
            self.state.eye_lag += drop;
        }
    }

    /// Makes a finished move the body's state.
    pub(super) fn commit(&mut self, travel: &Travel, ground: Option<Surface>, medium: Medium) {
        let (state, tuning, mover) = (&mut *self.state, self.tuning, &self.mover);
        self.outcome.path = travel.path;
        state.position = travel.position;
        state.velocity = travel.velocity;
        state.eye_lag -= travel.stepped;
        state.squeezed = travel.overlapped;
        state.surfaces = travel.known;
        state
            .surfaces
            .retain(|known| known.gap(&mover.hull, travel.position).abs() < NEARBY);

        let is_ridden = |surface: &Surface| surface.is_ramp() && !mover.is_walkable(surface);
        let in_air = ground.is_none() && medium == Medium::GroundOrAir;
        let ramps = if state.surfing {
            &state.surfaces
        } else {
            &travel.met
        };
        state.surfing = in_air && ramps.iter().any(is_ridden);

        let rise = state.velocity.y;
        let rises_slowly = rise > 0.0 && rise <= tuning.lift_off_speed;
        let swims = medium == Medium::Water && tuning.swim_rule == SwimRule::Source;
        let is_loose = in_air || (swims && ground.is_none());
        state.quarter_strength = tuning.quarter_strength_rule && is_loose && rises_slowly;
        let rule_keeps_it_up = !tuning.lift_off_along_normal && rise > tuning.lift_off_speed;
        state.launched &= rise > 0.0 && !rule_keeps_it_up;

        let Some(ground) = ground else {
            // The floor that was walked off is no obstacle.
            if let Some(left) = state.ground.take() {
                state.velocity += left.velocity;
            }
            return;
        };
        if mover.measures_along_slopes {
            state.velocity = mover.slope_velocity(state.velocity, &ground);
        }
        if !self.was_grounded || self.outcome.jumped {
            self.outcome.landed = Some(travel.fall_speed.unwrap_or(0.0).positive_part());
        }
        self.stand_on(ground);
    }
}
