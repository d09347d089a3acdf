//! Choosing where to fly.

mod arc;
mod search;

pub use search::{Navigator, is_safe_to_hop, is_worth_jumping};
