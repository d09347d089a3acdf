//! Finds each asset's files, and reads them once.

mod models;
mod quake;
mod source;

use std::collections::HashMap;

use super::data::{Library, Material, Sky, Texture};
use super::image;
use super::notes::Notes;
use super::palette::Palette;
use super::shader::Shader;
use crate::files::{Files, normalize};
use crate::support::Error;
use crate::support::limits::{MAX_ASSETS, MAX_TEXTURE_BYTES, check_count, check_size};

/// Whose paletted textures a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paletted {
    Quake,
    GoldSrc,
}

/// Nothing here fails: a bad asset becomes a warning, and counts as missing. Each `usize` is an
/// index into the [`Library`].
pub(crate) struct Assets<'a> {
    files: Files<'a>,
    library: Library,
    notes: Notes,
    known: HashMap<(Kind, String), Option<usize>>,
    /// The materials of each name. A map has many patches that differ in nothing that is drawn.
    namesakes: HashMap<String, Vec<usize>>,
    texture_bytes: usize,
    model_triangles: usize,
    /// These two are read on first use.
    shaders: Option<HashMap<String, Shader>>,
    palette: Option<Box<Palette>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Vtf,
    Image,
    Vmt,
    Shader,
    Miptex,
    Model,
}

impl<'a> Assets<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self {
            files,
            library: Library::default(),
            notes: Notes::default(),
            known: HashMap::new(),
            namesakes: HashMap::new(),
            texture_bytes: 0,
            model_triangles: 0,
            shaders: None,
            palette: None,
        }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// What was read, and the warnings.
    pub fn finish(self) -> (Library, Vec<String>) {
        let mut warnings = self.files.warnings;
        warnings.extend(self.notes.finish());
        (self.library, warnings)
    }

    /// `load` is given the name in its one spelling, the first time that it is asked for.
    fn once(
        &mut self,
        kind: Kind,
        name: &str,
        load: impl FnOnce(&mut Self, &str) -> Option<usize>,
    ) -> Option<usize> {
        let key = (kind, normalize(name)?);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let room = check_count("names of assets", self.known.len() + 1, MAX_ASSETS);
        self.notes.check(name, room)?;
        let found = load(self, &key.1);
        self.known.insert(key, found);
        found
    }

    pub fn read(&mut self, path: &str, limit: usize) -> Option<Vec<u8>> {
        self.notes.check(path, self.files.read(path, limit))?
    }

    /// Lists the name for the user if nothing was found.
    fn expect<T>(&mut self, name: &str, found: Option<T>) -> Option<T> {
        if found.is_none() {
            self.notes.missing.add(name);
        }
        found
    }

    fn add_texture(&mut self, path: &str, texture: Result<Texture, Error>) -> Option<usize> {
        let texture = self.notes.check(path, texture)?;
        let total = self.texture_bytes + image::weight(&texture);
        let room = check_size("the map's set of textures", total as u64, MAX_TEXTURE_BYTES);
        self.notes.check(path, room)?;
        self.texture_bytes = total;
        self.library.textures.push(texture);
        Some(self.library.textures.len() - 1)
    }

    fn add_material(&mut self, material: Material) -> usize {
        /// Keeps the search short whatever a map holds.
        const MAX_COMPARED: usize = 16;
        let materials = &mut self.library.materials;
        let namesakes = self.namesakes.entry(material.name.clone()).or_default();
        let mut compared = namesakes.iter().copied().take(MAX_COMPARED);
        compared
            .find(|&index| materials[index] == material)
            .unwrap_or_else(|| {
                namesakes.push(materials.len());
                materials.push(material);
                materials.len() - 1
            })
    }

    /// `None` if none of its faces has a texture.
    fn sky(&mut self, mut face: impl FnMut(&mut Self, &str) -> Option<usize>) -> Option<Sky> {
        let faces = ["rt", "lf", "bk", "ft", "up", "dn"].map(|side| {
            face(self, side).filter(|&index| self.library.materials[index].texture.is_some())
        });
        faces.iter().any(Option::is_some).then_some(Sky { faces })
    }
}
