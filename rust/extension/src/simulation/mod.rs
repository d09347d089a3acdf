//! Runs a [`Character`] for a node, and keeps the two in step.
//!
//! The node shares its simulation and never stays borrowed while that works, so scripts and
//! signal handlers may call back at any point.

mod abilities;
mod conditions;
mod contact;
mod cues;
mod edits;
mod followers;
mod node;
mod online;
mod queries;
#[cfg(not(target_family = "wasm"))]
mod secret;
mod signals;
mod stage;
mod step;
mod timers;
mod trail;

use std::cell::{Cell, RefCell};

pub use abilities::{Abilities, Roster, Slot, SurfTick};
pub use contact::SurfContact;
pub use edits::Refusal;
use followers::Followers;
pub use followers::{Following, History, LiveTick};
use godot::classes::CharacterBody3D;
use godot::prelude::*;
#[cfg(not(target_family = "wasm"))]
pub use secret::SecretTick;
pub use stage::Switches;
use surf_movement::{Character, Hull, Input, State, Tuning};
use timers::Timers;
pub use timers::{Enrolment, SharedKeeper};
pub use trail::View;

use crate::support::shared::{Peek, Shared};

/// What a tick holds for as long as it runs.
#[derive(Default)]
struct Core {
    character: Character,
    /// `None` until the body first enters a running game's tree.
    machinery: Option<stage::Machinery>,
    /// The node's transform as we last left it. Any other value is a script's doing.
    seen: Option<Transform3D>,
}

pub struct Simulation {
    pub node: Gd<CharacterBody3D>,
    pub abilities: Abilities,
    pub followers: Followers,
    pub timers: Timers,
    /// On a predicting client, the count of ticks that the server has confirmed. Finishes wait for it.
    pub confirmed_tick: Cell<Option<u64>>,
    pub switches: Cell<Switches>,
    /// Where a respawn puts the feet and the view. The first tick sets it, if nothing else has.
    pub spawn: Cell<Option<View>>,
    /// Netcode wants the next automatic tick left out, as this peer is ahead of its server.
    pub skips_tick: Cell<bool>,
    /// Whether the world of its last tick had doors or logic.
    pub is_among_logic: Cell<bool>,
    cues: cues::Cues,
    /// The body has left the game since its last tick began, perhaps from inside a hook.
    is_lost: Cell<bool>,
    core: RefCell<Core>,
    /// A copy that can be read in mid-tick.
    state: Cell<State>,
    standing: Cell<Hull>,
    /// The standing hull, if it is not the tuning's own.
    custom_hull: Cell<Option<Hull>>,
    tuning: RefCell<Shared<Tuning>>,
    command: Peek<Input>,
    children_changed: Cell<bool>,
    tree_changed: Cell<bool>,
    late: Cell<edits::Late>,
    /// Its ticks are a trial, which no follower sees.
    is_rehearsing: Cell<bool>,
    history: Cell<History>,
    trail: Cell<trail::Trail>,
    conditions: RefCell<Option<conditions::Known>>,
    signals: signals::Signals,
}

impl Simulation {
    pub fn new(node: Gd<CharacterBody3D>) -> Self {
        Self {
            node,
            abilities: Abilities::default(),
            followers: Followers::default(),
            timers: Timers::default(),
            confirmed_tick: Cell::default(),
            switches: Cell::default(),
            spawn: Cell::default(),
            skips_tick: Cell::default(),
            is_among_logic: Cell::default(),
            cues: cues::Cues::default(),
            is_lost: Cell::default(),
            core: RefCell::default(),
            state: Cell::default(),
            standing: Tuning::default().hull().into(),
            custom_hull: Cell::default(),
            tuning: Shared::new(Tuning::SOURCE_SURF).into(),
            command: Peek::default(),
            children_changed: Cell::default(),
            tree_changed: true.into(),
            late: Cell::default(),
            is_rehearsing: Cell::default(),
            history: Cell::default(),
            trail: Cell::default(),
            conditions: RefCell::default(),
            signals: signals::Signals::default(),
        }
    }

    pub fn use_tuning(&self, tuning: Shared<Tuning>) {
        self.tuning.replace(tuning);
    }

    pub fn switch(&self, change: impl FnOnce(&mut Switches)) {
        let mut switches = self.switches.get();
        change(&mut switches);
        self.switches.set(switches);
    }

    pub fn leave_game(&self) {
        self.is_lost.set(true);
        self.tree_changed.set(true);
    }

    pub fn children_changed(&self) {
        self.tree_changed.set(true);
        self.children_changed.set(true);
        self.abilities.children_changed();
    }

    /// Gives the body its hull, without waiting for a tick. Not for a body that is being edited.
    pub fn prepare(&self) {
        let Ok(mut core) = self.core.try_borrow_mut() else {
            return;
        };
        let tuning = self.tuning();
        let new = || stage::Machinery::new(self.node.clone());
        let hull = &mut core.machinery.get_or_insert_with(new).world.hull;
        let standing = self.measure(hull, &tuning);
        hull.resize(&self.state().hull(&standing, &tuning));
    }

    fn measure(&self, hull: &mut crate::physics::PrivateHull, tuning: &Tuning) -> Hull {
        if self.children_changed.take() {
            hull.children_changed();
        }
        let standing = hull.standing(tuning);
        self.standing.set(standing);
        (self.custom_hull).set((standing != tuning.hull()).then_some(standing));
        standing
    }

    /// The abilities as they are now. In mid-tick they stay as they were.
    pub fn roster(&self) -> std::rc::Rc<Roster> {
        if let Ok(mut core) = self.core.try_borrow_mut()
            && let Some(old) = self.abilities.refresh()
        {
            let new = self.abilities.roster();
            (core.character).remap_buttons(|held| new.translate(held, &old));
        }
        self.abilities.roster()
    }
}
