//! The automatic tick, and the player's part in it.

use glam::Vec2;
use godot::prelude::*;
use surf_movement::{Command, State};

use super::SurfCharacterBody3D;
use crate::player::{Action, Actions, JumpLatch, SurfInputListener, TurnClock};
use crate::support::link::Link;

/// The longest step that the simulation takes, in seconds.
const LONGEST_STEP: f64 = 1.0;

#[derive(Default)]
pub(super) struct Player {
    listener: Link<SurfInputListener>,
    jump: JumpLatch,
    names: TickNames,
    turn_clock: TurnClock,
    /// The camera and listener wait for the next frame, when children may be added safely.
    helpers_are_stale: bool,
}

/// Too slow to make on every tick.
struct TickNames {
    before_step: StringName,
    step: StringName,
}

impl Default for TickNames {
    fn default() -> Self {
        Self {
            before_step: "before_step".into(),
            step: "step".into(),
        }
    }
}

impl SurfCharacterBody3D {
    pub fn is_player(&self) -> bool {
        self.control_mode == Self::CONTROL_PLAYER
    }

    pub fn captures_mouse(&self) -> bool {
        self.capture_mouse
    }

    pub(super) fn apply_control_mode(&mut self) {
        if !self.is_in_game() {
            return;
        }
        let automatic = self.control_mode != Self::CONTROL_MANUAL;
        self.base_mut().set_physics_process_internal(automatic);
        if !self.is_player() && self.history.live_ticks == 0 {
            self.give_back_screen();
        }
        self.practice.frozen = false;
        self.bind_missing_actions();
        self.request_helpers();
    }

    /// Ahead of the first tick, so that a menu's `_ready` finds the actions.
    pub(super) fn bind_missing_actions(&self) {
        if self.is_player() && self.is_in_game() {
            let practice = Action::PRACTICE.into_iter().filter(|_| self.practice_tools);
            for action in Action::MOVEMENT.into_iter().chain(practice) {
                action.bind_if_missing(self.action_name(action));
            }
        }
    }

    fn action_name(&self, action: Action) -> &StringName {
        match action {
            Action::Forward => &self.action_forward,
            Action::Back => &self.action_back,
            Action::Left => &self.action_left,
            Action::Right => &self.action_right,
            Action::Jump => &self.action_jump,
            Action::Crouch => &self.action_crouch,
            Action::TurnLeft => &self.action_turn_left,
            Action::TurnRight => &self.action_turn_right,
            Action::LookUp => &self.action_look_up,
            Action::LookDown => &self.action_look_down,
            Action::Respawn => &self.action_respawn,
            Action::SaveCheckpoint => &self.action_save_checkpoint,
            Action::LoadCheckpoint => &self.action_load_checkpoint,
            Action::Freeze => &self.action_freeze,
        }
    }

    pub(super) fn actions<'a>(&'a self) -> Actions<impl Fn(Action) -> &'a StringName> {
        Actions::new(self.base().get_viewport(), |action| {
            self.action_name(action)
        })
    }

    pub(super) fn request_helpers(&mut self) {
        if self.is_in_game() {
            self.player.helpers_are_stale = true;
            self.base_mut().set_process_internal(true);
        }
    }

    pub(super) fn refresh_helpers(&mut self) {
        if self.is_player() && self.player.listener.get().is_none() {
            let listener = SurfInputListener::add_to(&mut self.base_mut());
            self.player.listener = Link::to(Some(&listener));
        }
        self.refresh_camera(self.is_player());
        self.player.helpers_are_stale = false;
        // A bot with no camera costs nothing on a rendered frame.
        let draws = self.is_player() || self.has_camera();
        self.base_mut().set_process_internal(draws);
    }

    pub(super) fn draw_frame(&mut self) {
        if self.player.helpers_are_stale {
            self.refresh_helpers();
        }
        if self.is_player() {
            let share = self.player.turn_clock.frame();
            self.turn_for(share);
        }
        self.place_camera();
    }

    fn turn_for(&mut self, share_of_tick: f64) {
        let turn = self.actions().turn();
        if turn != Vector2::ZERO {
            let seconds = share_of_tick * self.base().get_physics_process_delta_time();
            self.look_by(turn * self.turn_speed * seconds as f32);
        }
    }

    pub(super) fn aim_command(&mut self) {
        let State { yaw, pitch, .. } = self.simulation.state;
        if let Some(command) = &self.command {
            command
                .bind()
                .edit(|command| (command.yaw, command.pitch) = (yaw, pitch));
        }
    }

    fn read_player(&mut self) {
        let actions = self.actions();
        let (movement, crouch) = (actions.movement(), actions.is_down(Action::Crouch));
        let (pressed, held) = (
            actions.was_pressed(Action::Jump),
            actions.is_held(Action::Jump),
        );
        drop(actions);
        let needs_release = !self.tuning().auto_bunnyhop;
        let jump = self.player.jump.next(pressed, held, needs_release);
        let State { yaw, pitch, .. } = self.simulation.state;
        let movement = Vec2::new(movement.x, movement.y);
        if let Some(command) = &self.command {
            command.bind().edit(|command| {
                *command = Command {
                    movement,
                    yaw,
                    pitch,
                    jump,
                    crouch,
                }
            });
        }
    }

    /// Lends the body back to Godot while it emits, and checks after each signal that it is still
    /// wanted.
    pub(super) fn tick_automatically(&mut self) {
        let delta = self
            .base()
            .get_physics_process_delta_time()
            .min(LONGEST_STEP);
        if delta <= 0.0 {
            return;
        }
        if self.history.live_ticks == 0 {
            // A spawner usually places a body just after adding it.
            self.turn_rotation_into_view();
        }
        if self.is_player() {
            let share = self.player.turn_clock.tick();
            self.turn_for(share);
            {
                let mut this = self.to_gd();
                let _reentry = self.base_mut();
                Self::use_practice_tools(&mut this);
            }
            if !self.steps_itself() || self.practice.frozen {
                return;
            }
            self.read_player();
        }
        self.offer_command();
        if self.steps_itself() {
            let (step, command) = (self.player.names.step.clone(), self.command.clone());
            // Calling through Godot locks the body, so a kill zone's `free()` is a script error.
            // Otherwise it would destroy the body under this notification, and crash.
            self.base_mut().call(&step, vslice![command, delta]);
        }
    }

    fn steps_itself(&self) -> bool {
        self.control_mode != Self::CONTROL_MANUAL && self.base().is_inside_tree()
    }

    fn offer_command(&mut self) {
        let Some(command) = self.command.clone().filter(|_| !self.resimulating) else {
            return;
        };
        let view = |body: &Self| (body.get_view_yaw(), body.get_view_pitch());
        let (before, signal) = (view(self), self.player.names.before_step.clone());
        self.base_mut().emit_signal(&signal, vslice![command]);
        // The handler turned the view or respawned, which the tick must not undo.
        if view(self) != before {
            self.aim_command();
        }
    }
}
