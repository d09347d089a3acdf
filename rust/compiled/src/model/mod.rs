//! What every format offers, and what a compiled map becomes.

mod face;
pub(crate) mod keys;
mod level;
pub mod looks;
mod map;
mod options;
mod pose;
mod prop;
mod solids;

pub(crate) use face::{Face, Light, Outline, Vertex};
pub use level::CompiledLevel;
pub(crate) use map::{Finish, Map, Region, Styles};
pub use options::Options;
pub(crate) use pose::Pose;
pub(crate) use prop::{Prop, Solidity};
pub(crate) use solids::{Convex, Effort, Side, Solids, Surface, plane};
