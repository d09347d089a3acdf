//! These maps keep no brushes, so each solid or liquid leaf of the drawing tree stands for one.
//!
//! The trees that the games collide with are no use: they are already grown by the player's box,
//! and by a rule that differs between compilers.

use glam::DVec3;
use surf_levels::internal::{Contents, Plane};

use super::faces::Record;
use super::lumps::QuakeMap;
use crate::model::{Convex, Effort, plane};
use crate::support::limits::{MAX_BRUSH_SIDES, check_count};
use crate::support::{Bytes, Error};

/// Map units of the void around a model that are kept as its outer walls.
const MARGIN: f64 = 64.0;
/// How many of the faces on a node's plane are weighed for the material of a cell's side.
const MAX_FACES_COMPARED: usize = 16;

pub(super) fn of_model<'m>(
    map: &'m QuakeMap,
    model: usize,
    blocks: bool,
    effort: &mut Effort,
) -> Result<Vec<Convex<'m>>, Error> {
    let record = map.models.get(model)?;
    let [min, max] = [record.point(0)?, record.point(12)?];
    let outer = Convex::cuboid([min - MARGIN, max + MARGIN], Contents::Solid, "").sides;
    let mut cells = Vec::new();
    // The planes from the root down, each with the node that it came from and its side of that.
    let mut path: Vec<(Plane, Bytes, bool)> = Vec::new();
    let mut waiting = vec![(record.i32(36)?, 0, None)];
    while let Some((child, depth, turn)) = waiting.pop() {
        effort.steps.spend(1)?;
        check_count("levels in its tree", depth, MAX_BRUSH_SIDES - outer.len())?;
        path.truncate(depth);
        path.extend(turn);
        if let Ok(node) = usize::try_from(child) {
            let node = map.nodes.get(node)?;
            let split = plane(map.planes.get(node.index(0)?)?)?;
            let flipped = Plane {
                normal: -split.normal,
                distance: -split.distance,
            };
            waiting.push((
                child_of(map, node, 1)?,
                path.len(),
                Some((split, node, true)),
            ));
            waiting.push((
                child_of(map, node, 0)?,
                path.len(),
                Some((flipped, node, false)),
            ));
        } else if let Some(contents) = contents(map.leaves.get(!child as usize)?.i32(0)?) {
            effort.spend_on_brush(path.len() + outer.len())?;
            let near = path
                .last()
                .map(|&(_, node, _)| center(map, node))
                .transpose()?;
            let side = |&(plane, node, is_behind): &(Plane, Bytes, bool)| {
                Ok((
                    plane,
                    material(map, node, is_behind, near.unwrap_or_default())?,
                ))
            };
            let sides = path.iter().map(side).chain(outer.iter().copied().map(Ok));
            cells.push(Convex::new(contents, sides.collect::<Result<_, Error>>()?));
        }
    }
    // A trigger that is made of clip brushes is in no leaf.
    if cells.is_empty() && !blocks {
        cells.push(Convex::cuboid([min, max], Contents::Empty, ""));
    }
    Ok(cells)
}

fn contents(number: i32) -> Option<Contents> {
    const SOLID: i32 = -2;
    const LAVA: i32 = -5;
    const SKY: i32 = -6;
    match number {
        SOLID | SKY => Some(Contents::Solid),
        LAVA => Some(Contents::Lava),
        // Water and slime, and water with a current.
        -4..=-3 | -14..=-9 => Some(Contents::Water),
        _ => None,
    }
}

/// A node's number, or the complement of a leaf's.
fn child_of(map: &QuakeMap, node: Bytes, side: usize) -> Result<i32, Error> {
    if map.has_long_indices {
        return node.i32(4 + 4 * side);
    }
    // Large maps use the sign bit for nodes too.
    let child = node.u16(4 + 2 * side)?;
    let is_node = usize::from(child) < map.nodes.len();
    Ok(i32::from(child) - if is_node { 0 } else { 0x1_0000 })
}

fn center(map: &QuakeMap, node: Bytes) -> Result<DVec3, Error> {
    if map.has_long_indices {
        return Ok(node.vec3(12)?.midpoint(node.vec3(24)?).as_dvec3());
    }
    let middle = |at| Ok(f64::from(node.i16(at)?).midpoint(node.i16(at + 6)?.into()));
    Ok(DVec3::new(middle(8)?, middle(10)?, middle(12)?))
}

/// Of the face on a node's plane that looks away from a cell, and lies nearest to it.
fn material<'m>(
    map: &'m QuakeMap,
    node: Bytes,
    is_behind: bool,
    near: DVec3,
) -> Result<&'m str, Error> {
    let (first, count) = if map.has_long_indices {
        (36, 40)
    } else {
        (20, 22)
    };
    let field = |at| node.short_or_long(at, map.has_long_indices);
    let mut nearest = (f64::INFINITY, "");
    for face in map
        .faces
        .span(field(first)?, field(count)?)?
        .take(MAX_FACES_COMPARED)
    {
        let face = Record::read(map, face)?;
        if face.is_reversed != is_behind {
            let distance = face.first_corner(map)?.distance_squared(near);
            if distance < nearest.0 {
                nearest = (distance, map.texture(face.texture()?)?.name.as_str());
            }
        }
    }
    Ok(nearest.1)
}
