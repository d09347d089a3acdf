//! The tick against exact planes.
#![allow(
    clippy::disallowed_methods,
    reason = "a test's own sums need not repeat"
)]

mod character;
mod erring;
mod example;
mod figures;
mod logic;
mod pins;
mod place;
mod planes;
mod properties;
mod rig;
mod rules;
mod stored;
mod tour;
mod traces;
