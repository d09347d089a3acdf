//! Polygons, meshes and curved patches, with their light.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};
use surf_levels::internal::{Patch, PatchPlan, Sheet};
use surf_levels::limits::MAX_PATCH_SIDE;

use super::lumps::{LIGHTMAP_SIDE, Quake3Map};
use crate::assets::color::to_linear;
use crate::model::{Face, Light, Vertex};
use crate::support::limits::{MAX_MODEL_TRIANGLES, check_count};
use crate::support::{Bytes, Error};

const PATCH: u32 = 2;
/// The sample that leaves a texture as it is, and by how much the game lets light brighten one.
const WHITE: f32 = 80.0;
const MOST_GAIN: f32 = 1.6;

pub(super) fn drawn<'m>(map: &'m Quake3Map, face: usize) -> Result<Face<'m>, Error> {
    let record = map.faces.get(face)?;
    let (vertices, triangles) = match patch(map, face)? {
        Some((columns, vertices)) => {
            let triangles = patch_triangles(columns, &vertices);
            (vertices, triangles)
        }
        None => {
            let corners = record.index(16)?.max(record.index(24)?);
            check_count("triangles to a face", corners / 3, MAX_MODEL_TRIANGLES)?;
            let vertices = vertices(map, record)?;
            let triangles = triangles(map, record, vertices.len())?;
            (vertices, triangles)
        }
    };
    let number = record.index(28)?;
    let light = map.lightmaps.get(number).ok().map(|page| Light {
        width: LIGHTMAP_SIDE,
        height: LIGHTMAP_SIDE,
        shared: Some(number),
        fill: Light::fill_by(move |at| {
            page.data
                .as_chunks()
                .0
                .get(at)
                .copied()
                .map_or(Vec3::ZERO, decode)
        }),
    });
    Ok(Face {
        vertices,
        triangles,
        light,
    })
}

/// The count of columns and the vertices of a face's grid, if it is a patch.
pub(super) fn patch(map: &Quake3Map, face: usize) -> Result<Option<(usize, Vec<Vertex>)>, Error> {
    let record = map.faces.get(face)?;
    if record.u32(8)? != PATCH {
        return Ok(None);
    }
    let (columns, rows) = (record.index(96)?, record.index(100)?);
    let is_sound = |side: usize| side % 2 == 1 && (3..=MAX_PATCH_SIDE).contains(&side);
    if !is_sound(columns) || !is_sound(rows) || record.index(16)? != rows * columns {
        return Err(record.cut_short());
    }
    let controls = vertices(map, record)?;
    let patch = Patch {
        line: 0,
        material: "",
        rows,
        columns,
        controls: controls
            .iter()
            .map(|at| (at.position, DVec2::ZERO))
            .collect(),
    };
    let plan = PatchPlan::new(&patch);
    check_count(
        "triangles to a patch",
        plan.triangle_count(),
        MAX_MODEL_TRIANGLES,
    )?;
    let mix = |weights: [(usize, f64); 9]| {
        let parts = || {
            weights
                .iter()
                .map(|&(control, weight)| (controls[control], weight))
        };
        let normal: DVec3 = parts().map(|(at, weight)| at.normal * weight).sum();
        Vertex {
            position: parts().map(|(at, weight)| at.position * weight).sum(),
            normal: normal.normalize_or(DVec3::Z),
            uv: parts().map(|(at, weight)| at.uv * weight as f32).sum(),
            sample: parts().map(|(at, weight)| at.sample * weight as f32).sum(),
            color: parts()
                .map(|(at, weight)| at.color * weight as f32)
                .sum::<Vec4>(),
        }
    };
    Ok(Some((plan.columns(), plan.weights().map(mix).collect())))
}

/// The file's rows are a `.map`'s columns, so the sheet faces the other way.
fn patch_triangles(columns: usize, vertices: &[Vertex]) -> Vec<[usize; 3]> {
    let points = vertices.iter().map(|at| (at.position, DVec2::ZERO));
    let triangles = Sheet::new(columns, points.collect()).triangles();
    triangles.into_iter().map(|[a, b, c]| [a, c, b]).collect()
}

fn vertices(map: &Quake3Map, face: Bytes) -> Result<Vec<Vertex>, Error> {
    let is_lit_by_vertex = map.is_lit && face.index(28)? >= map.lightmaps.len();
    let vertex = |index| {
        let record = map.vertices.get(index)?;
        let pair = |at| Ok::<_, Error>(Vec2::new(record.f32(at)?, record.f32(at + 4)?));
        Ok(Vertex {
            position: record.point(0)?,
            normal: record.vec3(28)?.as_dvec3().normalize_or(DVec3::Z),
            uv: pair(12)?,
            sample: pair(20)? * LIGHTMAP_SIDE as f32 - 0.5,
            color: match is_lit_by_vertex {
                true => decode(record.array(40)?).min(Vec3::ONE).extend(0.0),
                false => Vertex::PLAIN,
            },
        })
    };
    map.vertices
        .span(face.index(12)?, face.index(16)?)?
        .map(vertex)
        .collect()
}

fn triangles(map: &Quake3Map, face: Bytes, vertices: usize) -> Result<Vec<[usize; 3]>, Error> {
    let corner = |index| {
        let corner = Some(map.indices.get(index)?.index(0)?).filter(|&corner| corner < vertices);
        corner.ok_or_else(|| map.indices.bytes().cut_short())
    };
    let corners = map
        .indices
        .span(face.index(20)?, face.index(24)?)?
        .map(corner);
    Ok(corners
        .collect::<Result<Vec<_>, _>>()?
        .as_chunks()
        .0
        .to_vec())
}

/// Light that is too bright keeps its hue.
fn decode(sample: [u8; 3]) -> Vec3 {
    let color = Vec3::from(sample.map(f32::from)) / WHITE;
    to_linear(color / (color.max_element() / MOST_GAIN).max(1.0))
}
