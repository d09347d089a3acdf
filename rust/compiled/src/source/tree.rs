//! The tree that divides a map into leaves.

use std::collections::BTreeSet;

use glam::DVec3;
use surf_levels::internal::Bounds;

use super::lumps::SourceMap;
use crate::model::{Effort, Region, plane};
use crate::support::limits::MAX_BRUSH_SIDES;
use crate::support::{Bytes, Error};

/// The area of every solid leaf.
const NO_AREA: u32 = 0;
/// Map units by which a region's faces may lie outside its leaves' stored bounds.
const BOUNDS_ERROR: f64 = 16.0;

/// Those in the leaves under a model's head node.
pub(super) fn brushes(
    map: &SourceMap,
    model: usize,
    effort: &mut Effort,
) -> Result<BTreeSet<usize>, Error> {
    let (first, count) = if map.has_long_leaves {
        (44, 48)
    } else {
        (24, 26)
    };
    let mut brushes = BTreeSet::new();
    let mut waiting = vec![map.models.get(model)?.i32(36)?];
    while let Some(child) = waiting.pop() {
        effort.steps.spend(1)?;
        if let Ok(node) = usize::try_from(child) {
            let node = map.nodes.get(node)?;
            waiting.extend([node.i32(4)?, node.i32(8)?]);
            continue;
        }
        let leaf = map.leaves.get(!child as usize)?;
        let field = |at| leaf.short_or_long(at, map.has_long_leaves);
        let references = map.leaf_brushes.span(field(first)?, field(count)?)?;
        effort.steps.spend(references.len())?;
        for reference in references {
            brushes
                .insert((map.leaf_brushes.get(reference)?).short_or_long(0, map.has_long_indices)?);
        }
    }
    Ok(brushes)
}

/// A point in a wall has no area, and belongs to the region whose bounds it is in.
pub(super) fn region<'m>(map: &'m SourceMap, inside: DVec3) -> Option<Region<'m>> {
    let own = area_at(map, inside).ok().filter(|&area| area != NO_AREA)?;
    let leaves = map.leaves.iter().filter(|&leaf| area(map, leaf) == Ok(own));
    let Bounds { min, max } =
        Bounds::around(leaves.filter_map(|leaf| bounds(map, leaf).ok()).flatten())?;
    Some(Box::new(move |point| {
        point.cmpge(min - BOUNDS_ERROR).all()
            && point.cmple(max + BOUNDS_ERROR).all()
            && area_at(map, point).is_ok_and(|area| area == own || area == NO_AREA)
    }))
}

fn area_at(map: &SourceMap, point: DVec3) -> Result<u32, Error> {
    let mut child = map.models.get(0)?.i32(36)?;
    for _ in 0..MAX_BRUSH_SIDES {
        let Ok(node) = usize::try_from(child) else {
            return area(map, map.leaves.get(!child as usize)?);
        };
        let node = map.nodes.get(node)?;
        let is_in_front = plane(map.planes.get(node.index(0)?)?)?.height(point) >= 0.0;
        child = node.i32(if is_in_front { 4 } else { 8 })?;
    }
    Err(map.nodes.bytes().cut_short())
}

fn area(map: &SourceMap, leaf: Bytes) -> Result<u32, Error> {
    Ok(match map.has_long_leaves {
        true => leaf.u32(8)? & 0x1_ffff,
        false => u32::from(leaf.u16(6)?) & 0x1ff,
    })
}

fn bounds(map: &SourceMap, leaf: Bytes) -> Result<[DVec3; 2], Error> {
    if map.has_long_leaves {
        return Ok([leaf.point(12)?, leaf.point(24)?]);
    }
    let whole = |at| leaf.i16(at).map(f64::from);
    let corner = |at| Ok(DVec3::new(whole(at)?, whole(at + 2)?, whole(at + 4)?));
    Ok([corner(8)?, corner(14)?])
}
