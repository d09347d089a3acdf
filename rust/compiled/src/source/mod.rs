//! Source's maps: versions 19 to 21, and Strata's 25, which widens indices to 32 bits.

mod displacement;
mod faces;
mod lumps;
mod materials;
mod record;
mod solids;
mod static_props;
mod tree;

use std::ops::Range;

use glam::DVec3;
use surf_levels::internal::Entity;
use surf_levels::{Game, Look};

use crate::assets::{Assets, Sky};
use crate::model::looks::FaceMaterial;
use crate::model::{Effort, Face, Finish, Map, Prop, Region, Solids, Styles};
use crate::support::Error;
pub(crate) use lumps::{SourceMap, extent};

impl Map for SourceMap<'_> {
    fn game(&self) -> Game {
        Game::Source
    }

    fn entity_text(&self) -> &[u8] {
        self.entities.bytes().data
    }

    fn packed_files(&self) -> Option<&[u8]> {
        Some(self.pakfile.bytes().data)
    }

    fn is_lit(&self) -> bool {
        self.light.len() > 0
    }

    fn is_turned(&self, _class: &str) -> bool {
        true
    }

    fn solids(&self, model: usize, _: bool, effort: &mut Effort) -> Result<Solids<'_>, Error> {
        solids::of_model(self, model, effort)
    }

    fn faces(&self, model: usize) -> Result<Range<usize>, Error> {
        faces::of_model(self, model)
    }

    fn finish(&self, face: usize) -> Result<(Finish, Look), Error> {
        record::Record::read(self, face)?.finish()
    }

    fn face(&self, face: usize, styles: &Styles) -> Result<Face<'_>, Error> {
        faces::drawn(self, face, styles)
    }

    fn material(
        &self,
        number: usize,
        look: Look,
        assets: &mut Assets,
    ) -> Result<FaceMaterial, Error> {
        let average = self.textures.get(number)?.vec3(0)?;
        let names = &self.materials[number];
        Ok(FaceMaterial {
            name: names.plain.clone(),
            // A compiler that did not find the texture stores zero.
            average: Some(average).filter(|color| color.is_finite() && color.max_element() > 0.0),
            look,
            found: assets.either_material(&names.plain, &names.stored),
        })
    }

    fn sky(&self, world: &Entity, assets: &mut Assets) -> (String, Option<Sky>) {
        let name = world.get("skyname");
        let sky = name.and_then(|name| assets.source_sky(name));
        (name.unwrap_or_default().to_owned(), sky)
    }

    fn static_props(&self) -> Result<Vec<Prop>, Error> {
        static_props::read(self)
    }

    fn region(&self, point: DVec3) -> Option<Region<'_>> {
        tree::region(self, point)
    }
}
