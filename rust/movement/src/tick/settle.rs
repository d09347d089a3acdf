//! Freeing a body that is inside a solid, before it moves.

use glam::Vec3;

use super::Tick;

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
        let searches = !self.state.stuck || self.state.tick.is_multiple_of(SEARCH_INTERVAL);
        let Some(free) = self.mover.free_place(from, !self.state.placed, searches) else {
            self.outcome.got_stuck = !self.state.stuck;
            self.state.stuck = true;
            self.state.velocity = Vec3::ZERO;
            return false;
        };
        self.state.position = free;
        (self.state.placed, self.state.squeezed) = (false, false);
        self.state.stuck = false;
        self.start_on_ground();
        true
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
