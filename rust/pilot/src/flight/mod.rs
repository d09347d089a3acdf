//! Choosing where to fly.

mod arc;
mod flick;
mod search;

pub use flick::Flick;
pub use search::{Navigator, is_safe_to_hop, is_worth_jumping};
