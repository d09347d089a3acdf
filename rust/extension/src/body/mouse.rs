//! What the body does with the input events that its listener hears.

use godot::classes::input::MouseMode;
use godot::classes::{
    DisplayServer, Input, InputEvent, InputEventKey, InputEventMouseButton, InputEventMouseMotion,
};
use godot::global::{Key, MouseButton};
use godot::prelude::*;

use super::SurfCharacterBody3D;
use crate::player::Heard;

impl SurfCharacterBody3D {
    /// Mouse events emulated from touches belong to the touch controls.
    pub(super) fn hear(parent: Gd<Node>, event: Gd<InputEvent>, when: Heard) {
        let Ok(mut body) = parent.try_cast::<Self>() else {
            return;
        };
        let mut body = body.bind_mut();
        if body.is_player() && event.get_device() != InputEvent::DEVICE_ID_EMULATION {
            match when {
                Heard::BeforeGui => body.look_or_release(event),
                Heard::AfterGui => body.capture(&event),
            }
        }
    }

    /// Motion is read before the GUI, or a crosshair under the captured pointer would swallow it.
    fn look_or_release(&mut self, event: Gd<InputEvent>) {
        let is_running = self.base().can_process();
        if is_running && event.is_pressed() {
            self.notice_press(&event);
        }
        match event.try_cast::<InputEventMouseMotion>() {
            _ if !is_captured() => {}
            Ok(motion) if is_running => {
                self.look_by_counts(motion.get_screen_relative() / pixels_per_count());
            }
            Err(event) if is_escape(&event) && self.capture_mouse => {
                Input::singleton().set_mouse_mode(MouseMode::VISIBLE);
            }
            _ => {}
        }
    }

    /// Clicks are read after the GUI, so that its buttons work.
    fn capture(&self, event: &Gd<InputEvent>) {
        if self.base().can_process() && self.capture_mouse && is_click(event) && !is_captured() {
            Input::singleton().set_mouse_mode(MouseMode::CAPTURED);
            // Or the click that enters the game would also fire its gun.
            if let Some(mut viewport) = self.base().get_viewport() {
                viewport.set_input_as_handled();
            }
        }
    }
}

/// On these, Godot multiplies the mouse's motion by the display's scale.
fn pixels_per_count() -> f32 {
    let display = DisplayServer::singleton();
    match display.get_name().to_string().as_str() {
        "macOS" => display.screen_get_max_scale(),
        "web" | "Wayland" => display.screen_get_scale(),
        _ => 1.0,
    }
}

fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
}

fn is_escape(event: &Gd<InputEvent>) -> bool {
    let key = event.clone().try_cast::<InputEventKey>();
    key.is_ok_and(|key| key.is_pressed() && key.get_keycode() == Key::ESCAPE)
}

fn is_click(event: &Gd<InputEvent>) -> bool {
    let button = event.clone().try_cast::<InputEventMouseButton>();
    button.is_ok_and(|button| button.is_pressed() && button.get_button_index() == MouseButton::LEFT)
}
