//! Textures, materials, skies and models, from their names to plain data.

pub mod data;

pub use data::{Blend, Encoding, Library, Material, Mesh, Model, Piece, Sky, Texture};

use crate::files::Files;

/// Whose paletted textures a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paletted {
    Quake,
    GoldSrc,
}

/// Reads each asset once. Nothing here fails: a bad asset becomes a warning, and counts as missing.
/// Each `usize` is an index into the [`Library`].
pub struct Assets<'a> {
    _files: Files<'a>,
    library: Library,
}

impl<'a> Assets<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self {
            _files: files,
            library: Library::default(),
        }
    }

    /// `materials/NAME.vmt`.
    pub fn source_material(&mut self, _name: &str) -> Option<usize> {
        None
    }

    /// By a shader script, or else by the image of that name, which begins `textures/`.
    pub fn quake3_material(&mut self, _name: &str) -> Option<usize> {
        None
    }

    /// `miptex` runs from a texture's header to the end of the lump. If it holds no pixels, they
    /// come from a `.wad`.
    pub fn paletted_material(&mut self, _miptex: &[u8], _kind: Paletted) -> Option<usize> {
        None
    }

    /// By worldspawn's `skyname`.
    pub fn source_sky(&mut self, _name: &str) -> Option<Sky> {
        None
    }

    /// Six images in `gfx/env` or `env`, by worldspawn's `skyname` or `sky`.
    pub fn image_sky(&mut self, _name: &str) -> Option<Sky> {
        None
    }

    /// By a path such as `models/ramp.mdl`.
    pub fn model(&mut self, _path: &str) -> Option<usize> {
        None
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// What was read, and the warnings.
    pub fn finish(self) -> (Library, Vec<String>) {
        (self.library, Vec::new())
    }
}
