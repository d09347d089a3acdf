//! The run timer, replays, strafe statistics and stored files.

mod replay;
mod samples;
mod stored;
mod strafe;
mod timer;
