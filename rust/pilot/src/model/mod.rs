//! What a pilot knows of its body and of the level.

pub mod plan;
mod rider;
mod senses;

pub use rider::{Rider, can_surf};
pub use senses::{Senses, Sign};
