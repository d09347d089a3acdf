//! The plain data that a tick reads and changes.

mod command;
mod contact;
mod hull;
mod part_id;
mod path;
mod scales;
mod sign;
mod state;
mod surface;
mod surroundings;
mod tuning;
mod world;

pub use command::{Command, view_direction};
pub(crate) use contact::Contacts;
pub use contact::{Contact, ContactKind};
pub use hull::{Hull, HullShape};
pub use part_id::PartId;
pub use path::{Path, PathPoint};
pub use scales::Scales;
pub(crate) use sign::Sign;
pub use state::State;
pub(crate) use state::{Crouching, Ground, LONG_AGO, crouched_hull};
pub(crate) use surface::{Surface, Surfaces};
pub use surroundings::{Surroundings, WaterDepth};
pub use tuning::{
    CrouchRule, InvalidSetting, JumpRule, LadderRule, MAP_UNIT, PRESET_NAMES, SlopeRule, SwimRule,
    Tuning, WaterExitRule,
};
pub use world::{Collider, Hit, Platform, Sweep, World};
