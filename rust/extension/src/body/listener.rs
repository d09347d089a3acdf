//! Input events have no notification, so a script's `_input` would replace the body's own. This
//! internal child receives them in its place.

use godot::classes::input::MouseMode;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{
    Input, InputEvent, InputEventKey, InputEventMouseButton, InputEventMouseMotion,
};
use godot::global::{Key, MouseButton};
use godot::prelude::*;

use super::SurfCharacterBody3D;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct SurfInputListener {
    base: Base<Node>,
}

#[godot_api]
impl INode for SurfInputListener {
    /// Motion is read before the GUI, or a crosshair under the captured pointer would swallow it.
    fn input(&mut self, event: Gd<InputEvent>) {
        let Some(mut body) = self.body_for(&event) else {
            return;
        };
        if event.is_pressed() && body.can_process() {
            body.bind_mut().notice_press(&event);
        }
        if !is_captured() {
            return;
        }
        match event.try_cast::<InputEventMouseMotion>() {
            Ok(motion) if body.can_process() => {
                body.bind_mut().look_by_counts(motion.get_screen_relative())
            }
            Err(event) if is_escape(&event) && body.bind().captures_mouse() => {
                Input::singleton().set_mouse_mode(MouseMode::VISIBLE);
            }
            _ => {}
        }
    }

    /// Clicks are read after the GUI, so that its buttons work.
    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        let wanted = (self.body_for(&event))
            .is_some_and(|body| body.can_process() && body.bind().captures_mouse());
        if wanted && is_click(&event) && !is_captured() {
            Input::singleton().set_mouse_mode(MouseMode::CAPTURED);
            // Or the click that enters the game would also fire its gun.
            if let Some(mut viewport) = self.base().get_viewport() {
                viewport.set_input_as_handled();
            }
        }
    }
}

impl SurfInputListener {
    pub fn add_to(body: &mut Node) -> Gd<Self> {
        let mut listener = Self::new_alloc();
        // Escape must free the mouse of a paused game too.
        listener.set_process_mode(ProcessMode::ALWAYS);
        body.add_child_ex(&listener)
            .internal(InternalMode::BACK)
            .done();
        listener
    }

    /// Mouse events emulated from touches belong to the touch controls.
    fn body_for(&self, event: &Gd<InputEvent>) -> Option<Gd<SurfCharacterBody3D>> {
        let body = self
            .base()
            .get_parent()?
            .try_cast::<SurfCharacterBody3D>()
            .ok()?;
        let wanted =
            body.bind().is_player() && event.get_device() != InputEvent::DEVICE_ID_EMULATION;
        wanted.then_some(body)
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
