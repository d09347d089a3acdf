//! Everything around a character.

use glam::Vec3;

use crate::logic::Site;
use crate::volumes::{Host, Scene};
use crate::{Contact, Scales, State, Surroundings, World};

/// What a place does to one tick, besides its solids and volumes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Influence {
    /// These multiply the hooks' own.
    pub scales: Scales,
    /// A level acceleration, in m/s².
    pub pull: Vec3,
}

/// A [`World`] of solids, and optionally more.
pub trait Environment: World {
    /// Lends the volumes to `visit`, if there are any. No hook runs meanwhile.
    fn volumes(&mut self, _visit: &mut dyn FnMut(&mut Scene, &mut dyn Host)) {}

    /// The doors and logic, if there are any.
    #[doc(hidden)]
    fn site(&mut self) -> Option<&mut dyn Site> {
        None
    }

    /// May change what the volumes tell the tick that starts from `state`.
    fn surround(&mut self, _state: &State, _surroundings: &mut Surroundings) {}

    /// Asked once, about the tick that starts from `state`.
    fn influence(&mut self, _state: &State) -> Influence {
        Influence::default()
    }

    /// The character pressed on something. Returns the speed at which that now gives way.
    fn press(&mut self, _contact: &Contact) -> f32 {
        0.0
    }
}
