//! Timed runs, replays, strafe statistics and settings, with the files that keep them.

mod conditions;
mod replay;
mod replay_format;
mod settings;
mod setup;
mod strafe;
mod tape;
mod timekeeper;
mod timer;
mod times;
mod told;
mod zones;

pub use conditions::{Conditions, best_key};
pub use replay::{Difference, Frame, Pose, Replay, ReplayHeader, Snapshot, turn_between};
pub use settings::{Setting, Settings};
pub use setup::Setup;
pub use strafe::{JumpReport, StrafeMeter, StrafeTick};
pub use tape::{Tape, TapedTick};
pub use timekeeper::{Origin, Timekeeper};
pub use timer::{Finish, Timer, TimerEvent};
pub use times::{RunTimes, format_difference, format_time};
pub use told::RunNews;
pub use zones::{Crossing, Ending, TimedTick, Zone};

pub use crate::store::{FileKind, LoadError, Stored};
