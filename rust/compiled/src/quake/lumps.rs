//! Finds the lumps that are needed.

use std::collections::BTreeSet;

use crate::model::Outline;
use crate::support::limits::{MAX_ASSETS, check_count};
use crate::support::{Bytes, Error, Table};

const LUMPS: usize = 15;
const TEXTURE_HEADER_BYTES: usize = 40;

pub(crate) struct QuakeMap<'a> {
    pub(super) is_goldsrc: bool,
    pub(super) has_long_indices: bool,
    pub(super) entities: &'a [u8],
    pub(super) planes: Table<'a>,
    textures: Vec<Texture<'a>>,
    pub(super) projections: Table<'a>,
    pub(super) outline: Outline<'a>,
    pub(super) faces: Table<'a>,
    pub(super) light: Bytes<'a>,
    pub(super) nodes: Table<'a>,
    pub(super) leaves: Table<'a>,
    pub(super) models: Table<'a>,
}

pub(super) struct Texture<'a> {
    /// In lower case.
    pub name: String,
    /// From its header on. `None` if the compiler did not find it.
    pub stored: Option<Bytes<'a>>,
}

/// How long the file must be, by its header.
pub(crate) fn extent(file: Bytes) -> Result<u64, Error> {
    file.extent_of_lumps(4, LUMPS, 8)
}

impl<'a> QuakeMap<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, Error> {
        let is_long = file.starts_with(b"BSP2");
        let size = |short, long| if is_long { long } else { short };
        let file = Bytes::new("the map", file);
        let lump = |lump: usize, name| file.limited_lump(4 + 8 * lump, name);
        let table = |number, name, size| Table::new(name, lump(number, name)?.data, size);
        Ok(Self {
            is_goldsrc: file.u32(0)? == 30,
            has_long_indices: is_long,
            entities: lump(0, "the lump of entities")?.data,
            planes: table(1, "the lump of planes", 20)?,
            textures: textures(lump(2, "the lump of textures")?)?,
            projections: table(6, "the lump of texture projections", 40)?,
            outline: Outline {
                vertices: table(3, "the lump of vertices", 12)?,
                edges: table(12, "the lump of edges", size(4, 8))?,
                face_edges: table(13, "the lump of faces' edges", 4)?,
                has_long_indices: is_long,
            },
            faces: table(7, "the lump of faces", size(20, 28))?,
            light: lump(8, "the lump of light")?,
            nodes: table(5, "the lump of nodes", size(24, 44))?,
            leaves: table(10, "the lump of leaves", size(28, 44))?,
            models: table(14, "the lump of models", 64)?,
        })
    }

    pub(super) fn texture(&self, number: usize) -> Result<&Texture<'a>, Error> {
        /// A map compiled with no textures at all still refers to the first.
        static NONE: Texture = Texture {
            name: String::new(),
            stored: None,
        };
        let texture = (self.textures.get(number)).or(self.textures.is_empty().then_some(&NONE));
        texture.ok_or_else(|| self.projections.bytes().cut_short())
    }
}

fn textures(lump: Bytes<'_>) -> Result<Vec<Texture<'_>>, Error> {
    let count = if lump.data.is_empty() {
        0
    } else {
        lump.index(0)?
    };
    check_count("materials", count, MAX_ASSETS)?;
    let start = |number: usize| lump.index(4 + 4 * number);
    let starts: BTreeSet<usize> = (0..count).map(start).collect::<Result<_, _>>()?;
    let texture = |number: usize| {
        // It ends where the next begins. Otherwise thousands could each unpack the same pixels.
        let at = start(number)?;
        let next = starts
            .range(at.saturating_add(TEXTURE_HEADER_BYTES)..)
            .next();
        let end = next.map_or(lump.data.len(), |&next| next.min(lump.data.len()));
        let stored = lump.slice(at, end.saturating_sub(at)).ok();
        let name = stored.map(|stored| stored.text(0, 16)).transpose()?;
        Ok(Texture {
            name: name.unwrap_or_default().to_lowercase(),
            stored,
        })
    };
    (0..count).map(texture).collect()
}
