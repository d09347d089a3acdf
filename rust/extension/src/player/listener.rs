//! Input events have no notification, so a script's `_input` would replace the body's own. This
//! internal child receives them in its place.

use godot::classes::InputEvent;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

pub enum Heard {
    BeforeGui,
    AfterGui,
}

/// Takes the listener's parent.
type Handler = fn(Gd<Node>, Gd<InputEvent>, Heard);

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct SurfInputListener {
    handler: Option<Handler>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurfInputListener {
    fn input(&mut self, event: Gd<InputEvent>) {
        self.pass_on(event, Heard::BeforeGui);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        self.pass_on(event, Heard::AfterGui);
    }
}

impl SurfInputListener {
    pub fn add_to(body: &mut Node, handler: Handler) -> Gd<Self> {
        let mut listener = Self::new_alloc();
        listener.bind_mut().handler = Some(handler);
        // Escape must free the mouse of a paused game too.
        listener.set_process_mode(ProcessMode::ALWAYS);
        body.add_child_ex(&listener)
            .internal(InternalMode::BACK)
            .done();
        listener
    }

    fn pass_on(&self, event: Gd<InputEvent>, when: Heard) {
        if let Some((handler, parent)) = self.handler.zip(self.base().get_parent()) {
            handler(parent, event, when);
        }
    }
}
