//! A list of listeners that may change while they are being told.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// A listener stays on the list until its owner drops it.
pub struct Listeners<T: ?Sized>(RefCell<Rc<Vec<Weak<T>>>>);

impl<T: ?Sized> Default for Listeners<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: ?Sized> Listeners<T> {
    pub fn add(&self, listener: &Rc<T>) {
        let mut shared = self.0.borrow_mut();
        let list = Rc::make_mut(&mut shared);
        list.retain(|other| other.strong_count() > 0);
        list.push(Rc::downgrade(listener));
    }

    /// Goes through the list as it is now, and allocates nothing.
    pub fn each(&self, mut tell: impl FnMut(&T)) {
        let list = self.0.borrow().clone();
        (list.iter().filter_map(Weak::upgrade)).for_each(|listener| tell(&listener));
    }
}
