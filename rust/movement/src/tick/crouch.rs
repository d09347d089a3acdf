//! Crouching and standing up.

use glam::Vec3;

use super::Tick;
use crate::CrouchRule;
use crate::collision::TOUCHING;
use crate::model::{Crouching, crouched_hull};

/// A crouch is a sum of ticks' shares, so one that should be complete may be this far short.
const SHARE_ROUNDING: f32 = 1e-4;

impl Tick<'_> {
    /// Crouches or stands, and notes how much that slows this tick's input.
    pub(super) fn crouch(&mut self) {
        let wants = self.command.crouch && self.tuning.can_crouch;
        let (was_small, was_bent) = (self.state.crouched, self.is_bent());
        if !(wants || was_bent || was_small) {
            return;
        }
        let eye =
            |tick: &Self| tick.state.position.y + tick.state.eye_height(tick.standing, tick.tuning);
        let eye_before = eye(self);
        let was_instant = match (self.tuning.crouch_rule, wants) {
            (CrouchRule::Plain, true) => self.go_down(),
            (CrouchRule::Plain, false) => self.go_up(),
            _ => self.crouch_by_timer(wants),
        };
        if was_instant {
            self.state.eye_lag += eye_before - eye(self);
        }

        let is_slow = match self.tuning.crouch_rule {
            CrouchRule::Plain => wants || self.state.crouched,
            CrouchRule::Source => true,
            CrouchRule::GoldSrc => was_small,
        };
        if is_slow {
            self.crouch_scale = self.tuning.crouch_speed_scale;
        }
    }

    /// Crouched, or on the way down or up.
    pub(super) fn is_bent(&self) -> bool {
        self.state.crouch_amount > 0.0 || self.state.crouching != Crouching::Still
    }

    /// The hull shrinks when the crouch completes.
    fn go_down(&mut self) -> bool {
        self.state.crouching = Crouching::Still;
        let is_instant = self.ease_crouch(1.0, self.tuning.crouch_time);
        if self.state.crouch_amount == 1.0 {
            self.shrink();
        }
        is_instant
    }

    /// The hull grows at once, if there is room.
    fn go_up(&mut self) -> bool {
        self.state.crouching = Crouching::Still;
        if !self.state.crouched {
            self.hop_from_tap();
        } else if self.has_room_to_stand() {
            self.grow();
        } else {
            return false;
        }
        self.ease_crouch(0.0, self.tuning.stand_time)
    }

    /// Valve's crouch is timed from the tick on which the key changes, so that tick adds nothing to
    /// it. True if the pose jumped.
    fn crouch_by_timer(&mut self, wants: bool) -> bool {
        let (state, tuning) = (&mut *self.state, self.tuning);
        let was = state.crouching;
        let amount = match was {
            Crouching::Still => state.crouch_amount,
            Crouching::Down => state.crouch_amount + self.delta / tuning.crouch_time,
            Crouching::Up => state.crouch_amount - self.delta / tuning.stand_time,
        };
        let timed = amount.clamp(0.0, 1.0);
        let is_instant = |time: f32| !state.is_grounded() || time <= self.delta;
        let (drops_at_once, rises_at_once) = (
            is_instant(tuning.crouch_time),
            is_instant(tuning.stand_time),
        );

        let (crouching, amount) = if wants {
            if drops_at_once || state.crouched || timed > 1.0 - SHARE_ROUNDING {
                self.shrink();
                (Crouching::Still, 1.0)
            } else if was == Crouching::Up {
                (Crouching::Down, 0.0)
            } else {
                (Crouching::Down, timed)
            }
        } else if state.crouched && !self.has_room_to_stand() {
            (Crouching::Up, 1.0)
        } else {
            if was == Crouching::Down {
                self.hop_from_tap();
            }
            let is_up = rises_at_once || timed < SHARE_ROUNDING;
            if is_up || tuning.crouch_rule == CrouchRule::GoldSrc {
                self.grow();
            }
            match is_up {
                true => (Crouching::Still, 0.0),
                false => (Crouching::Up, timed),
            }
        };
        (self.state.crouching, self.state.crouch_amount) = (crouching, amount);
        (amount - timed).abs() > SHARE_ROUNDING
    }

    /// In the air the hull shrinks toward the head.
    fn shrink(&mut self) {
        if !self.state.crouched {
            self.state.position.y += self.feet_lift();
            self.set_crouched(true);
        }
    }

    fn grow(&mut self) {
        if self.state.crouched {
            self.state.position.y -= self.feet_lift();
            self.set_crouched(false);
        }
    }

    fn has_room_to_stand(&mut self) -> bool {
        let drop = self.feet_lift();
        self.fits(Vec3::Y, self.lost_height() - drop) && self.fits(Vec3::NEG_Y, drop)
    }

    fn hop_from_tap(&mut self) {
        let tapped = self.tuning.crouch_tap_hop && self.state.is_grounded();
        if tapped && self.fits(Vec3::Y, self.air_lift()) {
            self.state.position.y += self.air_lift();
            self.state.launch();
        }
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

    /// How far a change of hull moves the feet.
    fn feet_lift(&self) -> f32 {
        if self.state.is_grounded() {
            0.0
        } else {
            self.air_lift()
        }
    }

    fn air_lift(&self) -> f32 {
        self.lost_height() * self.tuning.air_crouch_lift
    }
}
