//! The plain values that scripts hand to a body, and get back from it.

mod command;
pub mod plain;
mod tuning;

pub use command::SurfCommand;
use godot::prelude::*;
use surf_movement::volumes::Name;
pub use tuning::SurfMovement;

pub fn name_of(text: &GString) -> Name {
    Name::new(text.chars().iter().copied())
}
