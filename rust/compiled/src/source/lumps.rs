//! Finds and unpacks the lumps that are needed.

use std::borrow::Cow;

use super::materials::{self, MaterialNames};
use crate::model::Outline;
use crate::support::limits::{MAX_ENTRY_BYTES, MAX_UNPACKED_BYTES, check_size};
use crate::support::{Bytes, Error, Progress, Table, unpack};

const LUMPS: usize = 64;
const STRATA: u32 = 25;
const LEAVES: usize = 10;
const PAKFILE: usize = 40;
/// The lumps of faces and of their light, for low and high dynamic range.
const LDR: [usize; 2] = [7, 8];
const HDR: [usize; 2] = [58, 53];

pub(crate) struct SourceMap<'a> {
    pub(super) file: Bytes<'a>,
    pub(super) version: u32,
    pub(super) has_long_indices: bool,
    pub(super) has_long_leaves: bool,
    pub(super) entities: Table<'a>,
    pub(super) planes: Table<'a>,
    pub(super) textures: Table<'a>,
    /// One for each of `textures`.
    pub(super) materials: Vec<MaterialNames>,
    pub(super) projections: Table<'a>,
    pub(super) outline: Outline<'a>,
    pub(super) faces: Table<'a>,
    pub(super) light: Table<'a>,
    pub(super) nodes: Table<'a>,
    pub(super) leaves: Table<'a>,
    pub(super) models: Table<'a>,
    pub(super) leaf_brushes: Table<'a>,
    pub(super) brushes: Table<'a>,
    pub(super) sides: Table<'a>,
    pub(super) displacements: Table<'a>,
    pub(super) displacement_vertices: Table<'a>,
    pub(super) game: Table<'a>,
    pub(super) pakfile: Table<'a>,
}

/// How long the file must be, by its header.
pub(crate) fn extent(file: Bytes) -> Result<u64, Error> {
    match file.u32(4)? {
        19..=21 | STRATA => {}
        other => {
            return Err(Error::new(format!(
                "Source maps of version {other} are not supported; 19, 20, 21 and 25 are"
            )));
        }
    }
    file.extent_of_lumps(8, LUMPS, 16)
}

impl<'a> SourceMap<'a> {
    pub async fn open(file: &'a [u8], progress: Progress) -> Result<Self, Error> {
        let file = Bytes::new("the map", file);
        let version = file.u32(4)?;
        let is_long = version == STRATA;
        let size = |short, long| if is_long { long } else { short };
        let is_empty = |lump| stored(file, lump).map(|bytes| bytes.data.is_empty());
        let [faces, light] = if is_empty(LDR[1])? && !is_empty(HDR[1])? {
            HDR
        } else {
            LDR
        };
        let faces = if is_empty(faces)? { LDR[0] } else { faces };
        let leaf_version = file.u32(8 + 16 * LEAVES + 8)?;
        let mut total = 0;
        for lump in 0..LUMPS {
            total += packed_header(stored(file, lump)?).map_or(0, u64::from);
        }
        check_size("the unpacked map", total, MAX_UNPACKED_BYTES)?;

        let mut done = 0;
        let mut table = async |lump, name, size| {
            done += 1;
            progress.reach(done, 20).await;
            let limit = if lump == PAKFILE {
                MAX_UNPACKED_BYTES
            } else {
                MAX_ENTRY_BYTES
            };
            Table::new(name, unpacked(name, stored(file, lump)?, limit)?, size)
        };
        let textures = table(2, "the lump of textures", 32).await?;
        let names = table(43, "the lump of texture names", 1).await?;
        let name_offsets = table(44, "the lump of texture names", 4).await?;
        Ok(Self {
            file,
            version,
            has_long_indices: is_long,
            has_long_leaves: leaf_version == 2,
            entities: table(0, "the lump of entities", 1).await?,
            planes: table(1, "the lump of planes", 20).await?,
            materials: materials::read(&textures, &name_offsets, names.bytes())?,
            textures,
            projections: table(6, "the lump of texture projections", 72).await?,
            outline: Outline {
                vertices: table(3, "the lump of vertices", 12).await?,
                edges: table(12, "the lump of edges", size(4, 8)).await?,
                face_edges: table(13, "the lump of faces' edges", 4).await?,
                has_long_indices: is_long,
            },
            faces: table(faces, "the lump of faces", size(56, 72)).await?,
            light: table(light, "the lump of light", 1).await?,
            nodes: table(5, "the lump of nodes", size(32, 48)).await?,
            leaves: table(
                LEAVES,
                "the lump of leaves",
                if leaf_version == 1 { 32 } else { 56 },
            )
            .await?,
            models: table(14, "the lump of models", 48).await?,
            leaf_brushes: table(17, "the lump of leaves' brushes", size(2, 4)).await?,
            brushes: table(18, "the lump of brushes", 12).await?,
            sides: table(19, "the lump of brushes' sides", size(8, 16)).await?,
            displacements: table(26, "the lump of displacements", size(176, 232)).await?,
            displacement_vertices: table(33, "the lump of displacements' vertices", 20).await?,
            game: table(35, "the game's lump", 1).await?,
            pakfile: table(PAKFILE, "the pakfile", 1).await?,
        })
    }

    /// The `nth` of a run of indices that begins at `at`, or `None` if it is -1.
    pub(super) fn nth_index(
        &self,
        record: Bytes,
        at: usize,
        nth: usize,
    ) -> Result<Option<usize>, Error> {
        let (size, none) = match self.has_long_indices {
            true => (4, u32::MAX as usize),
            false => (2, u16::MAX.into()),
        };
        let index = record.short_or_long(at + nth * size, self.has_long_indices)?;
        Ok(Some(index).filter(|&index| index != none))
    }
}

fn stored(file: Bytes<'_>, lump: usize) -> Result<Bytes<'_>, Error> {
    file.lump(8 + 16 * lump, "the map")
}

/// The unpacked size, if the bytes are compressed.
fn packed_header(bytes: Bytes) -> Option<u32> {
    bytes
        .u32(4)
        .ok()
        .filter(|_| bytes.data.starts_with(b"LZMA"))
}

pub(super) fn unpacked<'a>(
    name: &str,
    bytes: Bytes<'a>,
    limit: usize,
) -> Result<Cow<'a, [u8]>, Error> {
    let Some(size) = packed_header(bytes) else {
        check_size(name, bytes.data.len() as u64, limit)?;
        return Ok(bytes.data.into());
    };
    check_size(name, size.into(), limit)?;
    let data = unpack::lzma(bytes.array(12)?, bytes.rest(17)?.data, size as usize);
    (data.map(Cow::from)).map_err(|error| Error::new(format!("{name} cannot be unpacked: {error}")))
}
