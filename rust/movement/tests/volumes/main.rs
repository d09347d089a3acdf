//! Volumes, in a world with no solids.

mod blasts;
mod crouching;
mod effects;
mod geometry;
mod rig;
mod teleports;
