//! Reads the player's actions, as commands for ticks and as turns for frames.

use godot::classes::{Engine, Input, InputMap};
use godot::prelude::*;

use super::bindings::Action;

/// The actions of one body, as they are at this moment.
pub struct Actions<F> {
    pub(super) input: Gd<Input>,
    pub(super) map: Gd<InputMap>,
    name_of: F,
    pub(super) typing: bool,
}

impl<'a, F: Fn(Action) -> &'a StringName> Actions<F> {
    pub fn new(typing: bool, name_of: F) -> Self {
        Self {
            input: Input::singleton(),
            map: InputMap::singleton(),
            name_of,
            typing,
        }
    }

    /// Binds at the last moment, since a game may rename actions or reload the Input Map.
    pub(super) fn usable(&self, action: Action) -> Option<&'a StringName> {
        let name = (self.name_of)(action);
        if !self.map.has_action(name) {
            action.bind_if_missing(name);
            return Some(name).filter(|name| !self.typing && !name.is_empty());
        }
        (!self.typing).then_some(name)
    }

    fn is_held(&self, action: Action) -> bool {
        self.usable(action)
            .is_some_and(|name| self.input.is_action_pressed(name))
    }

    /// Pressed since the last tick, even if already released, as a wheel click always is.
    pub fn was_pressed(&self, action: Action) -> bool {
        self.usable(action)
            .is_some_and(|name| self.input.is_action_just_pressed(name))
    }

    /// Held now, or tapped since the last tick.
    pub fn is_down(&self, action: Action) -> bool {
        self.is_held(action) || self.was_pressed(action)
    }

    /// Left, right, up and down as one stick, with a round dead zone.
    fn stick(&self, actions: [Action; 4]) -> Vector2 {
        match actions.map(|action| self.usable(action)) {
            [Some(left), Some(right), Some(up), Some(down)] => {
                self.input.get_vector(left, right, up, down)
            }
            names => {
                let [left, right, up, down] =
                    names.map(|name| name.map_or(0.0, |name| self.input.get_action_strength(name)));
                Vector2::new(right - left, down - up).limit_length(Some(1.0))
            }
        }
    }

    pub fn movement(&self) -> Vector2 {
        self.stick([Action::Left, Action::Right, Action::Forward, Action::Back])
    }

    /// Right and down, from -1 to 1. Squared, so that a stick can both aim finely and spin.
    pub fn turn(&self) -> Vector2 {
        let turn = self.stick([
            Action::TurnLeft,
            Action::TurnRight,
            Action::LookUp,
            Action::LookDown,
        ]);
        turn * turn.length()
    }
}

/// Turns presses of a button into the held state that a tick expects, losing none.
#[derive(Default)]
pub struct PressLatch {
    waiting: bool,
    was_down: bool,
}

impl PressLatch {
    /// Where each press `needs_release`, one that follows another by one tick waits for a tick.
    pub fn next(&mut self, pressed: bool, held: bool, needs_release: bool) -> bool {
        let pressed = pressed || self.waiting;
        self.waiting = pressed && self.was_down && needs_release && !held;
        self.was_down = (pressed || held) && !self.waiting;
        self.was_down
    }
}

/// Shares a tick's time among the frames drawn during it. A held turn key then answers on every
/// frame, and still turns each tick by the same angle at any frame rate.
#[derive(Default)]
pub struct TurnClock {
    spent: f64,
}

impl TurnClock {
    /// The share of a tick that has passed since the last call.
    pub fn frame(&mut self) -> f64 {
        let fraction = Engine::singleton().get_physics_interpolation_fraction();
        let share = (fraction - self.spent).max(0.0);
        self.spent += share;
        share
    }

    /// The share that the frames left over.
    pub fn tick(&mut self) -> f64 {
        1.0 - std::mem::take(&mut self.spent)
    }
}
