//! Gathers faces by their owner, material and lightmap page.

use std::collections::BTreeMap;

use glam::{DVec3, Vec2};
use surf_levels::internal::Space;
use surf_levels::limits::MAX_TRIANGLES;

use super::ambience::Ambience;
use super::atlas::Atlas;
use crate::model::looks::{Batch, Lightmap};
use crate::model::{Face, Pose, Vertex};
use crate::support::Error;
use crate::support::limits::Budget;

/// Faces should come in the order of their materials, so that each material lies on few pages.
pub(crate) struct Canvas<Owner> {
    space: Space,
    atlas: Atlas,
    batches: BTreeMap<(Owner, usize, usize), Batch>,
    triangles: Budget,
    ambience: Ambience,
}

/// What was drawn.
pub(crate) struct Picture<Owner> {
    pub batches: Vec<(Owner, Batch)>,
    pub lightmaps: Vec<Lightmap>,
    pub ambience: Ambience,
}

impl<Owner: Ord> Canvas<Owner> {
    pub fn new(space: Space) -> Self {
        Self {
            space,
            atlas: Atlas::new(),
            batches: BTreeMap::new(),
            triangles: Budget::new("triangles", MAX_TRIANGLES),
            ambience: Ambience::default(),
        }
    }

    /// Counts a face against the limit.
    pub fn spend(&mut self, face: &Face) -> Result<(), Error> {
        (self.triangles).spend(face.triangles.len().max(face.vertices.len() / 3).max(1))
    }

    pub fn draw(
        &mut self,
        owner: Owner,
        material: usize,
        face: Face,
        pose: &Pose,
    ) -> Result<(), Error> {
        self.spend(&face)?;
        if face.triangles.is_empty() {
            return Ok(());
        }
        let samples = (face.light.as_ref()).map(|light| light.width.saturating_mul(light.height));
        let tile = self.atlas.add(face.light)?;
        if let Some(samples) = samples {
            let corner = face.vertices.first().map_or(DVec3::ZERO, |at| at.position);
            (self.ambience).add(pose.point(corner), tile.mean, samples.max(1) as f32);
        }
        let batch = self
            .batches
            .entry((owner, material, tile.page))
            .or_default();
        (batch.material, batch.lightmap) = (material, tile.page);
        let first = batch.positions.len();
        if !batch.colors.is_empty() || face.vertices.iter().any(|at| at.color != Vertex::PLAIN) {
            batch.colors.resize(first, Vertex::PLAIN);
            (batch.colors).extend(face.vertices.iter().map(|vertex| vertex.color));
        }
        for vertex in &face.vertices {
            (batch.positions).push(self.space.vector(pose.point(vertex.position)));
            (batch.normals).push(self.space.direction(pose.turn * vertex.normal));
            (batch.uvs).push(if vertex.uv.is_finite() {
                vertex.uv
            } else {
                Vec2::ZERO
            });
            batch.lightmap_uvs.push(tile.locate(vertex.sample));
        }
        let corners = face.triangles.as_flattened().iter();
        (batch.indices).extend(corners.map(|corner| (first + corner) as u32));
        Ok(())
    }

    pub fn finish(self) -> Picture<Owner> {
        let lightmaps = self.atlas.finish();
        let finish = |((owner, ..), mut batch): ((Owner, usize, usize), Batch)| {
            let page = &lightmaps[batch.lightmap];
            let size = Vec2::new(page.width as f32, page.height as f32);
            batch.lightmap_uvs.iter_mut().for_each(|uv| *uv /= size);
            (owner, batch)
        };
        Picture {
            batches: self.batches.into_iter().map(finish).collect(),
            lightmaps,
            ambience: self.ambience,
        }
    }
}
