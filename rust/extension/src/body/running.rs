//! The simulations of the bodies that are in a running game.
//!
//! With gdext's thread support, ending a borrow of a node is a system call, which costs an eighth of
//! a tick. So `step` finds the simulation here. Other threads find nothing, and borrow the node.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use godot::prelude::*;

use crate::simulation::Simulation;

thread_local! {
    // A destructor would run after the engine has gone.
    static RUNNING: ManuallyDrop<RefCell<HashMap<InstanceId, Rc<Simulation>>>> = ManuallyDrop::default();
}

pub(super) fn add(simulation: Rc<Simulation>) {
    RUNNING.with(|all| {
        all.borrow_mut()
            .insert(simulation.node.instance_id(), simulation)
    });
}

pub(super) fn remove(body: InstanceId) {
    RUNNING.with(|all| all.borrow_mut().remove(&body));
}

pub(super) fn find(body: InstanceId) -> Option<Rc<Simulation>> {
    RUNNING.with(|all| all.borrow().get(&body).cloned())
}

pub(super) fn all() -> Vec<Rc<Simulation>> {
    RUNNING.with(|all| all.borrow().values().cloned().collect())
}
