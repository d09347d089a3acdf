//! Source- and Quake-style movement, with no engine attached.
//!
//! One [`tick`] takes a [`State`], a [`Command`], a [`Tuning`] and a collision [`World`]. Units are
//! metres, seconds and radians, and Y is up.

mod bytes;
mod collision;
mod command;
mod hull;
mod path;
pub mod runs;
mod state;
mod surroundings;
mod tick;
mod tuning;
pub mod volumes;
mod world;

pub use bytes::DecodeError;
pub use collision::clip;
pub use command::{Command, view_direction};
pub use hull::{Hull, HullShape};
pub use path::{Path, PathPoint};
pub use state::State;
pub use surroundings::{Surroundings, WaterDepth};
pub use tick::{Outcome, TickInput, accelerate, tick};
pub use tuning::{InvalidSetting, MAP_UNIT, PRESET_NAMES, Tuning};
pub use world::{Collider, Hit, Platform, Sweep, World};
