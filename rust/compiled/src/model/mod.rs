//! What a compiled map becomes.

mod level;
pub mod looks;
mod options;
mod prop;

pub use level::CompiledLevel;
pub use options::Options;
pub use prop::{Prop, Solidity};
