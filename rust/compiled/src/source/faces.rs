//! Drawn faces, with their light.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3};
use surf_levels::internal::Sheet;

use super::displacement::{Displacement, Moved};
use super::lumps::SourceMap;
use super::record::Record;
use crate::model::{Face, Light, Styles, Vertex};
use crate::support::{Bytes, Error};

/// It has three more lightmaps for each style, after the plain one.
const BUMPED: u32 = 0x800;
const NO_STYLE: u8 = 255;
const SAMPLE_BYTES: usize = 4;

pub(super) fn of_model(map: &SourceMap, model: usize) -> Result<Range<usize>, Error> {
    let model = map.models.get(model)?;
    map.faces.span(model.index(40)?, model.index(44)?)
}

pub(super) fn drawn<'m>(
    map: &'m SourceMap,
    face: usize,
    styles: &Styles,
) -> Result<Face<'m>, Error> {
    let record = Record::read(map, face)?;
    let projection = (record.projection).ok_or_else(|| map.faces.bytes().cut_short())?;
    let texture = map.textures.get(projection.index(68)?);
    let size = texture
        .and_then(|texture| Ok(DVec2::new(texture.i32(16)?.into(), texture.i32(20)?.into())));
    let size = size.unwrap_or_default().max(DVec2::ONE);
    let axes = |at| Ok::<_, Error>([projection.projection(at)?, projection.projection(at + 16)?]);
    let project = |axes: [glam::DVec4; 2], point: DVec3| {
        DVec2::from(axes.map(|axis| axis.dot(point.extend(1.0))))
    };
    let (texture_axes, light_axes) = (axes(0)?, axes(32)?);
    let uv = |point| (project(texture_axes, point) / size).as_vec2();
    let pair = |at| {
        Ok::<_, Error>(DVec2::new(
            record.lighting.i32(at)?.into(),
            record.lighting.i32(at + 4)?.into(),
        ))
    };
    let (least, span) = (pair(12)?, pair(20)?);
    let is_bumped = projection.u32(64)? & BUMPED != 0;
    let light = light(map, record.lighting, is_bumped, styles)?;
    let Some(Displacement { side, vertices, .. }) = Displacement::of(map, &record)? else {
        let mapping = |point| [uv(point), (project(light_axes, point) - least).as_vec2()];
        return Ok(Face::polygon(&record.corners(map)?, light, mapping));
    };
    let sheet = Sheet::new(
        side,
        vertices.iter().map(|at| (at.moved, DVec2::ZERO)).collect(),
    );
    let triangles = if sheet.is_within_limits() {
        sheet.triangles()
    } else {
        Vec::new()
    };
    let vertex = |(at, normal): (&Moved, DVec3)| Vertex {
        position: at.moved,
        normal,
        uv: uv(at.flat),
        sample: (at.along * span).as_vec2(),
        color: Vertex::PLAIN.with_w(at.blend),
    };
    Ok(Face {
        vertices: vertices
            .iter()
            .zip(sheet.smooth_normals(&triangles))
            .map(vertex)
            .collect(),
        triangles,
        light,
    })
}

/// The sum of the styles that are on. `None` if the face has no lightmap.
fn light<'m>(
    map: &'m SourceMap,
    lighting: Bytes,
    is_bumped: bool,
    on: &Styles,
) -> Result<Option<Light<'m>>, Error> {
    let styles: [u8; 4] = lighting.array(0)?;
    let offset = usize::try_from(lighting.i32(4)?).ok();
    let Some(offset) = offset.filter(|_| map.light.len() > 0 && styles[0] != NO_STYLE) else {
        return Ok(None);
    };
    let [width, height] =
        [lighting.index(20)?, lighting.index(24)?].map(|span| span.saturating_add(1));
    let length = width.saturating_mul(height).saturating_mul(SAMPLE_BYTES);
    let stride = length.saturating_mul(if is_bumped { 4 } else { 1 });
    // Later versions put data of unstated length between the styles.
    let readable = if map.version <= 20 { styles.len() } else { 1 };
    let styles = styles
        .into_iter()
        .take(readable)
        .take_while(|&style| style != NO_STYLE);
    let mut layers: Vec<&[[u8; SAMPLE_BYTES]]> = Vec::new();
    for (nth, _) in styles
        .enumerate()
        .filter(|&(_, style)| on[usize::from(style)])
    {
        let start = offset.saturating_add(stride.saturating_mul(nth));
        layers.push(map.light.bytes().slice(start, length)?.data.as_chunks().0);
    }
    let fill = move |first: usize, row: &mut [Vec3]| {
        row.fill(Vec3::ZERO);
        for layer in &layers {
            let samples = layer.get(first..).unwrap_or_default();
            (row.iter_mut().zip(samples)).for_each(|(light, sample)| *light += decode(*sample));
        }
    };
    Ok(Some(Light {
        width,
        height,
        shared: None,
        fill: Box::new(fill),
    }))
}

fn decode([red, green, blue, exponent]: [u8; SAMPLE_BYTES]) -> Vec3 {
    let power = (i32::from(exponent as i8).clamp(-100, 100) + 127) as u32;
    Vec3::new(red.into(), green.into(), blue.into()) * (f32::from_bits(power << 23) * (1.0 / 255.0))
}
