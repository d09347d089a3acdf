//! Volumes that a body cannot miss, and what they do to it.
//!
//! A [`Scene`] holds one world's volumes. Each body has a [`Tracker`], which is asked for the
//! [surroundings](Tracker::surroundings) before a tick and [follows](Tracker::follow) its path after.

mod blast;
mod bounds;
mod cast;
mod envelope;
mod finder;
mod lasting;
mod medium;
mod memory;
mod mesh;
mod pad;
mod passage;
mod primitive;
mod reported;
mod route;
mod scene;
mod shape;
mod sight;
mod teleport;
mod tracker;
mod travel;
mod volume;

pub use blast::{Blast, BlastRule, BlastTarget};
pub use bounds::Bounds;
pub use finder::Host;
pub use lasting::LastingEffects;
pub use memory::Memory;
pub use mesh::Mesh;
pub use pad::{Aim, Keep, Pad, arc_velocity};
pub use primitive::Primitive;
pub use scene::{Scene, VolumeId};
pub use shape::{Form, Shape};
#[doc(hidden)]
pub use sight::Sighting;
pub use teleport::{Exit, Pose, Teleport};
pub use tracker::Tracker;
pub use travel::{Crossing, Travel};
pub(crate) use volume::bounded;
pub use volume::{Action, Behavior, Effect, Event, Name, Settings, TAG_SLOTS};
