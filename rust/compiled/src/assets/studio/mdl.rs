//! A model's parts, materials and skins.

use glam::Vec3;
use surf_levels::limits::MAX_COORDINATE;

use super::offsets::{check_part_count, follow, list};
use super::pose::Pose;
use crate::support::limits::MAX_MODEL_PARTS;
use crate::support::{Bytes, Error};

const VERSIONS: std::ops::RangeInclusive<u32> = 44..=49;
const MAX_PATH_BYTES: usize = 260;
const MAX_MATERIAL_FOLDERS: usize = 32;
pub(super) const VERTEX_BYTES: usize = 48;

pub(crate) struct Mdl {
    pub(super) version: u32,
    pub(super) pose: Pose,
    /// The meshes of each body part's first choice.
    pub(super) parts: Vec<Vec<MeshEntry>>,
    pub bounds: [Vec3; 2],
    pub materials: Vec<String>,
    /// Where under `materials` to look for them.
    pub material_folders: Vec<String>,
    /// For each skin, an index into `materials` for each slot. There is at least one.
    pub skins: Vec<Vec<usize>>,
}

pub(super) struct MeshEntry {
    pub slot: usize,
    pub first_vertex: usize,
}

impl Mdl {
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let file = Bytes::new("the model", file);
        if &file.array(0)? != b"IDST" {
            return Err(Error::new("it is not a Source model"));
        }
        let version = file.u32(4)?;
        if !VERSIONS.contains(&version) {
            return Err(Error::new(format!(
                "model version {version} is not supported"
            )));
        }
        let parts = list(file, 232, 16)?.map(first_choice);
        let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
        check_part_count(parts.iter().map(Vec::len).sum())?;
        let materials = list(file, 204, 64)?.map(|entry| follow(entry, 0)?.text(0, MAX_PATH_BYTES));
        let folders = list(file, 212, 4)?.take(MAX_MATERIAL_FOLDERS);
        let folders = folders.map(|entry| file.text(entry.index(0)?, MAX_PATH_BYTES));
        Ok(Self {
            version,
            pose: Pose::read(file)?,
            parts,
            bounds: [
                within_limits(file.vec3(104)?)?,
                within_limits(file.vec3(116)?)?,
            ],
            materials: materials.collect::<Result<_, _>>()?,
            material_folders: folders.collect::<Result<_, _>>()?,
            skins: skins(file)?,
        })
    }
}

fn first_choice(part: Bytes) -> Result<Vec<MeshEntry>, Error> {
    if part.u32(4)? == 0 {
        return Ok(Vec::new());
    }
    let choice = follow(part, 12)?;
    let first = choice.index(84)? / VERTEX_BYTES;
    let entry = |mesh: Bytes| {
        Ok(MeshEntry {
            slot: mesh.index(0)?,
            first_vertex: first.saturating_add(mesh.index(12)?),
        })
    };
    list(choice, 72, 116)?.map(entry).collect()
}

fn skins(file: Bytes) -> Result<Vec<Vec<usize>>, Error> {
    let slots = check_part_count(file.index(220)?)?;
    let count = check_part_count(file.index(224)?)?;
    if slots == 0 || count == 0 {
        return Ok(vec![(0..MAX_MODEL_PARTS).collect()]);
    }
    let index = |&bytes| usize::from(u16::from_le_bytes(bytes));
    let rows = file.records(file.index(228)?, count, 2 * slots)?;
    Ok(rows
        .map(|row| row.data.as_chunks().0.iter().map(index).collect())
        .collect())
}

pub(super) fn within_limits(point: Vec3) -> Result<Vec3, Error> {
    let is_near = point.abs().cmple(Vec3::splat(MAX_COORDINATE as f32)).all();
    (is_near.then_some(point)).ok_or_else(|| Error::new("it has a point that is too far away"))
}
