//! A level's logic as plain data. Scenes store it, so a name here is part of their format.
//!
//! Vectors are in the level's own axes, in metres, and times are in seconds. Parts name each other
//! by their places in [`Circuit::parts`].

use serde::{Deserialize, Serialize};

use super::route::{Point, Route};
use super::wire::Wire;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circuit {
    pub parts: Vec<Part>,
    /// Where a hazard returns a player to.
    pub start: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub feet: Point,
    pub forward: Point,
}

/// Something that takes orders and has events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Part {
    pub kind: Kind,
    /// For warnings.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub wires: Vec<Wire>,
    #[serde(skip_serializing_if = "is_default")]
    pub route: Route,
    /// While a part is off its solids and volumes are not there, and it is not drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub starts_off: bool,
    /// A locked part refuses presses, and a locked door does not open.
    #[serde(skip_serializing_if = "is_default")]
    pub starts_locked: bool,
    /// It is not drawn even while it is on.
    #[serde(skip_serializing_if = "is_default")]
    pub is_unseen: bool,
    /// The part that it rides.
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<u32>,
    /// A [`Kind::Filter`] that a player must pass to press it or to enter its volumes.
    #[serde(skip_serializing_if = "is_default")]
    pub filter: Option<u32>,
    /// Which contacts with its solids press it.
    #[serde(skip_serializing_if = "is_default")]
    pub touch: Touch,
    /// How far from the eyes the use key presses it. A long reach stands in for a shot.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: f32,
    /// Scales the friction of a player who is in its volumes.
    #[serde(skip_serializing_if = "is_default")]
    pub friction: Option<f32>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Part {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    /// Whether it moves with no order.
    pub fn is_restless(&self) -> bool {
        matches!(self.kind, Kind::Runner { pace, starts_moving: true } if pace != 0.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Touch {
    #[default]
    Never,
    Any,
    /// Standing on it.
    Top,
    /// Any contact but standing or surfing on it.
    Side,
}

/// Each says what [`Order::Trigger`](super::Order::Trigger), which a press gives, does to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Something that stands still, or rides its parent. A trigger switches it on or off.
    #[default]
    Brush,
    /// A door, lift or button, which is open at its route's end. A trigger opens it, or keeps it
    /// open, or closes one that `toggles`.
    Door {
        /// How long it stays open. With none it stays.
        wait: Option<f32>,
        toggles: bool,
        /// How far open it starts, from 0 to 1.
        start: f32,
    },
    /// A train or a rotator, which goes along its route at a multiple of the route's own speed. A
    /// trigger starts or stops it.
    Runner { pace: f32, starts_moving: bool },
    /// Carries whoever stands on it. A trigger reverses it.
    Conveyor { velocity: Point },
    /// A trigger breaks it. A player who runs through it keeps their speed.
    Breakable,
    /// Has `Triggered` when a player enters its volumes, and again after each `wait` while they are
    /// inside. With no `wait` it is gone after the first.
    Sensor { wait: Option<f32> },
    /// A trigger gives `Triggered`.
    Relay,
    /// While on, it has `Triggered` after each wait, which is drawn from this range. A trigger
    /// switches it on or off.
    Timer { shortest: f32, longest: f32 },
    /// Has `Value` at each change, and `HitMin` or `HitMax` on reaching a limit. A trigger adds 1.
    Counter {
        start: f32,
        limits: Option<(f32, f32)>,
    },
    /// `SetValue` gives `Case(n)` for the first of `values` that is equal, and otherwise `Failed`.
    /// A trigger picks at random among the cases that have wires.
    Case { values: Vec<Option<f32>> },
    /// Holds a value, which `Toggle` flips between 0 and 1. A trigger gives `Less`, `Equal` or
    /// `Greater`.
    Compare { start: f32, against: f32 },
    /// A trigger gives `Passed` or `Failed`.
    Filter { test: Test, is_negated: bool },
}

/// What a filter asks of a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Test {
    /// Has any of these tags. Nobody passes an empty list.
    Tags(Vec<String>),
    /// Passes all of these filters. Everybody passes an empty list.
    All(Vec<u32>),
    Any(Vec<u32>),
    /// Passes while this part is on.
    IsOn(u32),
}
