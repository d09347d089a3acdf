//! Doors, buttons and the logic that joins them.
//!
//! A level's [`Circuit`] never changes in play. What a player has done to it is their own
//! [`Playthrough`], which is saved with them. So it rolls back, and no player disturbs another.

mod circuit;
mod deeds;
mod playthrough;
mod route;
mod session;
mod site;
mod status;
mod wire;
mod works;

pub use circuit::{Circuit, Kind, Part, Place, Test, Touch};
pub(crate) use deeds::{Deeds, WireId};
pub use playthrough::{Look, Playthrough};
pub use route::{Key, Point, Route};
pub(crate) use session::Session;
pub use site::{Cue, LONGEST_REACH, Site, USE_BUTTON};
pub use wire::{Axis, Change, On, Order, SpeedChange, Wire};
pub use works::Works;

pub use crate::model::PartId;
