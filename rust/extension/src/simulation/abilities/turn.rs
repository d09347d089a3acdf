//! The hook that is running now, and the tick that it edits.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Area3D, CollisionObject3D};
use godot::prelude::*;
use surf_movement::{Character, Motion, Tuning};

use super::roster::Roster;
use super::slot::Slot;
use crate::volumes;

#[derive(Default)]
pub struct Turn {
    /// The tick in progress, or the last one.
    pub motion: RefCell<Motion>,
    pub tuning: Cell<Tuning>,
    pub roster: RefCell<Rc<Roster>>,
    /// The place in the roster of the ability whose hook is running.
    pub(super) running: Cell<Option<usize>>,
    /// The body's own actions for jump and crouch.
    pub jump_and_crouch: RefCell<[StringName; 2]>,
    /// The eyes' height above the feet.
    pub eye_height: Cell<f32>,
    /// The volumes that the body was in when the tick began.
    volumes: RefCell<Vec<InstanceId>>,
    /// To be called once the tick is over.
    pub announcements: RefCell<Vec<Callable>>,
}

impl Turn {
    pub fn is_in_hook(&self) -> bool {
        self.running.get().is_some()
    }

    pub fn note_volumes(&self, character: &Character, body: &CollisionObject3D) {
        let mut ids = self.volumes.borrow_mut();
        ids.clear();
        if character.is_in_a_volume() {
            volumes::each_holding(character, body, |area| ids.push(area.instance_id()));
        }
    }

    pub fn volumes(&self) -> Array<Gd<Area3D>> {
        let ids = self.volumes.borrow();
        (ids.iter()
            .filter_map(|id| Gd::try_from_instance_id(*id).ok()))
        .collect()
    }

    fn slot(&self) -> Option<Rc<Slot>> {
        let roster = self.roster.borrow();
        Some(roster.members.get(self.running.get()?)?.slot.clone())
    }

    /// Logs an error that names the running ability. Returns false if there is none.
    pub fn complain(&self, complaint: &str) -> bool {
        self.slot().map(|slot| slot.complain(complaint)).is_some()
    }

    /// Changes the tick, if a hook is running. `change` returns false to refuse its value.
    pub fn edit(&self, what: &str, change: impl FnOnce(&mut Motion) -> bool) {
        if !self.is_in_hook() {
            return godot_error!("SurfTick: {what} can be changed only inside a hook.");
        }
        let is_taken = change(&mut self.motion.borrow_mut());
        if !is_taken {
            self.complain(&format!(
                "gave {what} NaN, infinity or a value out of range, which was ignored"
            ));
        }
    }

    pub fn apply_impulse(&self, change: Vec3) {
        self.edit("apply_impulse", |motion| motion.apply_impulse(change));
    }
}
