//! One tick of movement. [`Tick::run`] lists its phases; each lives in the file of its name.

mod accelerate;
mod contacts;
mod crouch;
mod friction;
mod ground;
mod jump;
mod ladder;
mod leap;
mod platform;
mod settle;
mod slope;
mod water;
mod wish;

use glam::Vec3;

pub use accelerate::accelerate;

use crate::collision::{Mover, Travel};
use crate::model::{Contacts, LONG_AGO};
use crate::{
    Command, Hull, Path, Scales, State, Surroundings, SwimRule, Tuning, WaterDepth, World,
};
use wish::Wish;

/// The share of its lag that the eye makes up each second.
const EYE_CATCH_UP: f32 = 14.0;

/// What a tick reads and does not change.
#[derive(Clone, Copy, Debug)]
pub struct TickInput<'a> {
    /// Every field must be finite; see [`Command::non_finite_field`].
    pub command: &'a Command,
    /// Must be valid; see [`Tuning::validate`].
    pub tuning: &'a Tuning,
    /// The hull while standing.
    pub hull: &'a Hull,
    pub surroundings: &'a Surroundings,
    /// The tick's length in seconds, above 0.
    pub delta: f32,
}

/// What happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    pub jumped: bool,
    /// The speed of the fall that ended on the ground.
    pub landed: Option<f32>,
    /// The body is inside a solid with no way out. Reported once each time.
    pub got_stuck: bool,
    pub path: Path,
    /// The fall that came after the move, and that water at its end would have stopped.
    pub(crate) late_fall: f32,
}

impl Outcome {
    pub(crate) fn starting_at(state: &State) -> Self {
        Self {
            jumped: false,
            landed: None,
            got_stuck: false,
            path: Path::starting_at(state.position, state.velocity),
            late_fall: 0.0,
        }
    }
}

impl Default for Outcome {
    fn default() -> Self {
        Self::starting_at(&State::default())
    }
}

/// Given the state and the wish's direction, it may change the velocity and scale the rules.
pub(crate) type Hook<'a> = &'a mut dyn FnMut(&mut State, Vec3) -> Scales;

/// Advances `state` by one move, with no hooks or volumes; a [`Character`](crate::Character) has
/// both. It allocates nothing.
pub fn tick(state: &mut State, input: &TickInput, world: &mut dyn World) -> Outcome {
    let hook = &mut |_: &mut State, _| Scales::default();
    tick_with(state, input, world, &mut Contacts::default(), hook)
}

pub(crate) fn tick_with(
    state: &mut State,
    input: &TickInput,
    world: &mut dyn World,
    contacts: &mut Contacts,
    hook: Hook,
) -> Outcome {
    let TickInput { tuning, .. } = *input;
    let mut scaled = None;
    contacts.clear();
    let mut tick = Tick {
        mover: Mover::new(world, tuning, state.hull(input.hull, tuning)),
        outcome: Outcome::starting_at(state),
        contacts,
        gravity: tuning.gravity * input.surroundings.gravity_scale - input.surroundings.push.y,
        was_grounded: false,
        is_unsettled: false,
        crouch_scale: 1.0,
        state,
        command: input.command,
        tuning,
        standing: input.hull,
        surroundings: input.surroundings,
        delta: input.delta,
    };
    tick.run(hook, &mut scaled);
    tick.outcome
}

struct Tick<'a> {
    state: &'a mut State,
    command: &'a Command,
    tuning: &'a Tuning,
    standing: &'a Hull,
    surroundings: &'a Surroundings,
    delta: f32,
    /// Net downward acceleration, with zones and vertical pushes.
    gravity: f32,
    was_grounded: bool,
    /// The next tick must look for overlaps too.
    is_unsettled: bool,
    /// What crouching multiplies this tick's input by.
    crouch_scale: f32,
    mover: Mover<'a>,
    outcome: Outcome,
    contacts: &'a mut Contacts,
}

/// What holds the body during the move.
#[derive(Clone, Copy, PartialEq)]
enum Medium {
    GroundOrAir,
    Ladder,
    Water,
}

impl<'a> Tick<'a> {
    fn run(&mut self, hook: Hook, scaled: &'a mut Option<Tuning>) {
        self.read_buttons();
        self.clamp_velocity();
        self.ride_platform();
        if self.settle() {
            self.end_slide_early();
            self.was_grounded = self.state.is_grounded();
            self.crouch();
            self.leave_push();
            let wish = self.wish();
            let scales = hook(self.state, wish.direction);
            self.scale_rules(scales, scaled);
            if let Some(ladder) = self.hold_ladder(&wish) {
                self.climb(&wish, ladder);
                self.move_through(Medium::Ladder);
            } else if self.is_leaping(&wish) {
                self.leap(&wish);
            } else if self.surroundings.water >= WaterDepth::Waist && !self.is_leaving_water() {
                self.swim(&wish);
                self.move_through(Medium::Water);
            } else {
                self.walk_or_fly(&wish);
            }
            self.clamp_velocity();
            self.round_velocity();
        } else {
            // A stuck body's cooldowns still run.
            hook(&mut self.state.clone(), Vec3::ZERO);
        }
        self.finish();
    }

    fn scale_rules(&mut self, scales: Scales, scaled: &'a mut Option<Tuning>) {
        if scales != Scales::default() {
            let (scales, around) = (scales.bounded(), self.surroundings);
            let is_walking = self.state.is_grounded() && around.water < WaterDepth::Waist;
            let gravity = self.tuning.gravity * around.gravity_scale * scales.gravity;
            self.gravity = gravity - around.push.y;
            self.tuning = scaled.insert(scales.apply(*self.tuning, is_walking));
        }
    }

    fn walk_or_fly(&mut self, wish: &Wish) {
        let tuning = self.tuning;
        if self.gravity < 0.0 {
            self.state.launch();
        }
        let jumped = self.jump();
        let walks_on = self.state.ground.filter(|_| !jumped);
        let taking_off = self.state.is_grounded() && jumped;

        if let Some(ground) = walks_on {
            self.walk(wish, &ground.surface);
        } else {
            self.wade();
            if taking_off && tuning.takeoff_friction {
                self.run_with_friction(wish);
            } else if taking_off && tuning.takeoff_ground_acceleration {
                self.accelerate_on_ground(wish);
            } else {
                self.drag();
                self.accelerate_in_air(wish);
            }
        }

        let after_move = if tuning.split_gravity { 0.5 } else { 0.0 };
        if jumped {
            // The ground has already carried the body this tick, so its velocity joins after the move.
            self.state.launched = true;
            self.state.since_ground = LONG_AGO;
            self.fall(self.takeoff_gravity());
        } else if walks_on.is_none() {
            self.fall(1.0 - after_move);
        }
        self.move_through(Medium::GroundOrAir);
        if !self.state.is_grounded() && !self.floats_out_of_water() {
            self.fall(after_move);
            if matches!(tuning.swim_rule, SwimRule::Source | SwimRule::GoldSrc) {
                self.outcome.late_fall = self.gravity * self.delta * after_move;
            }
        }
    }

    fn fall(&mut self, ticks: f32) {
        self.state.velocity.y -= self.gravity * self.delta * ticks;
    }

    fn move_through(&mut self, medium: Medium) {
        self.clamp_velocity();
        let (state, tuning) = (&mut *self.state, self.tuning);
        let push = state.carried_push;
        self.outcome
            .path
            .extend_to(state.position, 0.0, state.velocity);
        let mut travel = Travel::new(
            state.position,
            state.velocity + push,
            state.surfaces,
            self.outcome.path,
            self.delta,
        );
        let walks = medium == Medium::GroundOrAir && !self.outcome.jumped;
        let walks_on = state.ground.filter(|_| walks).map(|ground| ground.surface);
        if let Some(ground) = walks_on {
            self.set_out(&mut travel, ground);
        }
        if medium == Medium::GroundOrAir {
            travel.lands = tuning.consistent_landings;
            if tuning.split_gravity {
                travel.fall_per_tick = self.gravity * self.delta;
            }
        }
        let steps_in_air = tuning.air_steps || medium == Medium::Water;
        let began_with = travel.velocity;
        self.mover.travel(&mut travel, steps_in_air);
        if medium == Medium::GroundOrAir {
            self.end_rise_on_step(&mut travel);
        }

        let mut ground = self.end_on_ground(&mut travel, medium);
        if let Some(ground) = ground.filter(|_| walks && walks_on.is_none()) {
            self.finish_landing(&mut travel, began_with, &ground);
        }
        travel.velocity -= push;
        if let Some(from) = &walks_on {
            ground = self.deflect_walker(&mut travel, from, ground);
        }
        self.commit(&travel, ground, medium);
        self.list_contacts(&travel, began_with);
    }

    fn read_buttons(&mut self) {
        let state = &mut *self.state;
        state.yaw = self.command.yaw;
        state.pitch = (self.command.pitch).clamp(-State::PITCH_LIMIT, State::PITCH_LIMIT);
        self.read_jump_button();
    }

    /// A horizontal push moves the body without entering its velocity, until the push ends.
    fn leave_push(&mut self) {
        let push = self.surroundings.push.with_y(0.0);
        if push == Vec3::ZERO {
            self.state.velocity += self.state.carried_push * (1.0 + self.delta / 2.0);
        }
        self.state.carried_push = push;
    }

    fn clamp_velocity(&mut self) {
        let limit = Vec3::splat(self.tuning.max_axis_speed);
        self.state.velocity = self.state.velocity.max(-limit).min(limit);
    }

    fn round_velocity(&mut self) {
        // Finer than this, rounding would change nothing and the division could overflow.
        const FINEST: f32 = 1e-6;
        let unit = self.tuning.velocity_rounding;
        if unit > FINEST {
            // Adding zero drops the sign of a zero, on which platforms disagree.
            let round = |speed: f32| (speed / unit).round_ties_even() * unit + 0.0;
            self.state.velocity = self.state.velocity.map(round);
        }
    }

    fn finish(&mut self) {
        let state = &mut *self.state;
        for timer in [
            &mut state.since_jump_press,
            &mut state.since_jump,
            &mut state.since_ground,
            &mut state.since_water_exit,
        ] {
            *timer = (*timer + self.delta).min(LONG_AGO);
        }
        if state.is_grounded() {
            state.since_ground = 0.0;
        }
        if state.eye_lag != 0.0 {
            const UNSEEN: f32 = 1e-4;
            let most = self.standing.size.y / 2.0;
            let lag = state.eye_lag.max(-most).min(most) * libm::expf(-EYE_CATCH_UP * self.delta);
            state.eye_lag = if lag.abs() < UNSEEN { 0.0 } else { lag };
        }
        state.squeezed |= self.is_unsettled;
        state.tick = state.tick.wrapping_add(1);
        let last = self.outcome.path.points().last();
        let velocity = last.map_or(state.velocity, |point| point.velocity);
        self.outcome.path.extend_to(state.position, 1.0, velocity);
    }
}
