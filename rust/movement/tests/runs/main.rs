//! The run timer, replays, strafe statistics and stored files.
#![cfg(test)]

mod replay;
mod samples;
mod stored;
mod strafe;
mod timer;
