//! Drawn faces, with their light.

use glam::{DVec2, DVec3, Vec3};
use surf_levels::Look;

use super::lumps::QuakeMap;
use crate::assets::color::to_linear;
use crate::model::{Face, Finish, Light, Styles};
use crate::support::{Bytes, Error};

/// Texels between two samples of light.
const SAMPLE_SPACING: f64 = 16.0;
/// A sky or a liquid, which has no lightmap.
const SPECIAL: u32 = 1;
const NO_STYLE: u8 = 255;
/// The sample that leaves a texture as it is. Brighter ones brighten it.
const WHITE: f32 = 128.0;
const TOOLS: [&str; 8] = [
    "aaatrigger",
    "trigger",
    "clip",
    "skip",
    "null",
    "hint",
    "origin",
    "bevel",
];

pub(super) struct Record<'m> {
    /// Whether it faces against its plane.
    pub is_reversed: bool,
    first_edge: usize,
    edges: usize,
    projection: Bytes<'m>,
    /// Four styles, and an offset.
    lighting: Bytes<'m>,
}

impl<'m> Record<'m> {
    pub fn read(map: &'m QuakeMap, face: usize) -> Result<Self, Error> {
        let record = map.faces.get(face)?;
        let size = if map.has_long_indices { 4 } else { 2 };
        let field = |at| record.short_or_long(at, map.has_long_indices);
        Ok(Self {
            is_reversed: field(size)? != 0,
            first_edge: record.index(2 * size)?,
            edges: field(2 * size + 4)?,
            projection: map.projections.get(field(3 * size + 4)?)?,
            lighting: record.rest(4 * size + 4)?,
        })
    }

    pub fn texture(&self) -> Result<usize, Error> {
        self.projection.index(32)
    }

    pub fn first_corner(&self, map: &QuakeMap) -> Result<DVec3, Error> {
        map.outline.corner(self.first_edge)
    }

    pub fn finish(&self, map: &QuakeMap) -> Result<(Finish, Look), Error> {
        let name = map.texture(self.texture()?)?.name.as_str();
        let finish = match name {
            _ if name.starts_with("sky") => Finish::Sky,
            _ if TOOLS.contains(&name) || name.starts_with('*') && name.ends_with("skip") => {
                Finish::Hidden
            }
            _ => Finish::Material(self.texture()?),
        };
        let look = match name.bytes().next() {
            Some(b'*' | b'!') if !name.contains("lava") && !name.contains("tele") => Look::Water,
            Some(b'{') => Look::Glass,
            _ => Look::Opaque,
        };
        Ok((finish, look))
    }

    pub fn drawn(&self, map: &'m QuakeMap, styles: &Styles) -> Result<Face<'m>, Error> {
        let corners = map.outline.corners(self.first_edge, self.edges)?;
        let axes = [
            self.projection.projection(0)?,
            self.projection.projection(16)?,
        ];
        // Rounded as the compilers do, or a lightmap's rows would be one sample off.
        let texel = |point: DVec3| {
            DVec2::from(axes.map(|axis| f64::from(axis.dot(point.extend(1.0)) as f32)))
        };
        let samples = || corners.iter().map(|&corner| texel(corner) / SAMPLE_SPACING);
        let least = samples().fold(DVec2::INFINITY, DVec2::min).floor();
        let span = samples().fold(DVec2::NEG_INFINITY, DVec2::max).ceil() - least;
        let size = match map.texture(self.texture()?)?.stored {
            Some(header) => DVec2::new(header.u32(16)?.into(), header.u32(20)?.into()),
            None => DVec2::ZERO,
        };
        let mapping = |point| {
            let texel = texel(point);
            [texel / size.max(DVec2::ONE), texel / SAMPLE_SPACING - least].map(|at| at.as_vec2())
        };
        Ok(Face::polygon(
            &corners,
            self.light(map, span, styles)?,
            mapping,
        ))
    }

    /// The sum of the styles that are on.
    fn light(
        &self,
        map: &'m QuakeMap,
        span: DVec2,
        on: &Styles,
    ) -> Result<Option<Light<'m>>, Error> {
        if map.light.data.is_empty() || self.projection.u32(36)? & SPECIAL != 0 {
            return Ok(None);
        }
        let [width, height] = span
            .to_array()
            .map(|span| (span as usize).saturating_add(1));
        let channels = if map.is_goldsrc { 3 } else { 1 };
        let count = width.saturating_mul(height);
        let length = count.saturating_mul(channels);
        let styles = self
            .lighting
            .array::<4>(0)?
            .into_iter()
            .take_while(|&style| style != NO_STYLE);
        let offset = self.lighting.index(4)?;
        let layer = |(nth, _): (usize, u8)| {
            let start = offset.saturating_add(length.saturating_mul(nth));
            map.light.slice(start, length).ok()
        };
        // A face that no light reaches has no layer.
        let layers: Vec<Bytes> = (styles
            .enumerate()
            .filter(|&(_, style)| on[usize::from(style)]))
        .filter_map(layer)
        .collect();
        let [width, height] = if layers.is_empty() {
            [1, 1]
        } else {
            [width, height]
        };
        let sample = move |at: usize| {
            let color = |layer: &Bytes| {
                [0, 1, 2].map(|part| f32::from(layer.data[at * channels + part % channels]))
            };
            to_linear(layers.iter().map(color).map(Vec3::from).sum::<Vec3>() / WHITE)
        };
        Ok(Some(Light {
            width,
            height,
            shared: None,
            fill: Light::fill_by(sample),
        }))
    }
}
