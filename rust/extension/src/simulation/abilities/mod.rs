//! A body's abilities: who they are, running them, and saving them.

mod hooks;
mod member;
mod roster;
mod saved;
mod settings;
mod slot;
mod tick;
mod turn;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
pub use hooks::{Scripts, Variables};
pub use roster::Roster;
pub use slot::Slot;
pub use tick::SurfTick;
use turn::Turn;

#[derive(Default)]
pub struct Abilities {
    slots: RefCell<Vec<Rc<Slot>>>,
    is_stale: Cell<bool>,
    pub turn: Rc<Turn>,
    arguments: OnceCell<VarArray>,
}

impl Abilities {
    pub fn add(&self, slot: Rc<Slot>) {
        self.slots.borrow_mut().push(slot);
        self.is_stale.set(true);
    }

    pub fn are_present(&self) -> bool {
        !self.slots.borrow().is_empty()
    }

    pub fn children_changed(&self) {
        self.is_stale.set(true);
    }

    /// As of the last [`Self::refresh`].
    pub fn roster(&self) -> Rc<Roster> {
        self.turn.roster.borrow().clone()
    }

    /// Takes in any change to the abilities, and then returns the roster that it replaced.
    pub fn refresh(&self) -> Option<Rc<Roster>> {
        if !(self.is_stale.take() || self.turn.roster.borrow().is_stale()) {
            return None;
        }
        let mut slots = self.slots.take();
        slots.retain(|slot| slot.is_attached.get());
        slots.sort_by_key(|slot| slot.node.get_index_ex().include_internal(true).done());
        self.slots.replace(slots.clone());
        let roster = Rc::new(Roster::new(&slots, &self.roster()));
        Some(self.turn.roster.replace(roster))
    }

    /// What each hook is called with.
    pub fn arguments(&self) -> &VarArray {
        (self.arguments).get_or_init(|| varray![&SurfTick::of(self.turn.clone())])
    }

    /// Gives each variable the value that it had before its ability's first tick.
    pub fn reset(&self) {
        for member in &self.roster().members {
            member.variables.iter().for_each(|it| member.reset(it));
        }
    }
}
