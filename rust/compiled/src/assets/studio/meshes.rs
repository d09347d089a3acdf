//! A model's triangles, at their finest.

use glam::{Vec2, Vec3};

use super::mdl::{Mdl, MeshEntry, VERTEX_BYTES, within_limits};
use super::offsets::{follow, list};
use crate::assets::data::Mesh;
use crate::support::limits::MAX_MODEL_TRIANGLES;
use crate::support::{Bytes, Error};

/// Each mesh that has triangles, with its slot in a skin.
pub(crate) fn read(mdl: &Mdl, vvd: &[u8], vtx: &[u8]) -> Result<Vec<(usize, Mesh)>, Error> {
    let vertices = vertices(Bytes::new("its .vvd", vvd))?;
    let vtx = Bytes::new("its .vtx", vtx);
    if vtx.u32(0)? != 7 {
        return Err(Error::new("its .vtx is of an unknown version"));
    }
    let read = |group_bytes| {
        let mut reader = Reader {
            mdl,
            vertices: &vertices,
            group_bytes,
            budget: 3 * MAX_MODEL_TRIANGLES,
        };
        reader.meshes(vtx)
    };
    // Some compilers of version 49 add two fields to a group, and nothing says which.
    match mdl.version {
        49 => read(33).or_else(|_| read(25)),
        _ => read(25),
    }
}

/// In the order by which meshes count them, which a table of runs may give.
fn vertices(vvd: Bytes<'_>) -> Result<Vec<Bytes<'_>>, Error> {
    if &vvd.array(0)? != b"IDSV" {
        return Err(Error::new("its .vvd is not a file of vertices"));
    }
    let (count, stored) = (vvd.index(16)?, follow(vvd, 56)?);
    let all = stored.records(0, count, VERTEX_BYTES)?;
    if vvd.u32(48)? == 0 {
        return Ok(all.collect());
    }
    let mut vertices = Vec::with_capacity(all.len());
    for run in vvd.records(vvd.index(52)?, vvd.index(48)?, 12)? {
        let first = run.index(4)?.saturating_mul(VERTEX_BYTES);
        let run = stored.records(first, run.index(8)?, VERTEX_BYTES)?;
        vertices.extend(run.take(count - vertices.len()));
    }
    Ok(vertices)
}

struct Reader<'a> {
    mdl: &'a Mdl,
    vertices: &'a [Bytes<'a>],
    group_bytes: usize,
    /// Indices, and as many vertices, that may still be read. Groups can share their bytes.
    budget: usize,
}

impl Reader<'_> {
    fn meshes(&mut self, vtx: Bytes) -> Result<Vec<(usize, Mesh)>, Error> {
        let mut meshes = Vec::new();
        let parts = self.mdl.parts.iter().zip(list(vtx, 28, 8)?);
        for (entries, part) in parts.filter(|(entries, _)| !entries.is_empty()) {
            let finest = follow(follow(part, 4)?, 4)?;
            for (entry, stored) in entries.iter().zip(list(finest, 0, 9)?) {
                let mut mesh = Mesh::default();
                for group in list(stored, 0, self.group_bytes)? {
                    self.add_group(group, entry, &mut mesh)?;
                }
                if !mesh.indices.is_empty() {
                    meshes.push((entry.slot, mesh));
                }
            }
        }
        Ok(meshes)
    }

    fn add_group(&mut self, group: Bytes, entry: &MeshEntry, mesh: &mut Mesh) -> Result<(), Error> {
        let mismatch = || Error::new("its .mdl, .vvd and .vtx do not belong together");
        let (vertex_count, index_count) = (group.index(0)?, group.index(8)?);
        self.budget =
            (self.budget.checked_sub(vertex_count.max(index_count))).ok_or_else(|| {
                Error::new(format!(
                    "it is over the limit of {MAX_MODEL_TRIANGLES} triangles"
                ))
            })?;
        let (first, pose) = (mesh.positions.len(), self.mdl.pose.vertices);
        for reference in group.records(group.index(4)?, vertex_count, 9)? {
            let index = entry.first_vertex.saturating_add(reference.u16(4)?.into());
            let vertex = self.vertices.get(index).ok_or_else(mismatch)?;
            let uv = Vec2::new(vertex.f32(40)?, vertex.f32(44)?);
            let normal = pose.transform_vector3(vertex.vec3(28)?);
            mesh.positions
                .push(within_limits(pose.transform_point3(vertex.vec3(16)?))?);
            mesh.normals.push(normal.normalize_or(Vec3::Z));
            mesh.uvs.push(if uv.is_finite() { uv } else { Vec2::ZERO });
        }
        for index in group.records(group.index(12)?, index_count / 3 * 3, 2)? {
            let index = Some(usize::from(index.u16(0)?)).filter(|&index| index < vertex_count);
            mesh.indices
                .push((first + index.ok_or_else(mismatch)?) as u32);
        }
        Ok(())
    }
}
