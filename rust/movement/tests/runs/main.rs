//! The run timer, replays, strafe statistics and stored files.
#![cfg(test)]
#![allow(
    clippy::disallowed_methods,
    reason = "a test's own sums need not repeat"
)]

mod lane;
mod replay;
mod rollback;
mod samples;
mod stored;
mod strafe;
mod timer;
mod tracks;
