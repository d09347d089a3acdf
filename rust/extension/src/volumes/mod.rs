//! The volume nodes. They only describe themselves: each body finds and applies them in its tick.

#[cfg(not(target_family = "wasm"))]
mod caption;
mod effect;
mod entry;
#[cfg(not(target_family = "wasm"))]
mod gizmo;
mod jump_pad;
mod lending;
mod naming;
mod node;
mod registry;
mod shapes;
mod sight;
mod teleport;
mod warnings;
mod zones;

pub use effect::{EffectAction, EffectEvent, SurfVolumeEffect, TagSlot};
pub use jump_pad::SurfJumpPad3D;
pub use lending::{Crossing, each_holding, lend};
pub use naming::shared_name;
pub use node::VolumeNode;
pub use registry::{hold, rewire};
pub use sight::{Seen, bounds_of, first_along};
pub use teleport::{SurfTeleport3D, VelocityMode};
pub use zones::{
    PushMode, SurfGravityZone3D, SurfLadder3D, SurfPush3D, SurfTimerZone3D, SurfVolume3D,
    SurfWater3D, ZoneType,
};
