//! The practice tools' methods and actions.

use godot::prelude::*;

use super::SurfCharacterBody3D;
use crate::player::Action;

#[godot_api(secondary)]
impl SurfCharacterBody3D {
    /// Puts the body at [member spawn_transform], at rest and free of any volume's effects, and
    /// resets its abilities' variables. It cancels a [SurfRunTimer]'s run.
    #[func(gd_self)]
    fn respawn(this: Gd<Self>) {
        if Self::simulation_of(&this).respawn() {
            this.bind().aim_command();
            Self::arrive(&this, &["respawned", "teleported"]);
        }
    }

    /// Remembers the position, view and velocity, with the crouch and the effects of volumes.
    #[func(gd_self)]
    fn save_checkpoint(this: Gd<Self>) {
        let practice = this.bind().practice.clone();
        practice.save_checkpoint(&Self::simulation_of(&this));
    }

    /// Returns to the last [method save_checkpoint], which makes a [SurfRunTimer]'s run practice.
    /// Returns false, and does nothing, if there is none.
    #[func(gd_self)]
    fn load_checkpoint(this: Gd<Self>) -> bool {
        let practice = this.bind().practice.clone();
        let is_loaded = practice.load_checkpoint(&Self::simulation_of(&this));
        if is_loaded {
            this.bind().aim_command();
            Self::arrive(&this, &["practice_used", "teleported"]);
        }
        is_loaded
    }
}

impl SurfCharacterBody3D {
    /// Does at most one thing a tick, so that no handler's changes are worked on.
    pub(super) fn use_practice_tools(&mut self) {
        if !self.practice_tools {
            return self.practice.frozen.set(false);
        }
        let actions = self.actions();
        let freeze = actions.is_down(Action::Freeze);
        let pressed = [
            Action::Respawn,
            Action::SaveCheckpoint,
            Action::LoadCheckpoint,
        ]
        .into_iter()
        .find(|&action| actions.was_pressed(action));
        drop(actions);
        let (this, simulation) = (self.to_gd(), self.simulation().clone());
        let (practice, launch_speed) = (self.practice.clone(), self.launch_speed);
        let _reentry = self.base_mut();
        match pressed {
            Some(Action::Respawn) => Self::respawn(this),
            Some(Action::SaveCheckpoint) => Self::save_checkpoint(this),
            Some(_) => drop(Self::load_checkpoint(this)),
            None if practice.hold_still(freeze, launch_speed, &simulation) => {
                simulation.emit("practice_used", &[]);
            }
            None => {}
        }
    }
}
