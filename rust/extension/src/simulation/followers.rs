//! Timers and recorders, which see each tick before a script's handlers can disturb it.

use std::rc::{Rc, Weak};

use godot::prelude::*;
use surf_movement::Command;

use crate::body::SurfCharacterBody3D;
use crate::volumes::Crossing;

/// A tick that has just run, and was not resimulated.
pub struct LiveTick<'a> {
    pub body: &'a Gd<SurfCharacterBody3D>,
    pub command: Command,
    pub delta: f64,
    pub crossings: &'a [Crossing],
}

type Listener = dyn Fn(&LiveTick);

/// Follows a body until it is dropped.
pub struct Following {
    _listener: Rc<Listener>,
}

/// Each tick takes a copy, since a follower may change the list. Copying allocates nothing.
#[derive(Clone, Default)]
pub struct Followers(Rc<Vec<Weak<Listener>>>);

impl Followers {
    pub fn add(&mut self, listener: impl Fn(&LiveTick) + 'static) -> Following {
        let listener: Rc<Listener> = Rc::new(listener);
        let list = Rc::make_mut(&mut self.0);
        list.retain(|other| other.strong_count() > 0);
        list.push(Rc::downgrade(&listener));
        Following {
            _listener: listener,
        }
    }

    /// A follower's own signals may free the body.
    pub(super) fn tell(&self, tick: &LiveTick) {
        for listener in self.0.iter().filter_map(Weak::upgrade) {
            if tick.body.is_instance_valid() {
                listener(tick);
            }
        }
    }
}
