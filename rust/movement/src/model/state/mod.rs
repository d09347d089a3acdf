//! Everything about a body that its next tick depends on.

mod bytes;

use glam::{Affine3A, Vec2, Vec3};

use crate::model::{Surface, Surfaces};
use crate::{Collider, Hull, Tuning};

/// Timers stop here, which means "long ago".
pub(crate) const LONG_AGO: f32 = 60.0;

/// The ground that a body stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ground {
    pub surface: Surface,
    /// Where its collider was, to tell how far it has carried the body since.
    pub pose: Option<Affine3A>,
    /// Its own velocity, which the body's is relative to.
    pub velocity: Vec3,
}

/// Which way a crouch that runs on a timer is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Crouching {
    Still,
    Down,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    /// The feet. Use [`State::teleport`] to move them by more than a tick would.
    pub position: Vec3,
    /// Relative to the ground while standing on it. Use [`State::set_velocity`] to leave the ground.
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// How many ticks have run.
    pub tick: u64,
    /// Last tick's horizontal push, which joins the velocity when the push ends.
    pub carried_push: Vec3,

    pub(crate) ground: Option<Ground>,
    pub(crate) surfaces: Surfaces,
    /// Put here from outside, so it may be in a solid or on the ground without knowing.
    pub(crate) placed: bool,
    /// Its last move ran into an overlap, as when a door closes on it.
    pub(crate) squeezed: bool,
    pub(crate) stuck: bool,
    /// Thrown upward too gently for the lift-off rule to keep it off the ground.
    pub(crate) launched: bool,
    pub(crate) surfing: bool,
    pub(crate) on_ladder: bool,
    pub(crate) quarter_strength: bool,

    pub(crate) jump_held: bool,
    pub(crate) since_jump_press: f32,
    pub(crate) since_jump: f32,
    /// Time since the body last stood on ground that it did not jump from.
    pub(crate) since_ground: f32,
    pub(crate) since_water_exit: f32,
    /// The level velocity of a leap out of the water that has taken over from the keys.
    pub(crate) leap: Option<Vec2>,
    /// How long each movement axis has been held, signed by its direction.
    pub(crate) input_held: Vec2,

    /// The hull is the short one.
    pub(crate) crouched: bool,
    /// From 0, standing, to 1, crouched.
    pub(crate) crouch_amount: f32,
    pub(crate) crouching: Crouching,
    /// How far the eye trails above where it belongs, after a step or an instant crouch.
    pub(crate) eye_lag: f32,
}

impl Default for State {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl State {
    /// How far up or down the view goes, in radians.
    pub const PITCH_LIMIT: f32 = 89_f32.to_radians();

    /// A body at rest. Its first tick finds out whether it is on the ground.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            tick: 0,
            carried_push: Vec3::ZERO,
            ground: None,
            surfaces: Surfaces::default(),
            placed: true,
            squeezed: false,
            stuck: false,
            launched: false,
            surfing: false,
            on_ladder: false,
            quarter_strength: false,
            jump_held: false,
            since_jump_press: LONG_AGO,
            since_jump: LONG_AGO,
            since_ground: LONG_AGO,
            since_water_exit: LONG_AGO,
            leap: None,
            input_held: Vec2::ZERO,
            crouched: false,
            crouch_amount: 0.0,
            crouching: Crouching::Still,
            eye_lag: 0.0,
        }
    }

    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    pub fn ground_collider(&self) -> Option<Collider> {
        self.ground.map(|ground| ground.surface.collider)
    }

    /// The velocity with that of the ground and of any level push.
    pub fn world_velocity(&self) -> Vec3 {
        self.velocity + self.carried_push + self.ground.map_or(Vec3::ZERO, |on| on.velocity)
    }

    /// Riding a face that is too steep to stand on and still faces upward.
    pub fn is_surfing(&self) -> bool {
        self.surfing
    }

    pub fn is_crouching(&self) -> bool {
        self.crouched
    }

    pub fn is_on_ladder(&self) -> bool {
        self.on_ladder
    }

    /// The normal of the ground, or of the ramp being surfed.
    pub fn surface_normal(&self) -> Option<Vec3> {
        match self.ground {
            Some(ground) => Some(ground.surface.normal),
            None if self.surfing => {
                let ramps = self.surfaces.iter().filter(|surface| surface.is_ramp());
                ramps.last().map(|ramp| ramp.normal)
            }
            None => None,
        }
    }

    /// The hull as it is now, given the standing one.
    pub fn hull(&self, standing: &Hull, tuning: &Tuning) -> Hull {
        if self.crouched {
            crouched_hull(standing, tuning)
        } else {
            *standing
        }
    }

    /// The camera's height above the feet, smoothed over steps and crouches.
    pub fn eye_height(&self, standing: &Hull, tuning: &Tuning) -> f32 {
        let amount = self.crouch_amount;
        let eased = amount * amount * (3.0 - 2.0 * amount);
        let height = tuning.eye_height + (tuning.crouch_eye_height - tuning.eye_height) * eased;
        height * standing.size.y / tuning.hull_height + self.eye_lag
    }

    /// Moves the feet, keeping velocity and forgetting every contact.
    pub fn teleport(&mut self, to: Vec3) {
        self.position = to;
        self.ground = None;
        self.surfaces = Surfaces::default();
        self.placed = true;
        self.surfing = false;
        self.on_ladder = false;
        self.quarter_strength = false;
        self.since_ground = LONG_AGO;
        self.eye_lag = 0.0;
        self.end_leap();
    }

    pub(crate) fn end_leap(&mut self) {
        if self.leap.take().is_some() {
            self.since_water_exit = LONG_AGO;
        }
    }

    /// Adds to the velocity, and leaves the ground if the result points up and away from it.
    pub fn apply_impulse(&mut self, change: Vec3) {
        self.set_velocity(self.velocity + change);
    }

    /// Replaces the velocity, and leaves the ground if that makes it point up and away from it.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        let lifts = velocity.y > self.velocity.y && velocity.y > 0.0;
        self.velocity = velocity;
        if lifts {
            self.launch();
        }
    }

    pub(crate) fn launch(&mut self) {
        self.leave_ground();
        self.launched = true;
        self.since_ground = LONG_AGO;
    }

    /// The ground's velocity becomes the body's own.
    pub(crate) fn leave_ground(&mut self) {
        if let Some(ground) = self.ground.take() {
            self.velocity += ground.velocity;
            self.surfaces.remember(ground.surface);
        }
    }
}

/// Crouching takes the same share of any standing height.
pub(crate) fn crouched_hull(standing: &Hull, tuning: &Tuning) -> Hull {
    let share = (tuning.crouch_height / tuning.hull_height).min(1.0);
    standing.with_height(standing.size.y * share)
}
