//! Quake's and GoldSrc's paletted textures, whose names say how they are drawn.

use glam::Vec3;

use super::color::to_linear;
use super::data::{Blend, Encoding, Material, Texture};
use super::image::check_dimensions;
use super::palette::Palette;
use crate::support::{Bytes, Error};

/// In a texture whose name begins with a brace.
const CLEAR: u8 = 255;
/// From here on, Quake's colours need no light.
const FIRST_BRIGHT: u8 = 224;

/// From a texture's header on.
#[derive(Clone, Copy)]
pub(super) struct Miptex<'a>(Bytes<'a>);

impl<'a> Miptex<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Bytes::new("the texture", bytes))
    }

    pub fn name(self) -> Result<String, Error> {
        Ok(self.0.text(0, 16)?.to_lowercase())
    }

    /// Otherwise they are in a `.wad`.
    pub fn has_pixels(self) -> bool {
        self.0.u32(24).is_ok_and(|offset| offset != 0)
    }

    /// GoldSrc's, which follows the last mipmap.
    pub fn own_palette(self) -> Option<&'a Palette> {
        let (width, height) = self.size().ok()?;
        let smallest = self.0.rest(self.0.index(36).ok()?).ok()?;
        let colors = smallest.rest((width / 8) * (height / 8) + 2).ok()?;
        colors.data.as_chunks().0.first_chunk()
    }

    /// The material has no texture yet. `shared` is Quake's palette, for a texture with none.
    pub fn decode(
        self,
        name: &str,
        shared: Option<&Palette>,
    ) -> Result<(Material, Texture), Error> {
        let (width, height) = self.size()?;
        let indices = self.0.slice(self.0.index(24)?, width * height)?.data;
        let palette = (shared.or_else(|| self.own_palette()))
            .ok_or_else(|| Error::new("the texture's palette is missing"))?;
        let mut material = Material::plain(name);
        let is_cutout = name.starts_with('{');
        let mean = mean(indices, palette, is_cutout);
        if is_cutout {
            material.blend = Blend::Cutout(0.5);
        } else if name.starts_with(['*', '!']) {
            let is_clear = !["lava", "tele"].iter().any(|word| name.contains(word));
            material.water = is_clear.then(|| to_linear(mean / 255.0));
            material.is_unlit = !is_clear;
        } else if shared.is_some() {
            material.glows_by_alpha = indices.iter().any(|&index| index >= FIRST_BRIGHT);
        }
        let colors: [[u8; 4]; 256] = std::array::from_fn(|index| {
            let is_dull = material.glows_by_alpha && index < FIRST_BRIGHT.into();
            let [red, green, blue] = palette[index];
            match is_cutout && index == usize::from(CLEAR) {
                // Filtering would spread the key colour around the edges.
                true => [mean.x as u8, mean.y as u8, mean.z as u8, 0],
                false => [red, green, blue, if is_dull { 0 } else { 255 }],
            }
        });
        let pixels: Vec<_> = indices
            .iter()
            .map(|&index| colors[usize::from(index)])
            .collect();
        let texture = Texture {
            width: width as u32,
            height: height as u32,
            encoding: Encoding::Rgba8,
            has_mipmaps: false,
            bytes: pixels.into_flattened(),
        };
        Ok((material, texture))
    }

    fn size(self) -> Result<(usize, usize), Error> {
        let (width, height) = (self.0.index(16)?, self.0.index(20)?);
        check_dimensions(width, height).map(|()| (width, height))
    }
}

/// Of the pixels that are seen, from 0 to 255.
fn mean(indices: &[u8], palette: &Palette, is_cutout: bool) -> Vec3 {
    let mut counts = [0_u32; 256];
    indices
        .iter()
        .for_each(|&index| counts[usize::from(index)] += 1);
    if is_cutout {
        counts[usize::from(CLEAR)] = 0;
    }
    let weigh = |(color, count): (&[u8; 3], u32)| Vec3::from(color.map(f32::from)) * count as f32;
    let sum: Vec3 = palette.iter().zip(counts).map(weigh).sum();
    sum / counts.iter().sum::<u32>().max(1) as f32
}
