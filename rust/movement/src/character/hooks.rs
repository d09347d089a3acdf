//! A game's own code inside the tick.

use glam::Vec3;

use super::input::Input;
use crate::model::Contacts;
use crate::{Contact, DecodeError, Scales, State, WaterDepth};

/// Runs in every tick, fresh or not. Whatever it remembers must go through `save` and `restore`.
pub trait Hooks {
    /// Runs once the wish is known, before jump and friction.
    fn before_move(&mut self, _motion: &mut Motion) {}

    /// Runs once the ground is found, before volumes.
    fn after_move(&mut self, _motion: &mut Motion) {}

    /// False spares a tick the calls, and a saved state what only hooks can read.
    fn is_active(&self) -> bool {
        true
    }

    fn save(&mut self, _out: &mut Vec<u8>) {}

    /// Takes back what `save` wrote. An error must leave everything as it was.
    fn restore(&mut self, bytes: &[u8]) -> Result<(), DecodeError> {
        match bytes.is_empty() {
            true => Ok(()),
            false => Err(DecodeError::Mismatch(
                "it was saved with hooks, and there are none".into(),
            )),
        }
    }
}

/// No hooks.
impl Hooks for () {
    fn is_active(&self) -> bool {
        false
    }
}

/// A tick in progress, as a hook sees it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Motion {
    pub input: Input,
    /// The last tick's jump, crouch and buttons, to tell a press from a hold.
    pub previous: Input,
    pub delta: f32,
    /// False in a tick that is being run again.
    pub is_fresh: bool,
    /// The way that the keys point: level and of unit length, or zero.
    pub wish: Vec3,
    pub water: WaterDepth,
    /// Only `before_move` can change what these do.
    pub scales: Scales,
    pub(super) state: State,
    pub(super) contacts: Contacts,
}

impl Motion {
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The last tick's before the move, and this tick's after it.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.as_slice()
    }

    /// As [`State::set_velocity`]. Returns false, and does nothing, if it is not finite.
    pub fn set_velocity(&mut self, velocity: Vec3) -> bool {
        if velocity.is_finite() {
            self.state.set_velocity(velocity);
        }
        velocity.is_finite()
    }

    /// As [`State::apply_impulse`]. Returns false, and does nothing, if the result is not finite.
    pub fn apply_impulse(&mut self, change: Vec3) -> bool {
        self.set_velocity(self.state.velocity + change)
    }
}
