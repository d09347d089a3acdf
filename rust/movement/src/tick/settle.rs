//! Freeing a body that is inside a solid, before it moves.

use glam::Vec3;

use super::Tick;
use crate::collision::Mover;
use crate::model::crouched_hull;

/// A stuck body searches for room this seldom, in ticks, since a search is many sweeps.
const SEARCH_INTERVAL: u64 = 32;
/// How often a body looks for a mesh around it, in ticks. One that nothing holds up would soon fall
/// out through the mesh's underside.
const HELD_INTERVAL: u64 = 32;
const FALLING_INTERVAL: u64 = 4;

impl Tick<'_> {
    /// Frees a body that was put or pressed somewhere, and finds its ground. False if it is stuck.
    pub(super) fn settle(&mut self) -> bool {
        if !self.state.placed && self.is_newly_enclosed() {
            self.state.leave_ground();
            self.state.teleport(self.state.position);
        }
        if !(self.state.placed || self.state.squeezed) {
            return true;
        }
        let from = self.state.position;
        let crowd = self.mover.world.part_from_others(&self.mover.hull, from);
        let Some(free) = self.free_place(from) else {
            self.outcome.got_stuck = !self.state.stuck;
            self.state.stuck = true;
            self.state.velocity = Vec3::ZERO;
            return false;
        };
        self.state.position = crowd.map_or(free, |push| self.mover.step_aside(free, push));
        // A world may show other characters where they were a tick ago.
        self.is_unsettled = self.state.placed || crowd.is_some();
        (self.state.placed, self.state.squeezed) = (false, false);
        self.state.stuck = false;
        self.start_on_ground();
        true
    }

    /// The least that frees the body: a push, or else a crouch, or else a search.
    fn free_place(&mut self, from: Vec3) -> Option<Vec3> {
        let squeezed = !self.state.placed;
        let shoved = squeezed.then(|| self.mover.shoved(from, self.delta));
        let from = shoved.flatten().unwrap_or(from);
        let near = |mover: &mut Mover| mover.near_place(from, squeezed);
        let far = |mover: &mut Mover| mover.search(from, squeezed);
        let searches = !self.state.stuck || self.state.tick.is_multiple_of(SEARCH_INTERVAL);
        let place = near(&mut self.mover).or_else(|| self.crouch_into(near));
        if place.is_some() || !searches {
            return place;
        }
        far(&mut self.mover).or_else(|| self.crouch_into(far))
    }

    /// Crouches a standing body, if `find` has a place for it then.
    fn crouch_into(&mut self, find: impl Fn(&mut Mover) -> Option<Vec3>) -> Option<Vec3> {
        if self.state.crouched || !self.tuning.can_crouch {
            return None;
        }
        self.mover.hull = crouched_hull(self.standing, self.tuning);
        let place = find(&mut self.mover);
        if place.is_some() {
            (self.state.crouched, self.state.crouch_amount) = (true, 1.0);
        }
        self.mover.hull = self.state.hull(self.standing, self.tuning);
        place
    }

    /// A closed mesh that appears around the body touches nothing, so no sweep tells of it.
    fn is_newly_enclosed(&mut self) -> bool {
        let state = &*self.state;
        let interval = if state.is_grounded() || state.is_surfing() {
            HELD_INTERVAL
        } else {
            FALLING_INTERVAL
        };
        state.tick.is_multiple_of(interval)
            && self.mover.top_of_enclosing_mesh(state.position).is_some()
            && self.mover.overlap(state.position).is_none()
    }
}
