//! The run timer, replays, strafe statistics and stored files.
#![cfg(test)]

mod lane;
mod replay;
mod rollback;
mod samples;
mod stored;
mod strafe;
mod timer;
mod tracks;
