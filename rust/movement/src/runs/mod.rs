//! Timed runs, replays, strafe statistics and settings, with the files that keep them.

mod replay;
mod replay_format;
mod settings;
mod strafe;
mod timer;
mod times;

pub use replay::{Difference, Frame, Pose, Replay, ReplayHeader, Snapshot, turn_between};
pub use settings::{Setting, Settings};
pub use strafe::{JumpReport, StrafeMeter, StrafeTick};
pub use timer::{Conditions, Crossing, Ending, Timer, TimerEvent, Zone};
pub use times::{RunTimes, best_key, format_difference, format_time};

pub use crate::store::{FileKind, LoadError, Stored};
