//! A face as the file has it, in either layout.

use glam::DVec3;
use surf_levels::Look;

use super::lumps::SourceMap;
use crate::model::Finish;
use crate::support::{Bytes, Error};

const SKY: u32 = 0x2 | 0x4;
const WARPS: u32 = 0x8;
const TRANSLUCENT: u32 = 0x10;
/// Trigger, nodraw, hint and skip.
const HIDDEN: u32 = 0x40 | 0x80 | 0x100 | 0x200;

pub(super) struct Record<'m> {
    first_edge: usize,
    edges: usize,
    pub projection: Option<Bytes<'m>>,
    pub displacement: Option<usize>,
    /// From its styles on, where both layouts agree.
    pub lighting: Bytes<'m>,
}

impl<'m> Record<'m> {
    pub fn read(map: &'m SourceMap, face: usize) -> Result<Self, Error> {
        let record = map.faces.get(face)?;
        let (edges, lighting) = if map.has_long_indices {
            (8, 28)
        } else {
            (4, 16)
        };
        let index = |nth| map.nth_index(record, edges + 4, nth);
        Ok(Self {
            first_edge: record.index(edges)?,
            edges: index(0)?.unwrap_or(0),
            projection: index(1)?.map(|at| map.projections.get(at)).transpose()?,
            displacement: index(2)?,
            lighting: record.rest(lighting)?,
        })
    }

    pub fn corners(&self, map: &SourceMap) -> Result<Vec<DVec3>, Error> {
        map.outline.corners(self.first_edge, self.edges)
    }

    pub fn finish(&self) -> Result<(Finish, Look), Error> {
        let Some(projection) = self.projection else {
            return Ok((Finish::Hidden, Look::Opaque));
        };
        let has = |bits| projection.u32(64).is_ok_and(|flags| flags & bits != 0);
        let finish = match projection.i32(68)? {
            _ if has(SKY) => Finish::Sky,
            texture if texture < 0 || has(HIDDEN) => Finish::Hidden,
            texture => Finish::Material(texture as usize),
        };
        let look = match (has(WARPS), has(TRANSLUCENT)) {
            (true, _) => Look::Water,
            (false, true) => Look::Glass,
            (false, false) => Look::Opaque,
        };
        Ok((finish, look))
    }
}
