//! The volume nodes. They only describe themselves: each body finds and applies them in its tick.

mod contacts;
mod effect;
mod entry;
#[cfg(not(target_family = "wasm"))]
mod gizmo;
mod jump_pad;
mod node;
mod registry;
mod shapes;
mod teleport;
mod warnings;
mod zones;

pub use contacts::{Contacts, Crossing};
pub use effect::SurfVolumeEffect;
pub use zones::{SurfTimerZone3D, ZoneType};
