//! Whether a text box is taking the keys. Polling actions cannot tell.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{Control, LineEdit, TextEdit, Viewport};
use godot::prelude::*;

use crate::support::link::Link;
use crate::support::subscription::Subscription;

/// Each viewport has a focus of its own, so this follows all of them.
#[derive(Default)]
struct Focus {
    viewports: RefCell<Vec<(InstanceId, Subscription)>>,
    /// Text boxes that have taken a focus, and may still have it.
    boxes: RefCell<Vec<Link<Control>>>,
}

pub struct Typing {
    focus: Rc<Focus>,
    _additions: Subscription,
}

impl Typing {
    pub fn watch(tree: Gd<SceneTree>) -> Self {
        let focus = Rc::<Focus>::default();
        if let Some(root) = tree.get_root() {
            let found = root
                .find_children_ex("*")
                .type_("Viewport")
                .owned(false)
                .done();
            let viewports = found.iter_shared().filter_map(|node| node.try_cast().ok());
            (viewports.chain([root.upcast()])).for_each(|viewport| focus.follow(viewport));
        }
        let later = focus.clone();
        let _additions = Subscription::new(tree, "node_added", move |added| later.follow(added));
        Self { focus, _additions }
    }

    /// Keys go to `body`'s own window, or to whichever other has the focus.
    pub fn is_under_way(&self, body: &Node) -> bool {
        let mut boxes = self.focus.boxes.borrow_mut();
        boxes.retain(|text| text.get().is_some_and(|text| text.has_focus()));
        boxes.iter().filter_map(Link::get).any(|text| {
            let window = text.get_window();
            let has_keys = window == body.get_window()
                || window.is_some_and(|window| window.is_visible() && window.has_focus());
            has_keys && takes_text(text) == Some(true)
        })
    }
}

impl Focus {
    fn follow(self: &Rc<Self>, viewport: Gd<Viewport>) {
        if let Some(owner) = viewport.gui_get_focus_owner() {
            self.note(owner);
        }
        let (focus, id) = (Rc::downgrade(self), viewport.instance_id());
        let note = move |owner| {
            focus
                .upgrade()
                .iter()
                .for_each(|focus| focus.note(Gd::clone(&owner)))
        };
        let mut viewports = self.viewports.borrow_mut();
        viewports.retain(|(known, changes)| *known != id && changes.is_live());
        viewports.push((id, Subscription::new(viewport, "gui_focus_changed", note)));
    }

    fn note(&self, owner: Gd<Control>) {
        let mut boxes = self.boxes.borrow_mut();
        let is_new = boxes.iter().all(|text| text.get().as_ref() != Some(&owner));
        if is_new && takes_text(owner.clone()).is_some() {
            boxes.push(Link::to(Some(&owner)));
        }
    }
}

/// `None` for a control that is no text box.
fn takes_text(control: Gd<Control>) -> Option<bool> {
    match control.try_cast::<LineEdit>() {
        Ok(line) => Some(line.is_editing()),
        Err(other) => Some(other.try_cast::<TextEdit>().ok()?.is_editable()),
    }
}
