//! Quake's BSP29 and BSP2, and GoldSrc's version 30.

mod cells;
mod faces;
mod lumps;

use std::ops::Range;

use surf_levels::internal::Entity;
use surf_levels::{Game, Look};

use crate::assets::{Assets, Paletted, Sky};
use crate::model::looks::FaceMaterial;
use crate::model::{Effort, Face, Finish, Map, Solids, Styles};
use crate::support::Error;
pub(crate) use lumps::{QuakeMap, extent};

impl Map for QuakeMap<'_> {
    fn game(&self) -> Game {
        if self.is_goldsrc {
            Game::GoldSrc
        } else {
            Game::Quake
        }
    }

    fn entity_text(&self) -> &[u8] {
        self.entities
    }

    fn is_lit(&self) -> bool {
        !self.light.data.is_empty()
    }

    fn is_turned(&self, class: &str) -> bool {
        self.is_goldsrc
            && (class.contains("rot") || class.ends_with("train") || class == "func_pendulum")
    }

    fn solids(&self, model: usize, blocks: bool, effort: &mut Effort) -> Result<Solids<'_>, Error> {
        Ok(Solids {
            convex: cells::of_model(self, model, blocks, effort)?,
            surfaces: Vec::new(),
        })
    }

    fn faces(&self, model: usize) -> Result<Range<usize>, Error> {
        let model = self.models.get(model)?;
        self.faces.span(model.index(56)?, model.index(60)?)
    }

    fn finish(&self, face: usize) -> Result<(Finish, Look), Error> {
        faces::Record::read(self, face)?.finish(self)
    }

    fn face(&self, face: usize, styles: &Styles) -> Result<Face<'_>, Error> {
        faces::Record::read(self, face)?.drawn(self, styles)
    }

    fn material(
        &self,
        number: usize,
        look: Look,
        assets: &mut Assets,
    ) -> Result<FaceMaterial, Error> {
        let kind = if self.is_goldsrc {
            Paletted::GoldSrc
        } else {
            Paletted::Quake
        };
        let texture = self.texture(number)?;
        Ok(FaceMaterial {
            name: texture.name.clone(),
            average: None,
            look,
            found: (texture.stored).and_then(|stored| assets.paletted_material(stored.data, kind)),
        })
    }

    fn sky(&self, world: &Entity, assets: &mut Assets) -> (String, Option<Sky>) {
        let name = world.get("skyname").or(world.get("sky"));
        let sky = name.and_then(|name| assets.image_sky(name));
        (name.unwrap_or_default().to_owned(), sky)
    }
}
