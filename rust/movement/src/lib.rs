//! Source- and Quake-style movement, with no engine attached.
//!
//! One [`tick`] takes a [`State`], a [`Command`], a [`Tuning`] and a collision [`World`]. Units are
//! metres, seconds and radians, and Y is up.

mod collision;
mod model;
pub mod runs;
mod store;
mod tick;
pub mod volumes;

pub use collision::clip;
pub use model::{
    Collider, Command, Hit, Hull, HullShape, InvalidSetting, MAP_UNIT, PRESET_NAMES, Path,
    PathPoint, Platform, State, Surroundings, Sweep, Tuning, WaterDepth, World, view_direction,
};
pub use store::DecodeError;
pub use tick::{Outcome, TickInput, accelerate, tick};
