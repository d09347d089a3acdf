//! Turns the player's actions into a tick's input, losing no press.

use glam::Vec2;
use godot::classes::{Engine, InputEvent, InputMap};
use godot::prelude::*;
use surf_movement::logic::USE_BUTTON;
use surf_movement::{Command, Input};

use super::bindings::Action;
use super::controls::{Actions, PressLatch};
use crate::simulation::Simulation;

#[derive(Default)]
pub struct Driver {
    jump: PressLatch,
    uses: PressLatch,
    buttons: [PressLatch; u32::BITS as usize],
    /// Actions pressed since the last reading, for a game that reads less often than each tick.
    taps: Vec<StringName>,
    /// The process and physics frames of the last reading, in which a press shows only once.
    last_read: Option<(u64, u64)>,
}

impl Driver {
    pub fn read<'a>(
        &mut self,
        actions: &Actions<impl Fn(Action) -> &'a StringName>,
        simulation: &Simulation,
    ) -> Input {
        let engine = Engine::singleton();
        let now = Some((engine.get_process_frames(), engine.get_physics_frames()));
        let is_new_frame = std::mem::replace(&mut self.last_read, now) != now;
        let input = &actions.input;
        let read = |name: Option<&StringName>| match name.filter(|_| !actions.typing) {
            Some(name) => (
                self.taps.contains(name) || (is_new_frame && input.is_action_just_pressed(name)),
                input.is_action_pressed(name),
            ),
            None => (false, false),
        };

        let mut buttons = 0;
        for (bit, (action, slot)) in simulation.abilities.roster().buttons.iter().enumerate() {
            let is_known = actions.map.has_action(action);
            if !is_known && slot.enabled.get() {
                slot.complain(&format!(
                    "listens to \"{action}\", which the Input Map lacks"
                ));
            }
            let (pressed, held) = read(is_known.then_some(action));
            buttons |= u32::from(self.buttons[bit].next(pressed, held, true)) << bit;
        }
        if simulation.is_among_logic.get() {
            let (pressed, held) = read(actions.usable(Action::Use));
            buttons |= USE_BUTTON * u32::from(self.uses.next(pressed, held, true));
        }
        let (pressed, held) = read(actions.usable(Action::Jump));
        let needs_release = !simulation.tuning().auto_bunnyhop;
        let (movement, (yaw, pitch)) = (actions.movement(), simulation.view());
        let command = Command {
            movement: Vec2::new(movement.x, movement.y),
            yaw,
            pitch,
            jump: self.jump.next(pressed, held, needs_release),
            crouch: read(actions.usable(Action::Crouch)) != (false, false),
        };
        self.taps.clear();
        Input::new(command, buttons)
    }

    /// Remembers any of `names` that the event presses.
    pub fn notice<'a>(
        &mut self,
        event: &Gd<InputEvent>,
        names: impl Iterator<Item = &'a StringName>,
    ) {
        for name in names {
            let is_tap = InputMap::singleton().has_action(name) && event.is_action_pressed(name);
            if is_tap && !self.taps.contains(name) {
                self.taps.push(name.clone());
            }
        }
    }
}
