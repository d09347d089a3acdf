//! A model's brushes and displacements.

use surf_levels::internal::Contents;

use super::displacement::Displacement;
use super::faces;
use super::lumps::SourceMap;
use super::record::Record;
use super::tree;
use crate::model::{Convex, Effort, Side, Solids, Surface, plane};
use crate::support::{Bytes, Error};

/// Solid, window, grate, moveable, player clip and monster.
const BLOCKS: u32 = 0x1 | 0x2 | 0x8 | 0x4000 | 0x1_0000 | 0x200_0000;
/// Slime and water.
const LIQUID: u32 = 0x10 | 0x20;
const LADDER: u32 = 0x2000_0000;

pub(super) fn of_model<'m>(
    map: &'m SourceMap,
    model: usize,
    effort: &mut Effort,
) -> Result<Solids<'m>, Error> {
    let mut solids = Solids::default();
    for brush in tree::brushes(map, model, effort)? {
        let brush = map.brushes.get(brush)?;
        let span = map.sides.span(brush.index(0)?, brush.index(4)?)?;
        effort.spend_on_brush(span.len())?;
        let (mut sides, mut bevels) = (Vec::with_capacity(span.len()), Vec::new());
        for index in span {
            let record = map.sides.get(index)?;
            match record.u8(if map.has_long_indices { 12 } else { 6 })? {
                0 => sides.push(side(map, record)?),
                _ => bevels.push(side(map, record)?),
            }
        }
        solids.convex.push(Convex {
            contents: contents(brush.u32(8)?),
            bevels: bevels.len(),
            sides: sides.into_iter().chain(bevels).collect(),
        });
    }
    let faces = faces::of_model(map, model)?;
    effort.steps.spend(faces.len())?;
    for face in faces {
        let record = Record::read(map, face)?;
        let Some(displacement) = Displacement::of(map, &record)? else {
            continue;
        };
        effort.triangles.spend(2 * displacement.vertices.len())?;
        if displacement.contents & BLOCKS != 0 && !displacement.lets_players_through {
            solids.surfaces.push(Surface {
                material: material(map, record.projection)?,
                columns: displacement.side,
                points: displacement.vertices.iter().map(|at| at.moved).collect(),
                is_two_sided: false,
            });
        }
    }
    Ok(solids)
}

fn contents(bits: u32) -> Contents {
    if bits & BLOCKS != 0 {
        if bits & LADDER != 0 {
            Contents::Ladder
        } else {
            Contents::Solid
        }
    } else if bits & LIQUID != 0 {
        Contents::Water
    } else {
        Contents::Empty
    }
}

fn side<'m>(map: &'m SourceMap, record: Bytes) -> Result<Side<'m>, Error> {
    let plane = plane(
        map.planes
            .get(record.short_or_long(0, map.has_long_indices)?)?,
    )?;
    let projection = map
        .nth_index(record, 0, 1)?
        .map(|index| map.projections.get(index));
    Ok((plane, material(map, projection.transpose()?)?))
}

fn material<'m>(map: &'m SourceMap, projection: Option<Bytes>) -> Result<&'m str, Error> {
    let texture = projection.map(|record| record.index(68)).transpose()?;
    let names = texture.and_then(|texture| map.materials.get(texture));
    Ok(names.map_or("", |names| &names.plain))
}
