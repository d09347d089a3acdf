//! Source's textures. Compressed ones stay compressed.

use super::color::to_srgb;
use super::data::{Encoding, Texture};
use super::image::check_dimensions;
use crate::support::{Bytes, Error};

const CUBE_MAP: u32 = 0x4000;

/// How a file stores its pixels.
#[derive(Clone, Copy)]
enum Layout {
    /// Bytes to each block of four by four.
    Blocks(usize, Encoding),
    /// Bytes to each pixel, and how they become RGBA.
    Pixels(usize, fn(&[u8]) -> [u8; 4]),
}

/// The first frame, with its mipmaps if it has them all.
pub(super) fn read(file: &[u8]) -> Result<Texture, Error> {
    let file = Bytes::new("the texture", file);
    if &file.array(0)? != b"VTF\0" || file.u32(4)? != 7 {
        return Err(Error::new("it is not a VTF texture"));
    }
    let (width, height) = (file.u16(16)?.into(), file.u16(18)?.into());
    check_dimensions(width, height)?;
    let layout = Layout::of(file.i32(52)?)?;
    let version = file.u32(8)?;
    let depth = if version >= 2 { file.u16(63)? } else { 1 };
    if depth > 1 || file.u32(20)? & CUBE_MAP != 0 {
        return Err(Error::new("it is not a flat texture"));
    }
    let frames = usize::from(file.u16(24)?.max(1));
    let full_count = width.max(height).ilog2() + 1;
    let count = u32::from(file.u8(56)?).clamp(1, full_count);

    let mut rest = file.rest(first_image(file, version)?)?;
    let mut levels = Vec::new();
    for level in (0..count).rev() {
        let size = layout.size((width >> level).max(1), (height >> level).max(1));
        levels.push(rest.slice(0, size)?.data);
        rest = rest.rest(size.saturating_mul(frames))?;
    }
    levels.reverse();
    let has_mipmaps = count == full_count && count > 1;
    if !has_mipmaps {
        levels.truncate(1);
    }
    let (encoding, bytes) = match layout {
        Layout::Blocks(_, encoding) => (encoding, levels.concat()),
        Layout::Pixels(size, to_rgba) => {
            let count = levels.iter().map(|level| level.len() / size).sum();
            let mut pixels = Vec::with_capacity(count);
            for level in levels {
                pixels.extend(level.chunks_exact(size).map(to_rgba));
            }
            (Encoding::Rgba8, pixels.into_flattened())
        }
    };
    Ok(Texture {
        width: width as u32,
        height: height as u32,
        encoding,
        has_mipmaps,
        bytes,
    })
}

/// Where the smallest mipmap lies: after the thumbnail, or where the list of resources says.
fn first_image(file: Bytes, version: u32) -> Result<usize, Error> {
    const NO_THUMBNAIL: i32 = -1;
    if version < 3 {
        let thumbnail = match file.i32(57)? {
            NO_THUMBNAIL => 0,
            format => Layout::of(format)?.size(file.u8(61)?.into(), file.u8(62)?.into()),
        };
        return Ok(file.index(12)?.saturating_add(thumbnail));
    }
    let mut start = None;
    for resource in file.records(80, file.index(68)?, 8)? {
        match resource.array(0)? {
            [0x30, 0, 0, _] => start = Some(resource.index(4)?),
            // Strata's. Its level is in the resource itself, or follows a length where that points.
            [b'A', b'X', b'C', flags] => {
                let level = match flags {
                    0 => file.rest(resource.index(4)?)?.i16(4)?,
                    _ => resource.i16(4)?,
                };
                if level != 0 {
                    return Err(Error::new("Strata's extra compression is not supported"));
                }
            }
            _ => {}
        }
    }
    start.ok_or_else(|| Error::new("it holds no image"))
}

impl Layout {
    fn of(format: i32) -> Result<Self, Error> {
        Ok(match format {
            0 => Self::Pixels(4, |p| [p[0], p[1], p[2], p[3]]),
            1 => Self::Pixels(4, |p| [p[3], p[2], p[1], p[0]]),
            2 => Self::Pixels(3, |p| [p[0], p[1], p[2], 255]),
            3 => Self::Pixels(3, |p| [p[2], p[1], p[0], 255]),
            4 => Self::Pixels(2, |p| [bits(p, 0, 5), bits(p, 5, 6), bits(p, 11, 5), 255]),
            5 => Self::Pixels(1, |p| [p[0], p[0], p[0], 255]),
            6 => Self::Pixels(2, |p| [p[0], p[0], p[0], p[1]]),
            8 => Self::Pixels(1, |p| [0, 0, 0, p[0]]),
            9 => Self::Pixels(3, |p| blue_is_clear([p[0], p[1], p[2]])),
            10 => Self::Pixels(3, |p| blue_is_clear([p[2], p[1], p[0]])),
            11 => Self::Pixels(4, |p| [p[1], p[2], p[3], p[0]]),
            12 => Self::Pixels(4, |p| [p[2], p[1], p[0], p[3]]),
            13 | 20 => Self::Blocks(8, Encoding::Dxt1),
            14 => Self::Blocks(16, Encoding::Dxt3),
            15 => Self::Blocks(16, Encoding::Dxt5),
            16 => Self::Pixels(4, |p| [p[2], p[1], p[0], 255]),
            17 => Self::Pixels(2, |p| [bits(p, 11, 5), bits(p, 5, 6), bits(p, 0, 5), 255]),
            18 => Self::Pixels(2, |p| [bits(p, 10, 5), bits(p, 5, 5), bits(p, 0, 5), 255]),
            19 => Self::Pixels(2, |p| [8, 4, 0, 12].map(|first| bits(p, first, 4))),
            21 => Self::Pixels(2, |p| {
                [bits(p, 10, 5), bits(p, 5, 5), bits(p, 0, 5), bits(p, 15, 1)]
            }),
            24 => Self::Pixels(8, |p| {
                let [red, green, blue] = [0, 2, 4].map(|at| to_srgb(half([p[at], p[at + 1]])));
                [red, green, blue, 255]
            }),
            _ => {
                return Err(Error::new(format!(
                    "image format {format} is not supported"
                )));
            }
        })
    }

    fn size(self, width: usize, height: usize) -> usize {
        match self {
            Self::Blocks(size, _) => width.div_ceil(4) * height.div_ceil(4) * size,
            Self::Pixels(size, _) => width * height * size,
        }
    }
}

/// Some bits of a 16-bit pixel, stretched to a byte.
fn bits(pixel: &[u8], first: u32, count: u32) -> u8 {
    let most = (1 << count) - 1;
    let value = u32::from(u16::from_le_bytes([pixel[0], pixel[1]])) >> first & most;
    (value * 255 / most) as u8
}

fn blue_is_clear([red, green, blue]: [u8; 3]) -> [u8; 4] {
    match [red, green, blue] {
        [0, 0, 255] => [0; 4],
        _ => [red, green, blue, 255],
    }
}

/// A 16-bit float. Its infinities come out as large numbers.
fn half(bytes: [u8; 2]) -> f32 {
    /// 2 to the power of the difference between the two kinds' biases.
    const REBIAS: f32 = f32::from_bits((127 + 112) << 23);
    let bits = u32::from(u16::from_le_bytes(bytes));
    f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * REBIAS
}
