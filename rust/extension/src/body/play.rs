//! The automatic tick, and the player's part in it.

use godot::classes::InputEvent;
use godot::prelude::*;
use surf_movement::Input;

use super::SurfCharacterBody3D;
use crate::data::SurfCommand;
use crate::player::{
    Action, Actions, Driver, SurfInputListener, TurnClock, Typing, bind_abilities,
};
use crate::support::link::Link;
use crate::support::shared::Peek;

/// The longest step that the simulation takes, in seconds.
const LONGEST_STEP: f64 = 1.0;

#[derive(Default)]
pub(super) struct Player {
    listener: Link<SurfInputListener>,
    pub typing: Option<Typing>,
    driver: Driver,
    command: Peek<Input>,
    /// A game has called `read_input`, so the player looks and moves through a manual body.
    is_read: bool,
    is_driven: Option<bool>,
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

#[godot_api(secondary)]
impl SurfCharacterBody3D {
    /// Returns the player's input as a new command, for netcode that steps a body under [constant CONTROL_MANUAL]. Call it once for each tick. From the first call, that body has a player's bindings, mouse look and camera.
    #[func]
    fn read_input(&mut self) -> Gd<SurfCommand> {
        if !self.is_in_game() {
            godot_error!("SurfCharacterBody3D.read_input: the body is outside a running game.");
            return SurfCommand::new_gd();
        }
        if !std::mem::replace(&mut self.player.is_read, true) {
            self.apply_control_mode();
            self.watch_typing();
        }
        SurfCommand::from_input(self.read_player())
    }
}

impl SurfCharacterBody3D {
    pub fn is_player(&self) -> bool {
        let is_read = self.player.is_read && self.control_mode == Self::CONTROL_MANUAL;
        (self.control_mode == Self::CONTROL_PLAYER || is_read) && !self.is_driven()
    }

    /// While netcode drives the body, it has no ticks, input or screen of its own. `None` is offline.
    /// Returns whether that is a change.
    pub fn set_driven(&mut self, is_driven: Option<bool>) -> bool {
        let has_changed = std::mem::replace(&mut self.player.is_driven, is_driven) != is_driven;
        if has_changed {
            self.apply_control_mode();
        }
        has_changed
    }

    fn is_driven(&self) -> bool {
        self.player.is_driven == Some(true)
    }

    pub fn take_screen(&mut self) {
        if self.is_player() {
            self.refresh_camera(true);
            self.eyes
                .camera()
                .iter_mut()
                .for_each(|it| it.make_current());
        }
    }

    pub(super) fn apply_control_mode(&mut self) {
        if !self.is_in_game() {
            return;
        }
        let automatic = self.steps_itself();
        self.base_mut().set_physics_process_internal(automatic);
        if !self.is_player() && self.has_never_ticked() {
            self.eyes.give_back_screen();
        }
        self.practice.frozen.set(false);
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
            Action::Use => &self.action_use,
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
        let typing = self.player.typing.as_ref();
        let typing = typing.is_some_and(|typing| typing.is_under_way(&self.base()));
        Actions::new(typing, |action| self.action_name(action))
    }

    fn watch_typing(&mut self) {
        if self.player.typing.is_none() {
            self.player.typing = self.base().get_tree_or_null().map(Typing::watch);
        }
    }

    /// An automatic tick sees every press, but a game's own ticks may be further apart.
    pub(super) fn notice_press(&mut self, event: &Gd<InputEvent>) {
        if self.control_mode == Self::CONTROL_MANUAL {
            let roster = self.simulation().abilities.roster();
            let names = roster.buttons.iter().map(|(action, _)| action);
            let names = names.chain([&self.action_jump, &self.action_crouch, &self.action_use]);
            self.player.driver.notice(event, names);
        }
    }

    pub(super) fn request_helpers(&mut self) {
        if self.is_in_game() {
            self.player.helpers_are_stale = true;
            self.base_mut().set_process_internal(true);
        }
    }

    pub(super) fn refresh_helpers(&mut self) {
        if self.is_player() && self.player.listener.get().is_none() {
            let listener = SurfInputListener::add_to(&mut self.base_mut(), Self::hear);
            self.player.listener = Link::to(Some(&listener));
        }
        self.eyes.show_model(self.model.get(), self.simulation());
        self.refresh_camera(self.is_player());
        self.player.helpers_are_stale = false;
        // A bot with no camera or model costs nothing on a rendered frame.
        let draws = self.is_player() || self.eyes.has_work();
        self.base_mut().set_process_internal(draws);
    }

    pub(super) fn draw_frame(&mut self) {
        if self.player.helpers_are_stale {
            self.refresh_helpers();
        }
        if self.is_player() {
            self.watch_typing();
            let seconds = match self.control_mode {
                Self::CONTROL_MANUAL => self.base().get_process_delta_time(),
                _ => self.player.turn_clock.frame() * self.base().get_physics_process_delta_time(),
            };
            self.turn_for(seconds);
        }
        self.draw();
    }

    fn turn_for(&mut self, seconds: f64) {
        let turn = self.actions().turn();
        if turn != Vector2::ZERO {
            self.look_by(turn * self.turn_speed * seconds as f32);
        }
    }

    pub fn aim_command(&self) {
        let view = self.simulation().view();
        if let Some(command) = &self.command {
            (command.bind()).edit(|input| (input.command.yaw, input.command.pitch) = view);
        }
    }

    fn read_player(&mut self) -> Input {
        if self.simulation().abilities.are_present() {
            self.unborrowed(bind_abilities);
        }
        let mut driver = std::mem::take(&mut self.player.driver);
        let input = driver.read(&self.actions(), self.simulation());
        self.player.driver = driver;
        input
    }

    /// Lends the body back to Godot while it emits, and checks after each signal that it is still
    /// wanted.
    pub(super) fn tick_automatically(&mut self) {
        let delta = self
            .base()
            .get_physics_process_delta_time()
            .min(LONGEST_STEP);
        if delta <= 0.0 || self.simulation().skips_tick.take() {
            return;
        }
        if self.has_never_ticked() {
            // A spawner usually places a body just after adding it.
            self.turn_rotation_into_view();
        }
        if self.is_player() {
            self.watch_typing();
            let share = self.player.turn_clock.tick();
            self.turn_for(share * self.base().get_physics_process_delta_time());
            self.use_practice_tools();
            if !self.steps_itself() || self.practice.frozen.get() {
                return;
            }
            let input = self.read_player();
            if let Some(command) = &self.command {
                self.player.command.edit(command, |old| *old = input);
            }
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
        self.control_mode != Self::CONTROL_MANUAL
            && !self.is_driven()
            && self.base().is_inside_tree()
    }

    fn offer_command(&mut self) {
        let signal = &self.player.names.before_step;
        if self.get_resimulating() || !self.base().has_connections(signal) {
            return;
        }
        let (before, signal) = (self.simulation().view(), signal.clone());
        let command = self.command.clone();
        self.base_mut().emit_signal(&signal, vslice![command]);
        // The handler turned the view or respawned, which the tick must not undo.
        if self.simulation().view() != before {
            self.aim_command();
        }
    }
}
