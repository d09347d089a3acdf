//! A four-sided face that a grid of moves has bent.

use glam::{DVec2, DVec3};
use surf_levels::limits::MAX_DISPLACEMENT_POWER;

use super::lumps::SourceMap;
use super::record::Record;
use crate::support::Error;

/// Both bits must be set: the upper one says that the field holds flags.
const NO_HULL_COLLISION: u32 = 0x8000_0004;

pub(super) struct Displacement {
    pub side: usize,
    /// In the order of a `Sheet`, whose rows are the file's columns.
    pub vertices: Vec<Moved>,
    pub contents: u32,
    pub lets_players_through: bool,
}

pub(super) struct Moved {
    /// On the face, where its texture is measured.
    pub flat: DVec3,
    pub moved: DVec3,
    /// How far along the lightmap's two axes it is, from 0 to 1.
    pub along: DVec2,
    /// The share of the second texture.
    pub blend: f32,
}

impl Displacement {
    /// `None` if the face is flat.
    pub fn of(map: &SourceMap, face: &Record) -> Result<Option<Self>, Error> {
        let Some(index) = face.displacement else {
            return Ok(None);
        };
        let record = map.displacements.get(index)?;
        let (start, first, power) = (record.point(0)?, record.index(12)?, record.u32(20)?);
        let corners: Result<[DVec3; 4], _> = face.corners(map)?.try_into();
        let (Ok(mut corners), 1..=MAX_DISPLACEMENT_POWER) = (corners, power) else {
            return Err(record.cut_short());
        };
        let distance = |at: &usize| corners[*at].distance_squared(start);
        let nearest = (0..4).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        corners.rotate_left(nearest.unwrap_or(0));
        let side = (1 << power) + 1;
        map.displacement_vertices.span(first, side * side)?;
        let vertex = |at: usize| {
            let (row, column) = (at % side, at / side);
            let stored = map.displacement_vertices.get(first + row * side + column)?;
            let along = DVec2::new(column as f64, row as f64) / (side - 1) as f64;
            let [near, far] = [(0, 1), (3, 2)].map(|(a, b)| corners[a].lerp(corners[b], along.y));
            let flat = near.lerp(far, along.x);
            let offset = (stored.vec3(0)? * stored.f32(12)?).as_dvec3();
            let blend = stored.f32(16)? / 255.0;
            Ok(Moved {
                flat,
                moved: flat
                    + if offset.is_finite() {
                        offset
                    } else {
                        DVec3::ZERO
                    },
                along,
                blend: if blend > 0.0 { blend.min(1.0) } else { 0.0 },
            })
        };
        Ok(Some(Self {
            side,
            vertices: (0..side * side).map(vertex).collect::<Result<_, Error>>()?,
            contents: record.u32(32)?,
            lets_players_through: record.u32(24)? & NO_HULL_COLLISION == NO_HULL_COLLISION,
        }))
    }
}
