#![allow(clippy::unwrap_used, clippy::panic)]

mod assets;
mod furnishing;
mod quarry;
mod source;
mod strangers;
mod support;
