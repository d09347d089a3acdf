//! Finds the lumps that are needed.

use crate::support::limits::{MAX_ASSETS, check_count};
use crate::support::{Bytes, Error, Table};

const LUMPS: usize = 17;
pub(super) const LIGHTMAP_SIDE: usize = 128;

pub(crate) struct Quake3Map<'a> {
    pub(super) entities: &'a [u8],
    pub(super) shaders: Vec<Shader>,
    pub(super) planes: Table<'a>,
    pub(super) models: Table<'a>,
    pub(super) brushes: Table<'a>,
    pub(super) sides: Table<'a>,
    pub(super) vertices: Table<'a>,
    pub(super) indices: Table<'a>,
    pub(super) faces: Table<'a>,
    pub(super) lightmaps: Table<'a>,
    pub(super) is_lit: bool,
}

pub(super) struct Shader {
    /// In lower case.
    pub name: String,
    pub flags: u32,
    pub contents: u32,
}

impl Shader {
    /// As a `.map` spells it.
    pub fn short_name(&self) -> &str {
        self.name.strip_prefix("textures/").unwrap_or(&self.name)
    }
}

/// How long the file must be, by its header.
pub(crate) fn extent(file: Bytes) -> Result<u64, Error> {
    match file.u32(4)? {
        46 | 47 => file.extent_of_lumps(8, LUMPS, 8),
        38 => Err(Error::new(
            "compiled Quake 2 maps are not supported; its .map files are",
        )),
        other => Err(Error::new(format!(
            "IBSP maps of version {other} are not supported; Quake 3's 46 and 47 are"
        ))),
    }
}

impl<'a> Quake3Map<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, Error> {
        const LIGHT_GRID: usize = 15;
        let file = Bytes::new("the map", file);
        let lump = |lump: usize, name| file.limited_lump(8 + 8 * lump, name);
        let table = |number, name, size| Table::new(name, lump(number, name)?.data, size);
        let shaders = table(1, "the lump of shaders", 72)?;
        check_count("materials", shaders.len(), MAX_ASSETS)?;
        let shader = |record: Bytes| {
            Ok(Shader {
                name: record.text(0, 64)?.to_lowercase(),
                flags: record.u32(64)?,
                contents: record.u32(68)?,
            })
        };
        let lightmaps = table(14, "the lump of light", 3 * LIGHTMAP_SIDE * LIGHTMAP_SIDE)?;
        Ok(Self {
            entities: lump(0, "the lump of entities")?.data,
            shaders: shaders.iter().map(shader).collect::<Result<_, Error>>()?,
            planes: table(2, "the lump of planes", 16)?,
            models: table(7, "the lump of models", 40)?,
            brushes: table(8, "the lump of brushes", 12)?,
            sides: table(9, "the lump of brushes' sides", 8)?,
            vertices: table(10, "the lump of vertices", 44)?,
            indices: table(11, "the lump of triangles", 4)?,
            faces: table(13, "the lump of faces", 104)?,
            is_lit: lightmaps.len() > 0 || !lump(LIGHT_GRID, "the grid of light")?.data.is_empty(),
            lightmaps,
        })
    }

    pub(super) fn shader(&self, number: usize) -> Result<&Shader, Error> {
        (self.shaders.get(number))
            .ok_or_else(|| Error::new("the map refers to a shader that it lacks"))
    }
}
