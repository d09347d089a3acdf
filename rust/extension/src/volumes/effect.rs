//! `SurfVolumeEffect`, and the tags that it sets.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surf_movement::volumes::{Action, Effect, Event, Name};

use crate::data::name_of;
use crate::support::convert::ToGlam;
use crate::support::{Problem, choice};

choice!(
    enum EffectEvent {
        Enter,
        Exit,
        Stay,
    }
);
choice!(
    enum EffectAction {
        AddVelocity,
        SetGravity,
        SetTag,
    }
);
choice!(
    enum TagSlot {
        First,
        Second,
    }
);

/// A change that a volume makes to a [SurfCharacterBody3D], with no script.
///
/// Put it in any volume's `effects`. What it does, even after a delay, is part of the body's saved
/// state. It stands in for the `AddOutput` connections of Source maps.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct SurfVolumeEffect {
    /// When the effect fires: `EVENT_ENTER`, `EVENT_EXIT` or `EVENT_STAY`.
    #[export]
    #[var(set)]
    pub event: EffectEvent,

    /// The least time between two firings of `EVENT_STAY`, even across visits.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[init(val = 0.2)]
    pub interval: f32,

    /// The time from the event to the action, which follows even if the body has left. It is not
    /// rounded to ticks.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    pub delay: f32,

    /// What the effect does: `ACTION_ADD_VELOCITY`, `ACTION_SET_GRAVITY` or `ACTION_SET_TAG`.
    #[export]
    #[var(set)]
    pub action: EffectAction,

    /// What `ACTION_ADD_VELOCITY` adds, in m/s and global axes.
    #[export]
    pub velocity: Vector3,

    /// Takes `velocity` to be in the volume's own axes, so that it turns with the volume.
    #[export]
    pub local_axes: bool,

    /// The multiplier that `ACTION_SET_GRAVITY` leaves the body with.
    #[export(range = (-2.0, 4.0, 0.01, or_greater, or_less))]
    #[init(val = 1.0)]
    pub gravity_scale: f32,

    /// The tag that `ACTION_SET_TAG` gives, for volumes' filters to test. Empty takes it away.
    #[export]
    pub tag: GString,

    /// Which of the body's two tags to replace: 0 or 1.
    #[export]
    pub tag_slot: TagSlot,

    base: Base<Resource>,
}

#[godot_api]
impl SurfVolumeEffect {
    /// Fires when the body enters.
    #[constant]
    const EVENT_ENTER: i32 = EffectEvent::Enter as i32;
    /// Fires when the body leaves.
    #[constant]
    const EVENT_EXIT: i32 = EffectEvent::Exit as i32;
    /// Fires when the body enters, and every `interval` while it is inside.
    #[constant]
    const EVENT_STAY: i32 = EffectEvent::Stay as i32;
    /// Adds `velocity` to the body's.
    #[constant]
    const ACTION_ADD_VELOCITY: i32 = EffectAction::AddVelocity as i32;
    /// Gives the body `gravity_scale`, until something else sets it.
    #[constant]
    const ACTION_SET_GRAVITY: i32 = EffectAction::SetGravity as i32;
    /// Gives the body `tag`.
    #[constant]
    const ACTION_SET_TAG: i32 = EffectAction::SetTag as i32;

    /// Sets `event`.
    #[func]
    fn set_event(&mut self, event: EffectEvent) {
        self.event = event;
        self.base_mut().notify_property_list_changed();
    }

    /// Sets `action`.
    #[func]
    fn set_action(&mut self, action: EffectAction) {
        self.action = action;
        self.base_mut().notify_property_list_changed();
    }
}

#[godot_api]
impl IResource for SurfVolumeEffect {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_used = match property.property_name.to_string().as_str() {
            "interval" => self.event == EffectEvent::Stay,
            "velocity" | "local_axes" => self.action == EffectAction::AddVelocity,
            "gravity_scale" => self.action == EffectAction::SetGravity,
            "tag" | "tag_slot" => self.action == EffectAction::SetTag,
            _ => true,
        };
        if !is_used {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

impl SurfVolumeEffect {
    /// `None` if a number is not finite.
    fn effect(&self, volume: &Node3D) -> Option<Effect> {
        let velocity = match self.local_axes && self.action == EffectAction::AddVelocity {
            true => {
                (volume.get_global_basis() * self.velocity).normalized_or_zero()
                    * self.velocity.length()
            }
            false => self.velocity,
        };
        let effect = Effect {
            event: match self.event {
                EffectEvent::Enter => Event::Enter,
                EffectEvent::Exit => Event::Exit,
                EffectEvent::Stay => Event::Stay {
                    interval: self.interval,
                },
            },
            delay: self.delay,
            action: match self.action {
                EffectAction::AddVelocity => Action::AddVelocity(velocity.to_glam()),
                EffectAction::SetGravity => Action::SetGravity(self.gravity_scale),
                EffectAction::SetTag => Action::SetTag {
                    slot: self.tag_slot as u8,
                    tag: name_of(&self.tag),
                },
            },
        };
        let numbers = [self.interval, self.delay, self.gravity_scale];
        (velocity.is_finite() && numbers.iter().all(|number| number.is_finite())).then_some(effect)
    }
}

pub(super) fn read_tags(texts: &PackedStringArray, tags: &mut Vec<Name>) {
    tags.clear();
    tags.extend(texts.as_slice().iter().map(name_of));
}

/// Leaves out the empty slots that the inspector makes, and effects that cannot work.
pub(super) fn read_effects(
    resources: &Array<Option<Gd<SurfVolumeEffect>>>,
    volume: &Node3D,
    effects: &mut Vec<Effect>,
) -> Result<(), Problem> {
    effects.clear();
    let mut result = Ok(());
    for resource in resources.iter_shared().flatten() {
        match resource.bind().effect(volume) {
            Some(effect) => effects.push(effect),
            None => result = Err("has an effect with a number that is not finite"),
        }
    }
    result
}
