//! What a volume is, and what it does to a body.

use std::cmp::Ordering;
use std::fmt;

use glam::Vec3;

use super::bounds::Bounds;
use super::pad::Pad;
use super::primitive::Primitive;
use super::shape::Shape;
use super::teleport::Teleport;
use crate::model::PartId;

/// How many tags a body has.
pub const TAG_SLOTS: usize = 2;

/// Keeps a velocity or push that volumes have added up within what the arithmetic can bear.
pub(crate) fn bounded(velocity: Vec3) -> Vec3 {
    /// In m/s on each axis; four times any preset's limit.
    const MAX_SPEED: f32 = 1e4;
    velocity
        .max(Vec3::splat(-MAX_SPEED))
        .min(Vec3::splat(MAX_SPEED))
}

/// A text reduced to a number that is the same on every machine. The empty text is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(pub(super) u64);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Name {
    pub(crate) fn number(self) -> u64 {
        self.0
    }

    /// Hashes with 64-bit FNV-1a.
    pub fn new(text: impl IntoIterator<Item = char>) -> Self {
        const BASIS: u64 = 0xcbf2_9ce4_8422_2325;
        const PRIME: u64 = 0x0100_0000_01b3;
        Self(
            text.into_iter().fold(BASIS, |hash, letter| {
                (hash ^ u64::from(letter)).wrapping_mul(PRIME)
            }) ^ BASIS,
        )
    }
}

/// A volume's own work.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Behavior {
    #[default]
    Report,
    Gravity {
        scale: f32,
        kept: bool,
    },
    /// Without a normal, the face that the body is on gives one.
    Ladder {
        normal: Option<Vec3>,
    },
    Water,
    Pad(Pad),
    Push(Vec3),
    Impulse(Vec3),
    /// Cuts horizontal speed to this on leaving.
    ExitSpeedLimit(f32),
    Teleport(Teleport),
}

/// When an effect fires.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Enter,
    Exit,
    Stay { interval: f32 },
}

/// What an effect does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    AddVelocity(Vec3),
    SetGravity(f32),
    SetTag { slot: u8, tag: Name },
}

/// A change to a body that any volume can make besides its own work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub event: Event,
    pub delay: f32,
    pub action: Action,
}

/// Everything about a volume but its shapes.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Whether the volume exists for the body that is being stepped.
    pub active: bool,
    pub priority: i32,
    pub behavior: Behavior,
    pub effects: Vec<Effect>,
    pub required_tags: Vec<Name>,
    pub excluded_tags: Vec<Name>,
}

impl Settings {
    pub(super) fn admits(&self, tags: &[Name; TAG_SLOTS]) -> bool {
        let has_any = |list: &[Name]| {
            tags.iter()
                .any(|tag| *tag != Name::default() && list.contains(tag))
        };
        (self.required_tags.is_empty() || has_any(&self.required_tags))
            && !has_any(&self.excluded_tags)
    }
}

/// A volume in a [`Scene`](super::Scene).
#[derive(Debug)]
pub(super) struct Volume {
    /// Stands for the volume in saved state.
    pub name: Name,
    pub alias: Option<Name>,
    /// Tells it from an earlier volume of the same name.
    pub serial: u64,
    pub shapes: Vec<Shape>,
    pub bounds: Bounds,
    pub settings: Settings,
    /// The parts of a level's logic that hear of it. The first also switches it.
    pub wiring: Vec<PartId>,
    /// Whether it would exist for the body that is being stepped, if it were switched on.
    pub sees_body: bool,
}

impl Volume {
    pub fn overlaps(&self, hull: Primitive, center: Vec3) -> bool {
        self.shapes.iter().any(|shape| shape.overlaps(hull, center))
    }

    /// The order in which volumes that are met at the same instant fire.
    pub fn firing_order(&self, other: &Self) -> Ordering {
        let key = |volume: &Self| {
            let rank = match volume.settings.behavior {
                // A launch replaces velocity, so it must come before whatever adds to it.
                Behavior::Pad(_) => 0,
                Behavior::Teleport(_) => 2,
                _ => 1,
            };
            (
                rank,
                std::cmp::Reverse(volume.settings.priority),
                volume.bounds.center().to_array(),
                volume.name,
            )
        };
        key(self)
            .partial_cmp(&key(other))
            .unwrap_or(self.name.cmp(&other.name))
    }
}
