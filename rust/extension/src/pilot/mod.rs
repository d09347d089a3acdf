//! The autopilot, and the preview and course check that ride with the same pilot.

mod autopilot;
#[cfg(not(target_family = "wasm"))]
mod check_button;
mod path;
#[cfg(not(target_family = "wasm"))]
mod preview;
mod senses;
#[cfg(target_family = "wasm")]
mod web_preview;
