//! One ability, as its node and its body both see it.

use std::cell::{Cell, RefCell};

use godot::prelude::*;

/// Shared, so that a tick reads it without borrowing the node.
pub struct Slot {
    pub node: Gd<Node>,
    pub enabled: Cell<bool>,
    pub action: RefCell<StringName>,
    /// False once the node has left the body.
    pub is_attached: Cell<bool>,
    /// Its script or its action has changed since the body last looked.
    pub is_stale: Cell<bool>,
    /// Its script, or the first values of its variables, may be new.
    pub(super) is_unread: Cell<bool>,
    complaints: RefCell<Vec<String>>,
}

impl Slot {
    pub fn new(node: Gd<Node>, enabled: bool, action: StringName) -> Self {
        Self {
            node,
            enabled: enabled.into(),
            action: action.into(),
            is_attached: true.into(),
            is_stale: true.into(),
            is_unread: true.into(),
            complaints: RefCell::default(),
        }
    }

    pub fn read_again(&self) {
        self.is_stale.set(true);
        self.is_unread.set(true);
    }

    pub fn runs(&self) -> bool {
        self.is_attached.get() && self.enabled.get()
    }

    /// Logs each complaint once, since a hook repeats its mistakes on every tick.
    pub fn complain(&self, complaint: &str) {
        let is_new = !self.complaints.borrow().iter().any(|old| old == complaint);
        if is_new && self.node.is_instance_valid() {
            self.complaints.borrow_mut().push(complaint.into());
            let script = self.node.get_script().map(|script| script.get_path());
            let path = script.filter(|path| !path.is_empty());
            let from = path.map(|path| format!(" ({path})")).unwrap_or_default();
            let name = self.node.get_name();
            godot_error!("The ability \"{name}\"{from} {complaint}.");
        }
    }
}
