//! What the rest of the crate asks of a format.

use std::ops::Range;

use glam::DVec3;
use surf_levels::internal::Entity;
use surf_levels::{Game, Look};

use super::face::Face;
use super::looks::FaceMaterial;
use super::prop::Prop;
use super::solids::{Effort, Solids};
use crate::assets::{Assets, Sky};
use crate::support::Error;

/// How a face shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Finish {
    Hidden,
    Sky,
    /// The format's own number for a material.
    Material(usize),
}

/// For each light style, whether it is on when the map begins.
pub(crate) type Styles = [bool; 256];

/// Whether a point lies in some part of a map.
pub(crate) type Region<'m> = Box<dyn Fn(DVec3) -> bool + 'm>;

/// Model 0 is the world, and the rest belong to entities.
pub(crate) trait Map {
    fn game(&self) -> Game;

    fn entity_text(&self) -> &[u8];

    /// The ZIP inside the map.
    fn packed_files(&self) -> Option<&[u8]> {
        None
    }

    fn is_lit(&self) -> bool;

    /// Whether an entity's `angles` turn its model. Otherwise they say where it moves or pushes.
    fn is_turned(&self, class: &str) -> bool;

    /// `blocks` is false if the model is only an entity's reach.
    fn solids(&self, model: usize, blocks: bool, effort: &mut Effort) -> Result<Solids<'_>, Error>;

    fn faces(&self, model: usize) -> Result<Range<usize>, Error>;

    /// With how to draw it if its material is missing.
    fn finish(&self, face: usize) -> Result<(Finish, Look), Error>;

    fn face(&self, face: usize, styles: &Styles) -> Result<Face<'_>, Error>;

    fn material(
        &self,
        number: usize,
        look: Look,
        assets: &mut Assets,
    ) -> Result<FaceMaterial, Error>;

    /// The sky's name, and its images if they are found.
    fn sky(&self, world: &Entity, assets: &mut Assets) -> (String, Option<Sky>);

    fn static_props(&self) -> Result<Vec<Prop>, Error> {
        Ok(Vec::new())
    }

    /// The sealed part of the map that holds a point.
    fn region(&self, _point: DVec3) -> Option<Region<'_>> {
        None
    }
}
