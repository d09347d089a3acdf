//! The simulated character: all that a tick depends on, and the one way to run a whole tick.

mod ability;
mod appearance;
mod colliders;
mod environment;
mod events;
mod hooks;
mod input;
mod lending;
mod level;
mod noclip;
mod saved;
mod step;

pub use ability::SavedAbility;
pub use appearance::Appearance;
pub use environment::{Environment, Influence};
pub use events::Event;
use glam::Vec3;
pub use hooks::{Hooks, Motion};
pub use input::{Input, Rules};

use crate::logic::{Deeds, Playthrough};
use crate::model::Contacts;
use crate::volumes::{LastingEffects, Memory, Scene, Tracker, VolumeId};
use crate::{Contact, Outcome, State, WaterDepth};

/// A body that moves, meets volumes and runs hooks. Its buffers are reused, so ticks do not allocate.
#[derive(Debug, Default)]
pub struct Character {
    state: State,
    tracker: Tracker,
    contacts: Contacts,
    /// The jump, crouch and buttons of the last tick that had hooks.
    previous: Input,
    playthrough: Playthrough,

    aftermath: level::Aftermath,
    trust: colliders::Trust,
    water: WaterDepth,
    outcome: Outcome,
    events: Vec<Event>,
    /// As of the last fresh tick.
    was_surfing: bool,
}

impl Character {
    /// At rest. Its first tick finds out whether it is on the ground.
    pub fn at(feet: Vec3) -> Self {
        Self {
            state: State::at(feet),
            ..Self::default()
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// For the velocity and the view. To move the feet, use [`Character::place`].
    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    /// Moves the feet, keeping the velocity. It crosses nothing on the way, and takes no push along.
    pub fn place(&mut self, feet: Vec3) {
        self.state.teleport(feet);
        self.state.carried_push = Vec3::ZERO;
        self.tracker.memory.forget_push();
        self.contacts.clear();
    }

    /// Starts again at rest, free of all that volumes have done, and in a level that is as it began. The count of ticks goes on.
    pub fn respawn(&mut self, feet: Vec3) {
        let tick = self.state.tick;
        self.state = State::at(feet);
        self.state.tick = tick;
        self.tracker.memory = Memory::default();
        self.playthrough = Playthrough::default();
        self.contacts.clear();
        self.water = WaterDepth::Dry;
    }

    /// Everything touched in the last tick, lasting contact included. The ground comes first.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.as_slice()
    }

    /// The last tick's events.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The last tick's move, before volumes.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// How far under water it was when it last [sensed](Character::sense) its surroundings.
    pub fn water(&self) -> WaterDepth {
        self.water
    }

    pub fn is_in_a_volume(&self) -> bool {
        self.tracker.memory.is_in_a_volume()
    }

    /// The volumes of `scene` that it is in.
    pub fn volumes<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = VolumeId> {
        self.tracker.volumes(scene)
    }

    #[doc(hidden)]
    pub fn playthrough(&self) -> &Playthrough {
        &self.playthrough
    }

    /// Whether it has kept gravity, a tag or a delayed effect.
    pub fn has_lasting_effects(&self) -> bool {
        self.tracker.memory.has_lasting_effects()
    }

    pub fn lasting_effects(&self) -> LastingEffects {
        let mut deeds = Vec::new();
        self.playthrough.deeds.write(&mut deeds);
        LastingEffects::of(&self.tracker.memory, deeds)
    }

    /// Also drops any boost that it was waiting for.
    pub fn set_lasting_effects(&mut self, effects: &LastingEffects) {
        effects.give_to(&mut self.tracker.memory);
        self.playthrough.deeds = Deeds::read(&effects.deeds).unwrap_or_default();
    }

    /// Changes which buttons count as held, for a game that gives their bits new meanings.
    pub fn remap_buttons(&mut self, remap: impl FnOnce(u32) -> u32) {
        self.previous.buttons = remap(self.previous.buttons);
    }
}
