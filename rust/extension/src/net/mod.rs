//! Online play: `surf_movement::net` over a node's own `multiplayer`.

mod hosted;
mod hub;
mod line;
mod predicted;
mod screen;
mod seat;
mod synchronizer;
