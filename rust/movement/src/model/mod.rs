//! The plain data that a tick reads and changes.

mod command;
mod hull;
mod path;
mod state;
mod surface;
mod surroundings;
mod tuning;
mod world;

pub use command::{Command, view_direction};
pub use hull::{Hull, HullShape};
pub use path::{Path, PathPoint};
pub use state::State;
pub(crate) use state::{Ground, LONG_AGO, crouched_hull};
pub(crate) use surface::{Surface, Surfaces};
pub use surroundings::{Surroundings, WaterDepth};
pub use tuning::{InvalidSetting, MAP_UNIT, PRESET_NAMES, Tuning};
pub use world::{Collider, Hit, Platform, Sweep, World};
