//! A model's collision: for each solid, a tree whose leaves are convex pieces.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use super::mdl::{Mdl, within_limits};
use crate::assets::data::Piece;
use crate::support::limits::MAX_MODEL_TRIANGLES;
use crate::support::{Bytes, Error};

const METRES_PER_UNIT: f32 = 0.0254;
const NODE_BYTES: usize = 28;
const TRIANGLE_BYTES: usize = 16;

pub(crate) fn read(mdl: &Mdl, file: &[u8]) -> Result<Vec<Piece>, Error> {
    let file = Bytes::new("the collision model", file);
    let count = file.index(8)?;
    let mut reader = Reader {
        // The solids of a jointed model are each in their bone's space.
        bones: if count > 1 { &mdl.pose.bones } else { &[] },
        budget: (file.data.len() / TRIANGLE_BYTES).min(MAX_MODEL_TRIANGLES),
        pieces: Vec::new(),
    };
    let mut rest = file.rest(file.index(0)?)?;
    for _ in 0..count {
        let solid = rest.slice(4, rest.index(0)?)?;
        rest = rest.rest(4 + solid.data.len())?;
        // The oldest files have no header before the surface.
        let header = if &solid.array(0)? == b"VPHY" { 28 } else { 0 };
        reader.add_surface(solid.rest(header)?)?;
    }
    Ok(reader.pieces)
}

struct Reader<'a> {
    bones: &'a [Affine3A],
    /// Nodes and triangles that may still be read. A damaged tree can loop, or share a piece.
    budget: usize,
    pieces: Vec<Piece>,
}

impl Reader<'_> {
    fn add_surface(&mut self, surface: Bytes) -> Result<(), Error> {
        let mut nodes = vec![surface.index(32)?];
        while let Some(node) = nodes.pop() {
            self.spend(1)?;
            if surface.i32(node)? == 0 {
                self.add_piece(surface, relative(surface, node, 4)?)?;
            } else {
                nodes.extend([relative(surface, node, 0)?, node + NODE_BYTES]);
            }
        }
        Ok(())
    }

    fn add_piece(&mut self, surface: Bytes, at: usize) -> Result<(), Error> {
        let stored = surface.rest(at)?;
        let points = surface.rest(relative(surface, at, 0)?)?;
        let bone = stored
            .index(4)?
            .checked_sub(1)
            .and_then(|bone| self.bones.get(bone));
        let pose = bone.copied().unwrap_or_default();
        let count = usize::from(stored.u16(12)?);
        self.spend(count)?;
        let (mut piece, mut slots) = (Piece::default(), BTreeMap::new());
        for triangle in stored.records(16, count, TRIANGLE_BYTES)? {
            let mut corner = |edge: usize| {
                let index = usize::from(triangle.u16(4 + 4 * edge)?);
                let slot = *slots.entry(index).or_insert(piece.corners.len());
                if slot == piece.corners.len() {
                    let Vec3 { x, y, z } = points.vec3(16 * index)? / METRES_PER_UNIT;
                    let point = pose.transform_point3(Vec3::new(x, z, -y));
                    piece.corners.push(within_limits(point)?);
                }
                Ok::<_, Error>(slot)
            };
            let corners = [corner(0)?, corner(2)?, corner(1)?];
            piece.triangles.push(corners);
        }
        self.pieces.push(piece);
        Ok(())
    }

    fn spend(&mut self, count: usize) -> Result<(), Error> {
        self.budget = self.budget.checked_sub(count).ok_or_else(|| {
            Error::new(format!(
                "it loops, or is over the limit of {MAX_MODEL_TRIANGLES} triangles"
            ))
        })?;
        Ok(())
    }
}

/// Where a signed offset in a field of a record leads. One that leads nowhere fails when read.
fn relative(surface: Bytes, record: usize, field: usize) -> Result<usize, Error> {
    let offset = surface.rest(record)?.i32(field)?;
    Ok(record
        .checked_add_signed(offset as isize)
        .unwrap_or(usize::MAX))
}
