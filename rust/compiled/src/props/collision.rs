//! A prop's convex pieces as brushes, so that they become the same shapes as a map's own.

use glam::{BVec3, DVec3, Vec3};
use surf_levels::internal::{Bounds, Brushwork, Contents, Grid, Plane};

use crate::assets::{Model, Piece};
use crate::model::{Convex, Effort, Pose, Prop, Solidity};
use crate::support::Error;
use crate::support::limits::MAX_BRUSH_SIDES;

/// Triangles whose normals' dot product is above this (0.008°) are one face.
const SAME_FACE: f64 = 1.0 - 1e-8;
/// A part of a normal below this is the rounding of a `.phy`'s metres.
const ROUNDING: f64 = 1e-6;
/// A piece that is thinner than this, in map units, has no inside and blocks as triangles.
const FLAT: f64 = 0.05;

pub(super) fn brushwork<'p>(
    prop: &'p Prop,
    model: &Model,
    effort: &mut Effort,
) -> Result<Brushwork<'p>, Error> {
    let pose = Pose::new(prop.origin, prop.angles);
    let place = |corner: Vec3| pose.point(corner.as_dvec3() * prop.scale);
    let (mut solids, mut grids, name) = (Vec::new(), Vec::new(), prop.model.as_str());
    match prop.solidity {
        Solidity::None => {}
        // The game does not turn such a box, but grows it to hold the turned model.
        Solidity::Box => {
            let [min, max] = model.bounds;
            let side = |corner: u8| BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0);
            let corners = (0..8).map(|corner| place(Vec3::select(side(corner), max, min)));
            let cuboid = |Bounds { min, max }| Convex::cuboid([min, max], Contents::Solid, name);
            solids.extend(Bounds::around(corners).map(cuboid));
        }
        Solidity::Physics => {
            for piece in model.pieces.iter().flatten() {
                effort.triangles.spend(piece.triangles.len().max(1))?;
                let corners: Vec<DVec3> = piece.corners.iter().copied().map(place).collect();
                let planes = planes(piece, &corners);
                let is_flat =
                    |plane: &Plane| corners.iter().all(|&corner| plane.height(corner) > -FLAT);
                if piece.triangles.len() > MAX_BRUSH_SIDES || planes.iter().any(is_flat) {
                    grids.extend(piece.triangles.iter().map(|&[a, b, c]| Grid {
                        material: name,
                        columns: 2,
                        points: [a, b, c, c].map(|corner| corners[corner]).into(),
                        is_two_sided: true,
                    }));
                } else {
                    let sides = planes.into_iter().map(|plane| (plane, name));
                    solids.push(Convex::new(Contents::Solid, sides.collect()));
                }
            }
        }
    }
    let in_place = Pose::new(DVec3::ZERO, DVec3::ZERO);
    Ok(Brushwork {
        brushes: solids.iter().map(|solid| solid.placed(&in_place)).collect(),
        grids,
        ..Brushwork::default()
    })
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
