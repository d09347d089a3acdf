//! The timers that are saved and restored with a body.

use std::cell::RefCell;
use std::rc::Rc;

use surf_movement::runs::{Origin, Timekeeper, Timer};

use crate::support::listeners::Listeners;

pub type SharedKeeper = Rc<RefCell<Timekeeper>>;

/// Keeps a timer in its body's states until it is dropped.
pub struct Enrolment {
    _keeper: Rc<SharedKeeper>,
}

/// In the order in which they entered the tree.
#[derive(Default)]
pub struct Timers(Listeners<SharedKeeper>);

impl Timers {
    pub fn add(&self, keeper: SharedKeeper) -> Enrolment {
        let _keeper = Rc::new(keeper);
        self.0.add(&_keeper);
        Enrolment { _keeper }
    }

    /// Empty with no timer.
    pub(super) fn section(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.0
            .each(|keeper| keeper.borrow().timer().write(&mut out));
        out
    }

    pub(super) fn load(&self, loaded: Vec<Timer>, tick: u64, origin: Origin) {
        let mut loaded = loaded.into_iter();
        (self.0).each(|keeper| keeper.borrow_mut().load(loaded.next(), tick, origin));
    }
}
