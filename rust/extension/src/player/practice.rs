//! The checkpoint, and freezing.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use surf_movement::view_direction;

use crate::simulation::{Refusal, Simulation};

#[derive(Default)]
pub struct Practice {
    checkpoint: RefCell<Option<Vec<u8>>>,
    pub frozen: Cell<bool>,
}

impl Practice {
    pub fn save_checkpoint(&self, simulation: &Simulation) {
        let state = simulation.save_untimed();
        if !state.is_empty() {
            self.checkpoint.replace(Some(state));
        }
    }

    /// The count of ticks goes on. Returns whether there was one that could be loaded.
    pub fn load_checkpoint(&self, simulation: &Simulation) -> bool {
        let Some(checkpoint) = self.checkpoint.borrow().clone() else {
            return false;
        };
        let tick = simulation.state().tick;
        match simulation.restore("load_checkpoint", &checkpoint) {
            Ok(()) => {
                simulation.edit("load_checkpoint", |it| it.state_mut().tick = tick);
                simulation.cut();
                return true;
            }
            Err(Refusal::Bytes(why)) => godot_error!("SurfCharacterBody3D.load_checkpoint: {why}."),
            Err(Refusal::MidTick) => {}
        }
        false
    }

    /// Returns whether a freeze began or ended.
    pub fn hold_still(&self, frozen: bool, launch_speed: f32, simulation: &Simulation) -> bool {
        let was_frozen = self.frozen.replace(frozen);
        if frozen || was_frozen {
            let speed = if frozen { 0.0 } else { launch_speed };
            let (yaw, pitch) = simulation.view();
            let velocity = view_direction(yaw, pitch) * speed;
            simulation.edit("freeze", |it| it.state_mut().set_velocity(velocity));
        }
        frozen != was_frozen
    }
}
