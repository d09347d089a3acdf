//! A ride that is worked out ahead of time by a body of its own, and drawn.

mod budget;
mod drawing;
mod node;
mod reach;
mod ribbon;
mod ride;
mod setup;
mod stand_in;
mod studio;
mod watcher;

pub use node::SurfRidePreview3D;
