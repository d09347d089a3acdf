//! Text to a [`Document`](crate::model::Document).

mod detect;
mod keyvalues;
mod layers;
mod map;
mod solid;
mod tokens;
mod vmf;

pub(crate) use detect::detect_game;
pub use map::parse as map;
pub(crate) use vmf::parse as vmf;
