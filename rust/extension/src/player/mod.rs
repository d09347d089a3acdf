//! What makes a bare body playable: bindings, input and the camera.

mod bindings;
mod camera;
mod controls;
mod listener;

pub use bindings::Action;
pub use camera::{CameraRig, Trail, View};
pub use controls::{Actions, JumpLatch, TurnClock};
pub use listener::SurfInputListener;
