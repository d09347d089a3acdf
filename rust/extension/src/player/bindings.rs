//! The default bindings, which fill in only for actions that the Input Map lacks.

use godot::classes::{
    InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
    InputEventMouseButton, InputMap,
};
use godot::global::{JoyAxis, JoyButton, Key, MouseButton};
use godot::prelude::*;

use crate::simulation::{Simulation, Slot};

const ALL_DEVICES: i32 = -1;
const STICK_DEADZONE: f32 = 0.2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Crouch,
    Use,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    Respawn,
    SaveCheckpoint,
    LoadCheckpoint,
    Freeze,
}

impl Action {
    pub const MOVEMENT: [Self; 11] = [
        Self::Forward,
        Self::Back,
        Self::Left,
        Self::Right,
        Self::Jump,
        Self::Crouch,
        Self::Use,
        Self::TurnLeft,
        Self::TurnRight,
        Self::LookUp,
        Self::LookDown,
    ];
    pub const PRACTICE: [Self; 4] = [
        Self::Respawn,
        Self::SaveCheckpoint,
        Self::LoadCheckpoint,
        Self::Freeze,
    ];

    /// Adds the action under `name` unless it exists, even with no events. An empty name is off.
    pub fn bind_if_missing(self, name: &StringName) {
        if is_missing(name) {
            add_action(name, self.default_events());
        }
    }

    /// No Ctrl: held with W, it closes a browser tab.
    fn default_events(self) -> Vec<Gd<InputEvent>> {
        match self {
            Self::Forward => vec![key(Key::W), key(Key::UP), stick(JoyAxis::LEFT_Y, -1.0)],
            Self::Back => vec![key(Key::S), key(Key::DOWN), stick(JoyAxis::LEFT_Y, 1.0)],
            Self::Left => vec![key(Key::A), stick(JoyAxis::LEFT_X, -1.0)],
            Self::Right => vec![key(Key::D), stick(JoyAxis::LEFT_X, 1.0)],
            Self::Jump => vec![
                key(Key::SPACE),
                mouse(MouseButton::WHEEL_DOWN),
                mouse(MouseButton::WHEEL_UP),
                button(JoyButton::A),
                // The thumb cannot hold A while it steers.
                stick(JoyAxis::TRIGGER_LEFT, 1.0),
            ],
            Self::Crouch => vec![
                key(Key::SHIFT),
                key(Key::C),
                button(JoyButton::B),
                button(JoyButton::LEFT_SHOULDER),
            ],
            // E already turns.
            Self::Use => vec![
                mouse(MouseButton::LEFT),
                key(Key::ENTER),
                button(JoyButton::DPAD_RIGHT),
            ],
            Self::TurnLeft => vec![key(Key::Q), key(Key::LEFT), stick(JoyAxis::RIGHT_X, -1.0)],
            Self::TurnRight => vec![key(Key::E), key(Key::RIGHT), stick(JoyAxis::RIGHT_X, 1.0)],
            Self::LookUp => vec![key(Key::PAGEUP), stick(JoyAxis::RIGHT_Y, -1.0)],
            Self::LookDown => vec![key(Key::PAGEDOWN), stick(JoyAxis::RIGHT_Y, 1.0)],
            Self::Respawn => vec![key(Key::R), button(JoyButton::BACK)],
            Self::SaveCheckpoint => vec![key(Key::Z), button(JoyButton::X)],
            Self::LoadCheckpoint => vec![key(Key::X), button(JoyButton::Y)],
            Self::Freeze => vec![
                key(Key::F),
                mouse(MouseButton::RIGHT),
                button(JoyButton::RIGHT_SHOULDER),
            ],
        }
    }
}

pub fn bind_abilities(simulation: &Simulation) {
    for (_, slot) in &simulation.roster().buttons {
        bind_ability(slot);
    }
}

/// Adds an ability's missing action with the events that its script gives.
pub fn bind_ability(slot: &Slot) {
    const DEFAULTS: &str = "_get_default_events";
    let (action, mut node) = (slot.action.borrow().clone(), slot.node.clone());
    if !(slot.is_attached.get() && is_missing(&action) && node.has_method(DEFAULTS)) {
        return;
    }
    let events = node.call(DEFAULTS, &[]).try_to::<AnyArray>().ok();
    let events = events.iter().flat_map(AnyArray::iter_shared);
    add_action(&action, events.filter_map(|event| event.try_to().ok()));
}

fn is_missing(name: &StringName) -> bool {
    !name.is_empty() && !InputMap::singleton().has_action(name)
}

fn add_action(name: &StringName, events: impl IntoIterator<Item = Gd<InputEvent>>) {
    let mut map = InputMap::singleton();
    map.add_action_ex(name).deadzone(STICK_DEADZONE).done();
    for mut event in events {
        event.set_device(ALL_DEVICES);
        map.action_add_event(name, &event);
    }
}

/// By position, so that WASD is ZQSD on a French keyboard.
fn key(key: Key) -> Gd<InputEvent> {
    let mut event = InputEventKey::new_gd();
    event.set_physical_keycode(key);
    event.upcast()
}

fn mouse(button: MouseButton) -> Gd<InputEvent> {
    let mut event = InputEventMouseButton::new_gd();
    event.set_button_index(button);
    event.upcast()
}

fn button(button: JoyButton) -> Gd<InputEvent> {
    let mut event = InputEventJoypadButton::new_gd();
    event.set_button_index(button);
    event.upcast()
}

fn stick(axis: JoyAxis, direction: f32) -> Gd<InputEvent> {
    let mut event = InputEventJoypadMotion::new_gd();
    event.set_axis(axis);
    event.set_axis_value(direction);
    event.upcast()
}
