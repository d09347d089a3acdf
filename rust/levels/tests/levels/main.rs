//! Levels written as text, read through the public interface.
#![allow(clippy::unwrap_used, clippy::panic)]

mod as_saved;
mod conventions;
mod encodings;
mod entities;
mod example;
mod faces;
mod faults;
mod geometry;
mod properties;
mod solidity;
mod source_logic;
mod support;
mod zones;
