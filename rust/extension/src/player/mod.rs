//! What makes a bare body playable: bindings, input, the camera and practice tools.

mod bindings;
mod borrowed;
mod camera;
mod controls;
mod driver;
mod eyes;
mod listener;
mod model;
mod practice;
mod rays;
mod typing;

pub use bindings::{Action, bind_abilities, bind_ability};
pub use controls::{Actions, TurnClock};
pub use driver::Driver;
pub use eyes::Eyes;
pub use listener::{Heard, SurfInputListener};
pub use practice::Practice;
pub use typing::Typing;
