//! The nodes that time, record, replay and measure a run, and the files that they keep.

mod best_files;
mod bests;
mod clock;
mod files;
mod follow;
mod ghost;
mod listeners;
mod recorder;
mod recording;
mod replay;
mod settings;
mod strafe_meter;
mod timer;
mod zones;

pub use follow::is_live;
#[cfg(not(target_family = "wasm"))]
pub use zones::zone_crossing;
