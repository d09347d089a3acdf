//! Timed runs, replays, strafe statistics and settings, with the files that keep them.

mod conditions;
mod replay;
mod replay_format;
mod settings;
mod setup;
mod strafe;
mod timer;
mod times;

pub use conditions::{Conditions, best_key};
pub use replay::{Difference, Frame, Pose, Replay, ReplayHeader, Snapshot, turn_between};
pub use settings::{Setting, Settings};
pub use setup::Setup;
pub use strafe::{JumpReport, StrafeMeter, StrafeTick};
pub use timer::{Crossing, Ending, Timer, TimerEvent, Zone};
pub use times::{RunTimes, format_difference, format_time};

pub use crate::store::{FileKind, LoadError, Stored};
