//! The spawn, the checkpoint, and freezing.

use godot::prelude::*;
use surf_movement::volumes::Memory;
use surf_movement::{State, view_direction};

use super::SurfCharacterBody3D;
use crate::player::{Action, View};
use crate::support::convert::{ToGlam, ToGodotVector};

#[derive(Default)]
pub(super) struct Practice {
    /// The feet and the view.
    pub spawn: Option<View>,
    checkpoint: Option<PackedByteArray>,
    pub frozen: bool,
}

impl Practice {
    pub fn note_first_tick(&mut self, before: &State) {
        self.spawn.get_or_insert(View {
            position: before.position.to_godot(),
            yaw: before.yaw,
            pitch: before.pitch,
        });
    }
}

#[godot_api(secondary)]
impl SurfCharacterBody3D {
    /// Puts the body at [member spawn_transform], at rest and free of any volume's effects. It
    /// cancels a [SurfRunTimer]'s run.
    #[func(gd_self)]
    fn respawn(mut this: Gd<Self>) {
        let mut body = this.bind_mut();
        let spawn = body.spawn();
        body.edit(|body| {
            let tick = body.simulation.state.tick;
            body.simulation.state = State::at(spawn.position.to_glam());
            body.simulation.state.tick = tick;
        });
        if let Some(contacts) = body.simulation.contacts() {
            contacts.restore(Memory::default());
        }
        body.after_jump_cut();
        body.set_view(spawn.yaw, spawn.pitch);
        drop(body);
        Self::arrive(&mut this, "respawned");
    }

    /// Remembers the position, view and velocity, with the crouch and the effects of volumes.
    #[func]
    fn save_checkpoint(&mut self) {
        self.practice.checkpoint = Some(self.save_state());
    }

    /// Returns to the last [method save_checkpoint], which makes a [SurfRunTimer]'s run practice.
    /// Returns false, and does nothing, if there is none.
    #[func(gd_self)]
    fn load_checkpoint(mut this: Gd<Self>) -> bool {
        let mut body = this.bind_mut();
        let Some(checkpoint) = body.practice.checkpoint.clone() else {
            return false;
        };
        let tick = body.simulation.state.tick;
        body.load_state(checkpoint);
        body.simulation.state.tick = tick;
        drop(body);
        Self::arrive(&mut this, "practice_used");
        true
    }
}

impl SurfCharacterBody3D {
    pub(super) fn spawn(&self) -> View {
        self.practice.spawn.unwrap_or_else(|| View {
            position: self.feet(),
            ..self.latest_view()
        })
    }

    fn arrive(this: &mut Gd<Self>, reason: &str) {
        this.bind_mut().aim_command();
        this.reset_physics_interpolation();
        for signal in [reason, "teleported"] {
            if this.is_instance_valid() && !this.bind().resimulating {
                this.emit_signal(signal, &[]);
            }
        }
    }

    /// Does at most one thing a tick, so that no handler's changes are worked on.
    pub(super) fn use_practice_tools(this: &mut Gd<Self>) {
        let mut body = this.bind_mut();
        if !body.practice_tools {
            body.practice.frozen = false;
            return;
        }
        let actions = body.actions();
        let freeze = actions.is_down(Action::Freeze);
        let pressed = [
            Action::Respawn,
            Action::SaveCheckpoint,
            Action::LoadCheckpoint,
        ]
        .into_iter()
        .find(|&action| actions.was_pressed(action));
        drop(actions);
        let changed = pressed.is_none() && body.hold_still(freeze);
        drop(body);
        match pressed {
            Some(Action::Respawn) => Self::respawn(this.clone()),
            Some(Action::SaveCheckpoint) => this.bind_mut().save_checkpoint(),
            Some(_) => drop(Self::load_checkpoint(this.clone())),
            None if changed => this.signals().practice_used().emit(),
            None => {}
        }
    }

    /// Returns whether a freeze began or ended.
    fn hold_still(&mut self, frozen: bool) -> bool {
        let was_frozen = std::mem::replace(&mut self.practice.frozen, frozen);
        if frozen || was_frozen {
            let speed = if frozen { 0.0 } else { self.launch_speed };
            let velocity = view_direction(self.get_view_yaw(), self.get_view_pitch()) * speed;
            self.edit(|body| body.simulation.state.set_velocity(velocity));
        }
        frozen != was_frozen
    }
}
