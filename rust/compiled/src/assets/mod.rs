//! Textures, materials, skies and models, from their names to plain data.

pub(crate) mod color;
pub mod data;
mod finder;
mod image;
mod miptex;
mod notes;
mod palette;
mod shader;
mod studio;
mod vmt;
mod vtf;

pub(crate) use data::{Library, Model, Piece, Sky};
pub(crate) use finder::{Assets, Paletted};
pub(crate) use notes::Names;
