//! Crouching and standing up.

use glam::Vec3;

use super::Tick;
use crate::collision::TOUCHING;
use crate::model::crouched_hull;

impl Tick<'_> {
    pub(super) fn crouch(&mut self) {
        let wants = self.command.crouch && self.tuning.can_crouch;
        if !wants && self.state.crouch_amount == 0.0 && !self.state.crouched {
            return;
        }
        let eye =
            |tick: &Self| tick.state.position.y + tick.state.eye_height(tick.standing, tick.tuning);
        let eye_before = eye(self);
        let was_instant = if wants { self.go_down() } else { self.go_up() };
        if was_instant {
            self.state.eye_lag += eye_before - eye(self);
        }
    }

    pub(super) fn crouch_scale(&self) -> f32 {
        if self.state.crouched || (self.command.crouch && self.tuning.can_crouch) {
            self.tuning.crouch_speed_scale
        } else {
            1.0
        }
    }

    /// The hull shrinks when the crouch completes. In the air it shrinks toward the head.
    fn go_down(&mut self) -> bool {
        let is_instant = self.ease_crouch(1.0, self.tuning.crouch_time);
        if self.state.crouch_amount == 1.0 && !self.state.crouched {
            if !self.state.is_grounded() {
                self.state.position.y += self.air_lift();
            }
            self.set_crouched(true);
        }
        is_instant
    }

    /// The hull grows at once, if there is room.
    fn go_up(&mut self) -> bool {
        let tapped = self.tuning.crouch_tap_hop && !self.state.crouched;
        if self.state.crouched {
            let drop = if self.state.is_grounded() {
                0.0
            } else {
                self.air_lift()
            };
            if !(self.fits(Vec3::Y, self.lost_height() - drop) && self.fits(Vec3::NEG_Y, drop)) {
                return false;
            }
            self.state.position.y -= drop;
            self.set_crouched(false);
        } else if tapped && self.state.is_grounded() && self.fits(Vec3::Y, self.air_lift()) {
            self.state.position.y += self.air_lift();
            self.state.launch();
        }
        self.ease_crouch(0.0, self.tuning.stand_time)
    }

    /// Moves toward `target` over `time`, or at once in the air. True if it was at once.
    fn ease_crouch(&mut self, target: f32, time: f32) -> bool {
        let is_instant = !self.state.is_grounded() || time <= self.delta;
        let left = target - self.state.crouch_amount;
        if is_instant || left.abs() <= self.delta / time {
            self.state.crouch_amount = target;
        } else {
            self.state.crouch_amount += (self.delta / time).copysign(left);
        }
        is_instant
    }

    fn set_crouched(&mut self, crouched: bool) {
        self.state.crouched = crouched;
        self.mover.hull = self.state.hull(self.standing, self.tuning);
    }

    fn fits(&mut self, direction: Vec3, distance: f32) -> bool {
        distance <= TOUCHING
            || self.mover.room(self.state.position, direction, distance) >= distance - TOUCHING
    }

    fn lost_height(&self) -> f32 {
        self.standing.size.y - crouched_hull(self.standing, self.tuning).size.y
    }

    fn air_lift(&self) -> f32 {
        self.lost_height() * self.tuning.air_crouch_lift
    }
}
