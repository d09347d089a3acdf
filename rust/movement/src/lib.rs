//! Source- and Quake-style movement, with no engine attached.
//!
//! A [`Character`] steps with an [`Input`], under [`Rules`], through an [`Environment`]. Units are
//! metres, seconds and radians, and Y is up.

mod character;
mod collision;
#[doc(hidden)]
pub mod logic;
mod model;
#[doc(hidden)]
pub mod net;
pub mod runs;
mod store;
mod tick;
pub mod volumes;

pub use character::{
    Appearance, Character, Environment, Event, Hooks, Influence, Input, Motion, Rules, SavedAbility,
};
pub use collision::{clip, is_buried};
pub use model::{
    Collider, Command, Contact, ContactKind, CrouchRule, Hit, Hull, HullShape, InvalidSetting,
    JumpRule, LadderRule, MAP_UNIT, PRESET_NAMES, Path, PathPoint, Platform, Scales, SlopeRule,
    State, Surroundings, Sweep, SwimRule, Tuning, WaterDepth, WaterExitRule, World, view_direction,
};
pub use store::DecodeError;
pub use tick::{Outcome, TickInput, accelerate, tick};
