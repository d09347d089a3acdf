//! Quake 3's maps, and Quake Live's.

mod faces;
mod lumps;

use std::ops::Range;

use surf_levels::internal::{Contents, Entity};
use surf_levels::{Game, Look};

use crate::assets::{Assets, Sky};
use crate::model::looks::FaceMaterial;
use crate::model::{Convex, Effort, Face, Finish, Map, Solids, Styles, Surface, plane};
use crate::support::Error;
use lumps::Shader;
pub(crate) use lumps::{Quake3Map, extent};

/// Solid and player clip.
const BLOCKS: u32 = 0x1 | 0x1_0000;
/// Lava, slime and water.
const LIQUID: u32 = 0x8 | 0x10 | 0x20;
const LAVA: u32 = 0x8;
const FOG: u32 = 0x40;
const TRANSLUCENT: u32 = 0x2000_0000;

const SLICK: u32 = 0x2;
const SKY: u32 = 0x4;
const LADDER: u32 = 0x8;
const NO_DRAW: u32 = 0x80;
const NOT_SOLID: u32 = 0x4000;

impl Map for Quake3Map<'_> {
    fn game(&self) -> Game {
        Game::Quake3
    }

    fn entity_text(&self) -> &[u8] {
        self.entities
    }

    fn is_lit(&self) -> bool {
        self.is_lit
    }

    fn is_turned(&self, _class: &str) -> bool {
        false
    }

    fn solids(&self, model: usize, _: bool, effort: &mut Effort) -> Result<Solids<'_>, Error> {
        let record = self.models.get(model)?;
        let mut solids = Solids::default();
        let (brushes, faces) = (
            self.brushes.span(record.index(32)?, record.index(36)?)?,
            self.faces(model)?,
        );
        effort.steps.spend(brushes.len() + faces.len())?;
        for brush in brushes {
            solids.convex.push(self.brush(brush, effort)?);
        }
        for face in faces {
            let shader = self.shader(self.faces.get(face)?.index(0)?)?;
            if shader.contents & BLOCKS != 0
                && shader.flags & NOT_SOLID == 0
                && let Some((columns, vertices)) = faces::patch(self, face)?
            {
                effort.triangles.spend(2 * vertices.len())?;
                solids.surfaces.push(Surface {
                    material: shader.short_name(),
                    columns,
                    points: vertices.iter().map(|vertex| vertex.position).collect(),
                    is_two_sided: true,
                });
            }
        }
        Ok(solids)
    }

    fn faces(&self, model: usize) -> Result<Range<usize>, Error> {
        let model = self.models.get(model)?;
        self.faces.span(model.index(24)?, model.index(28)?)
    }

    fn finish(&self, face: usize) -> Result<(Finish, Look), Error> {
        let number = self.faces.get(face)?.index(0)?;
        let &Shader {
            flags, contents, ..
        } = self.shader(number)?;
        let finish = if flags & SKY != 0 {
            Finish::Sky
        } else if flags & NO_DRAW != 0 || contents & FOG != 0 {
            Finish::Hidden
        } else {
            Finish::Material(number)
        };
        let look = match contents {
            bits if bits & LIQUID & !LAVA != 0 => Look::Water,
            bits if bits & TRANSLUCENT != 0 => Look::Glass,
            _ => Look::Opaque,
        };
        Ok((finish, look))
    }

    fn face(&self, face: usize, _: &Styles) -> Result<Face<'_>, Error> {
        faces::drawn(self, face)
    }

    fn material(
        &self,
        number: usize,
        look: Look,
        assets: &mut Assets,
    ) -> Result<FaceMaterial, Error> {
        let shader = self.shader(number)?;
        Ok(FaceMaterial {
            name: shader.short_name().to_owned(),
            average: None,
            look,
            found: assets.quake3_material(&shader.name),
        })
    }

    fn sky(&self, _: &Entity, assets: &mut Assets) -> (String, Option<Sky>) {
        let Some(shader) = self.shaders.iter().find(|shader| shader.flags & SKY != 0) else {
            return Default::default();
        };
        let found = assets.quake3_material(&shader.name);
        let sky = found.and_then(|found| assets.library().materials[found].sky.clone());
        (shader.short_name().to_owned(), sky)
    }
}

impl Quake3Map<'_> {
    fn brush(&self, index: usize, effort: &mut Effort) -> Result<Convex<'_>, Error> {
        let brush = self.brushes.get(index)?;
        let span = self.sides.span(brush.index(0)?, brush.index(4)?)?;
        effort.spend_on_brush(span.len())?;
        let (mut sides, mut flags) = (Vec::with_capacity(span.len()), 0);
        for side in span {
            let side = self.sides.get(side)?;
            let shader = self.shader(side.index(4)?)?;
            let plane = plane(self.planes.get(side.index(0)?)?)?;
            flags |= shader.flags & if plane.is_floor() { !0 } else { !SLICK };
            sides.push((plane, shader.short_name()));
        }
        let contents = match self.shader(brush.index(8)?)?.contents {
            bits if bits & BLOCKS != 0 && flags & LADDER != 0 => Contents::Ladder,
            bits if bits & BLOCKS != 0 && flags & SLICK != 0 => Contents::Slick,
            bits if bits & BLOCKS != 0 => Contents::Solid,
            bits if bits & LAVA != 0 => Contents::Lava,
            bits if bits & LIQUID != 0 => Contents::Water,
            _ => Contents::Empty,
        };
        Ok(Convex::new(contents, sides))
    }
}
