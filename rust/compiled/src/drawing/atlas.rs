//! Packs lightmaps onto shelves, in the order that they come.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::model::Light;
use crate::model::looks::Lightmap;
use crate::support::Error;
use crate::support::limits::{Budget, MAX_LIGHTMAP_SAMPLES, check_count};

/// The largest texture that every browser takes.
const PAGE_SIDE: usize = 2048;
const SAMPLE_BYTES: usize = 4;
/// Light beyond this is white on any texture, and would spread when it is filtered.
const BRIGHTEST: f32 = 16.0;

/// Where a lightmap lies.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub page: usize,
    /// The middle of its first sample, and the way from there to its last.
    first: Vec2,
    span: Vec2,
    pub mean: Vec3,
}

impl Tile {
    /// In samples of its page. It stays on the tile, so tiles need no borders.
    pub fn locate(&self, sample: Vec2) -> Vec2 {
        let sample = if sample.is_finite() {
            sample
        } else {
            Vec2::ZERO
        };
        self.first + sample.clamp(Vec2::ZERO, self.span)
    }
}

pub(super) struct Atlas {
    pages: Vec<Lightmap>,
    /// Where the last page's open shelf of each height goes on.
    shelves: HashMap<usize, [usize; 2]>,
    shared: HashMap<usize, Tile>,
    white: Option<Tile>,
    samples: Budget,
    row: Vec<Vec3>,
}

impl Atlas {
    pub fn new() -> Self {
        Self {
            pages: Vec::new(),
            shelves: HashMap::new(),
            shared: HashMap::new(),
            white: None,
            samples: Budget::new("lightmap samples", MAX_LIGHTMAP_SAMPLES),
            row: Vec::new(),
        }
    }

    pub fn add(&mut self, light: Option<Light>) -> Result<Tile, Error> {
        let Some(light) = light else {
            return self.white();
        };
        let shared = light.shared;
        if let Some(&tile) = shared.and_then(|number| self.shared.get(&number)) {
            return Ok(tile);
        }
        let tile = self.paint(light)?;
        self.shared.extend(shared.map(|number| (number, tile)));
        Ok(tile)
    }

    pub fn finish(self) -> Vec<Lightmap> {
        self.pages
    }

    /// On the page in hand, so that it costs no draw call.
    fn white(&mut self) -> Result<Tile, Error> {
        if let Some(tile) = self.white.filter(|tile| tile.page + 1 == self.pages.len()) {
            return Ok(tile);
        }
        let tile = self.paint(Light {
            width: 1,
            height: 1,
            shared: None,
            fill: Light::fill_by(|_| Vec3::ONE),
        })?;
        Ok(*self.white.insert(tile))
    }

    fn paint(&mut self, light: Light) -> Result<Tile, Error> {
        let (width, height) = (light.width.max(1), light.height.max(1));
        check_count("samples along a lightmap", width.max(height), PAGE_SIDE)?;
        let [x, y] = self.find_room(width, height)?;
        let page = self.pages.len() - 1;
        let texels = self.pages[page].texels.as_chunks_mut::<SAMPLE_BYTES>().0;
        let mut sum = Vec3::ZERO;
        self.row.resize(width, Vec3::ZERO);
        for (index, row) in (texels.chunks_exact_mut(PAGE_SIDE).skip(y).take(height)).enumerate() {
            (light.fill)(index * width, &mut self.row);
            let samples = (self.row.iter()).map(|sample| sample.min(Vec3::splat(BRIGHTEST)));
            sum += samples.clone().sum::<Vec3>();
            for (texel, sample) in row[x..x + width].iter_mut().zip(samples) {
                *texel = rgb9e5(sample).to_le_bytes();
            }
        }
        Ok(Tile {
            page,
            first: Vec2::new(x as f32, y as f32) + 0.5,
            span: Vec2::new(width as f32, height as f32) - 1.0,
            mean: sum / (width * height) as f32,
        })
    }

    /// On the last page, which may be a new one.
    fn find_room(&mut self, width: usize, height: usize) -> Result<[usize; 2], Error> {
        // Few kinds of shelf, and none wastes over a fifth of itself.
        let height = height.next_multiple_of((height.next_power_of_two() / 8).max(1));
        let open = self.shelves.get(&height).copied();
        let [x, y] = match open.filter(|[x, _]| x + width <= PAGE_SIDE) {
            Some(place) => place,
            None => [0, self.add_shelf(height)?],
        };
        self.shelves.insert(height, [x + width, y]);
        Ok([x, y])
    }

    fn add_shelf(&mut self, height: usize) -> Result<usize, Error> {
        self.samples.spend(height * PAGE_SIDE)?;
        if (self.pages.last()).is_none_or(|page| page.height + height > PAGE_SIDE) {
            self.shelves.clear();
            self.pages.push(Lightmap {
                width: PAGE_SIDE,
                height: 0,
                texels: Vec::new(),
            });
        }
        let last = self.pages.len() - 1;
        let page = &mut self.pages[last];
        page.height += height;
        (page.texels).resize(page.height * PAGE_SIDE * SAMPLE_BYTES, 0);
        Ok(page.height - height)
    }
}

/// Three 9-bit fractions, and the 5-bit power of two that they share.
fn rgb9e5(color: Vec3) -> u32 {
    const FLOAT_BIAS: u32 = 127;
    const BIAS: u32 = 15;
    let power = ((color.max_element().to_bits() >> 23 & 0xff) + 1).max(FLOAT_BIAS - BIAS);
    let scale = f32::from_bits((2 * FLOAT_BIAS + 9 - power) << 23);
    // At this size a float's last bits are a whole number, so the sum rounds with no conversion.
    const WHOLE: f32 = 8_388_608.0;
    let parts = (color * scale).min(Vec3::splat(511.0)) + WHOLE;
    let [red, green, blue] = parts.to_array().map(|part| part.to_bits() & 511);
    red | green << 9 | blue << 18 | (power + BIAS - FLOAT_BIAS) << 27
}
