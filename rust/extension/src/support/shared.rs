//! Values that a tick reads from another object without borrowing that object.
//!
//! With gdext's thread support, ending a borrow is a system call, which costs a tenth of a tick.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

#[derive(Clone, Default)]
pub struct Shared<T>(Arc<Mutex<T>>);

impl<T: Copy> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value.into()))
    }

    pub fn get(&self) -> T {
        self.edit(|value| *value)
    }

    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Remembers the shared value of the object that it last read.
#[derive(Default)]
pub struct Peek<T>(RefCell<Option<(InstanceId, Shared<T>)>>);

impl<T: Copy> Peek<T> {
    pub fn read<O>(&self, object: &Gd<O>) -> T
    where
        O: AsRef<Shared<T>> + GodotClass + Bounds<Declarer = bounds::DeclUser>,
    {
        self.edit(object, |value| *value)
    }

    pub fn edit<O, R>(&self, object: &Gd<O>, change: impl FnOnce(&mut T) -> R) -> R
    where
        O: AsRef<Shared<T>> + GodotClass + Bounds<Declarer = bounds::DeclUser>,
    {
        let id = object.instance_id_unchecked();
        let mut last = self.0.borrow_mut();
        last.take_if(|(known, _)| *known != id);
        let (_, shared) = last.get_or_insert_with(|| (id, (*object.bind()).as_ref().clone()));
        shared.edit(change)
    }
}
