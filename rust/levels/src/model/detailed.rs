//! A level with the side tables that [`Level`] has no fields for.

use std::collections::BTreeMap;

use super::extras::{Logic, Suggestions};
use super::faces::FaceTable;
use super::level::Level;

/// A [`Level`], and the materials of the faces that block.
#[derive(Clone, Debug, PartialEq)]
pub struct DetailedLevel {
    pub(crate) level: Level,
    pub(crate) world_faces: Vec<FaceTable>,
    pub(crate) entity_faces: BTreeMap<usize, Vec<FaceTable>>,
    pub(crate) logic: Logic,
    pub(crate) suggestions: Suggestions,
}

impl DetailedLevel {
    pub fn level(&self) -> &Level {
        &self.level
    }

    #[doc(hidden)]
    pub fn level_mut(&mut self) -> &mut Level {
        &mut self.level
    }

    #[doc(hidden)]
    pub fn logic(&self) -> &Logic {
        &self.logic
    }

    #[doc(hidden)]
    pub fn suggestions(&self) -> Suggestions {
        self.suggestions
    }

    /// One for each body of [`Level::world`].
    pub fn world_faces(&self) -> &[FaceTable] {
        &self.world_faces
    }

    /// One for each body of the entity at that index of [`Level::entities`].
    pub fn entity_faces(&self, entity: usize) -> &[FaceTable] {
        self.entity_faces.get(&entity).map_or(&[], Vec::as_slice)
    }
}
