//! `SurfAbility`.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, InputEvent};
use godot::prelude::*;

use super::SurfCharacterBody3D;
use crate::player::bind_ability;
use crate::simulation::{Slot, SurfTick};

/// A game's own move, such as a dash, that runs inside each tick of its parent [SurfCharacterBody3D].
///
/// Extend it with a script, and override [method _before_move] or [method _after_move]. Abilities run in tree order, in automatic, manual, replayed and verified ticks alike.
///
/// The script's plain variables are its state, which is saved and restored with the body, and reset by a respawn. Objects are left out. Its exported variables are its settings: best times are kept apart by them.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurfAbility {
    /// While off, its hooks do not run. This is part of the body's saved state.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The Input Map action that it listens to, if any. It gets a bit of [member SurfCommand.buttons]. Left empty, an ability that ships with the addon uses its own.
    #[export]
    #[var(set)]
    action: StringName,

    slot: Attachment,
    follows_script: bool,
    base: Base<Node>,
}

/// Leaves the body when it is dropped.
#[derive(Default)]
struct Attachment(Option<Rc<Slot>>);

impl Drop for Attachment {
    fn drop(&mut self) {
        self.0.iter().for_each(|slot| slot.is_attached.set(false));
    }
}

#[godot_api]
impl SurfAbility {
    /// Runs in each tick once the keys and the crouch are known, before jump, friction and the move.
    #[func(virtual)]
    #[allow(dead_code, unused_variables)]
    fn before_move(&self, tick: Gd<SurfTick>) {}

    /// Runs in each tick once the body has moved and found its ground, before volumes act.
    #[func(virtual)]
    #[allow(dead_code, unused_variables)]
    fn after_move(&self, tick: Gd<SurfTick>) {}

    /// Returns the keys and buttons with which [member action] is added if the Input Map lacks it.
    #[func(virtual)]
    #[allow(dead_code)]
    fn get_default_events(&self) -> Array<Gd<InputEvent>> {
        Array::new()
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.slot
            .0
            .iter()
            .for_each(|slot| slot.enabled.set(enabled));
    }

    #[func]
    fn set_action(&mut self, action: StringName) {
        if let Some(slot) = &self.slot.0 {
            slot.action.replace(action.clone());
            slot.is_stale.set(true);
        }
        self.action = action;
    }

    /// Returns its parent, or null if that is no [SurfCharacterBody3D].
    #[func]
    fn get_body(&self) -> Option<Gd<SurfCharacterBody3D>> {
        self.base().get_parent()?.try_cast().ok()
    }
}

#[godot_api]
impl INode for SurfAbility {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PARENTED if !Engine::singleton().is_editor_hint() => self.attach(),
            NodeNotification::UNPARENTED => self.slot = Attachment::default(),
            NodeNotification::READY => self.get_ready(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = if self.get_body().is_none() {
            "An ability runs only as a direct child of a SurfCharacterBody3D."
        } else if self.base().get_script().is_none() {
            "This ability does nothing yet. Attach a script that overrides _before_move or _after_move."
        } else {
            return PackedStringArray::new();
        };
        [warning.into()].into()
    }
}

impl SurfAbility {
    fn attach(&mut self) {
        let Some(body) = self.get_body() else { return };
        let slot = Rc::new(Slot::new(
            self.base().clone(),
            self.enabled,
            self.action.clone(),
        ));
        SurfCharacterBody3D::simulation_of(&body)
            .abilities
            .add(slot.clone());
        self.slot = Attachment(Some(slot));
        if !std::mem::replace(&mut self.follows_script, true) {
            let on_change = |this: &mut Self| this.slot.0.iter().for_each(|slot| slot.read_again());
            self.signals().script_changed().connect_self(on_change);
        }
    }

    /// The script's `_ready` gives its variables the values that a respawn returns to.
    fn get_ready(&mut self) {
        let Some(slot) = self.slot.0.clone() else {
            return;
        };
        slot.read_again();
        let _reentry = self.base_mut();
        bind_ability(&slot);
    }
}
