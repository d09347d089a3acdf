//! A prop's convex pieces as brushes, so that they become the same shapes as a map's own.

use glam::{BVec3, DVec3};
use surf_levels::internal::{Bounds, Brush, Contents, Plane};

use crate::assets::{Model, Piece};
use crate::model::{Convex, Effort, Pose, Prop, Solidity};
use crate::support::Error;
use crate::support::limits::MAX_BRUSH_SIDES;

/// Triangles whose normals' dot product is above this (0.008°) are one face.
const SAME_FACE: f64 = 1.0 - 1e-8;
/// A part of a normal below this is the rounding of a `.phy`'s metres.
const ROUNDING: f64 = 1e-6;

pub(super) fn brushes<'p>(
    prop: &'p Prop,
    model: &Model,
    effort: &mut Effort,
) -> Result<Vec<Brush<'p>>, Error> {
    let pose = Pose::new(prop.origin, prop.angles);
    let place = |corner: glam::Vec3| pose.point(corner.as_dvec3() * prop.scale);
    let mut solids = Vec::new();
    match prop.solidity {
        Solidity::None => {}
        // The game does not turn such a box, but grows it to hold the turned model.
        Solidity::Box => {
            let [min, max] = model.bounds;
            let side = |corner: u8| BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0);
            let corners = (0..8).map(|corner| place(glam::Vec3::select(side(corner), max, min)));
            let cuboid =
                |Bounds { min, max }| Convex::cuboid([min, max], Contents::Solid, &prop.model);
            solids.extend(Bounds::around(corners).map(cuboid));
        }
        Solidity::Physics => {
            for piece in model.pieces.iter().flatten() {
                let corners: Vec<DVec3> = piece.corners.iter().copied().map(place).collect();
                let planes = planes(piece, &corners);
                effort.spend_on_brush(planes.len())?;
                solids.push(Convex {
                    contents: Contents::Solid,
                    sides: (planes.into_iter().map(|plane| (plane, prop.model.as_str()))).collect(),
                });
            }
        }
    }
    let in_place = Pose::new(DVec3::ZERO, DVec3::ZERO);
    Ok(solids.iter().map(|solid| solid.placed(&in_place)).collect())
}

fn planes(piece: &Piece, corners: &[DVec3]) -> Vec<Plane> {
    let center = corners.iter().sum::<DVec3>() / corners.len().max(1) as f64;
    let mut planes: Vec<Plane> = Vec::new();
    for triangle in piece.triangles.iter().take(MAX_BRUSH_SIDES) {
        let Some(plane) = Plane::through(triangle.map(|corner| corners[corner])) else {
            continue;
        };
        let normal = plane.normal * -plane.height(center).signum();
        let is_rounding = normal.abs().cmplt(DVec3::splat(ROUNDING));
        let normal = DVec3::select(is_rounding, DVec3::ZERO, normal);
        let normal = normal / normal.length();
        if planes
            .iter()
            .all(|kept| kept.normal.dot(normal) < SAME_FACE)
        {
            // Through the outermost corner, since a thin triangle's own plane may cut others off.
            let heights = corners.iter().map(|&corner| normal.dot(corner));
            let distance = heights.fold(f64::NEG_INFINITY, f64::max);
            planes.push(Plane { normal, distance });
        }
    }
    planes
}
