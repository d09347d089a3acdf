//! The pins and nothing else, which is quick to build for other platforms.
#![allow(dead_code, reason = "the other tests use the rest of their helpers")]

mod pins;
mod place;
mod planes;
mod tour;
