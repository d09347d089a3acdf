//! The protocol, between characters in an empty world.

mod packets;
mod play;
mod table;
