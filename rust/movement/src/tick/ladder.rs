//! Ladders: no gravity and no momentum, and pushing inward climbs.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;

use super::Tick;
use super::wish::Wish;
use crate::LadderRule;
use crate::model::LONG_AGO;

/// Input must point this far into a ladder (as a cosine) to take hold, so walking past does not.
const GRAB: f32 = 0.1;

impl Tick<'_> {
    /// The normal of the ladder whose rules apply on this tick.
    pub(super) fn hold_ladder(&mut self, wish: &Wish) -> Option<Vec3> {
        let (state, rule) = (&mut *self.state, self.tuning.ladder_rule);
        let held = self.surroundings.ladder.filter(|normal| {
            let jumping_off = state.velocity.dot(*normal) > self.tuning.ladder_jump_speed / 2.0;
            let grabs = wish.direction.dot(*normal) < -GRAB && !jumping_off;
            state.on_ladder || grabs || rule == LadderRule::GoldSrc
        });
        state.on_ladder = held.is_some();
        let normal = held?;
        state.end_leap();
        if rule == LadderRule::Plain || !self.wants_off_ladder() {
            return held;
        }
        self.jump_off_ladder(normal);
        self.state.since_ground = LONG_AGO;
        None
    }

    fn wants_off_ladder(&self) -> bool {
        let is_kept_off = self.tuning.ladder_rule == LadderRule::GoldSrc && self.command.jump;
        self.has_jump_press() || is_kept_off
    }

    fn jump_off_ladder(&mut self, normal: Vec3) {
        // A key that is still held pushes off again, and that is no new jump.
        if self.has_jump_press() {
            self.record_jump();
        }
        self.state.leave_ground();
        self.state.on_ladder = false;
        self.state.velocity = normal * self.tuning.ladder_jump_speed;
    }

    pub(super) fn climb(&mut self, wish: &Wish, normal: Vec3) {
        if self.wants_off_ladder() {
            return self.jump_off_ladder(normal);
        }
        let tuning = self.tuning;
        let on_floor = self.state.is_grounded();
        self.state.leave_ground();

        let keys = wish.digital_keys() * tuning.ladder_speed * self.crouch_scale;
        let input = wish.pitched_forward(self.state.pitch) * keys.y + wish.right * keys.x;
        let up = Vec3::Y.reject_from(normal).normalize_or_zero();
        let outward = input.dot(normal);
        let mut velocity = input - (normal + up) * outward;

        if wish.direction.dot(normal) < -FRAC_1_SQRT_2 {
            let side = up.cross(normal);
            velocity -= side * velocity.dot(side) * (1.0 - tuning.ladder_side_scale);
        }
        if on_floor && outward > 0.0 {
            velocity += normal * tuning.ladder_speed;
            self.state.on_ladder = false;
        }
        self.state.velocity = velocity;
    }
}
