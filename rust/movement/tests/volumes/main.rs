//! Volumes, in a world with no solids.
#![allow(
    clippy::disallowed_methods,
    reason = "a test's own sums need not repeat"
)]

mod blasts;
mod crouching;
mod effects;
mod geometry;
mod rig;
mod teleports;
