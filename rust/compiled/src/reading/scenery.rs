//! Draws every face of a map, and sorts what was drawn by who owns it.

use std::collections::{BTreeMap, btree_map};

use glam::DVec3;
use surf_levels::Look;
use surf_levels::internal::{Entity, Space};
use surf_levels::limits::MAX_TRIANGLES;

use super::entities::Placed;
use super::surroundings;
use crate::assets::Assets;
use crate::drawing::Canvas;
use crate::model::looks::{Batch, Looks};
use crate::model::{Face, Finish, Map, Pose};
use crate::props::Furniture;
use crate::support::limits::check_count;
use crate::support::{Error, Progress};

/// Faces in one step.
const STEP: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    World,
    Skybox,
    /// An index into the file's entities.
    Entity(usize),
}

pub(super) struct Scenery<'s> {
    pub map: &'s dyn Map,
    pub entities: &'s [Entity<'s>],
    /// Each entity's index among the level's.
    pub slots: &'s [Option<usize>],
    pub space: Space,
}

/// A face that shows.
struct Entry<'p> {
    finish: Finish,
    look: Look,
    face: usize,
    model: &'p Placed,
}

impl Scenery<'_> {
    /// All but the library and the sky's images.
    pub async fn draw(
        &self,
        models: &[&Placed],
        furniture: &Furniture<'_>,
        assets: &mut Assets<'_>,
        progress: Progress,
    ) -> Result<Looks, Error> {
        let Self {
            map,
            entities,
            slots,
            space,
        } = *self;
        let (skybox, region) = surroundings::skybox(map, entities, space).unzip();
        let is_in_skybox = |point| region.as_ref().is_some_and(|holds| holds(point));
        let mut looks = Looks {
            is_lit: map.is_lit(),
            fog: surroundings::fog(entities, space),
            skybox,
            ..Looks::default()
        };
        let (entries, styles) = (self.entries(models)?, surroundings::styles(entities));
        let mut canvas = Canvas::new(space);
        let (mut numbers, mut names) = (BTreeMap::new(), BTreeMap::new());
        for (
            done,
            &Entry {
                finish,
                look,
                face,
                model,
            },
        ) in entries.iter().enumerate()
        {
            if done.is_multiple_of(STEP) {
                progress.reach(done, entries.len()).await;
            }
            let face = map.face(face, &styles)?;
            let owner = match slots[model.source] {
                _ if is_in_skybox(in_front_of(&face, &model.pose)) => Owner::Skybox,
                Some(_) => Owner::Entity(model.source),
                None => Owner::World,
            };
            let Finish::Material(number) = finish else {
                canvas.spend(&face)?;
                let corners = face
                    .triangles
                    .as_flattened()
                    .iter()
                    .filter(|_| owner != Owner::Skybox);
                let place = |&corner: &usize| {
                    space.vector(model.pose.point(face.vertices[corner].position))
                };
                looks.sky_faces.extend(corners.map(place));
                continue;
            };
            if let btree_map::Entry::Vacant(slot) = numbers.entry((number, look as u8)) {
                let material = map.material(number, look, assets)?;
                let key = (material.name.clone(), material.found, look as u8);
                slot.insert(*names.entry(key).or_insert_with(|| {
                    looks.materials.push(material);
                    looks.materials.len() - 1
                }));
                progress.reach(done, entries.len()).await;
            }
            canvas.draw(owner, numbers[&(number, look as u8)], face, &model.pose)?;
        }

        let picture = canvas.finish();
        for (owner, batch) in picture.batches {
            self.batches_of(owner, &mut looks).push(batch);
        }
        looks.lightmaps = picture.lightmaps;
        let surroundings = |point| (picture.ambience.at(point), is_in_skybox(point));
        looks.props = furniture.place(space, slots, surroundings);
        Ok(looks)
    }

    /// In the order of their materials.
    fn entries<'p>(&self, models: &[&'p Placed]) -> Result<Vec<Entry<'p>>, Error> {
        let shutters = surroundings::shutters(self.entities);
        let (mut entries, mut count) = (Vec::new(), 0);
        for &model in models {
            let name = self.entities[model.source].get("targetname");
            if name.is_some_and(|name| shutters.contains(&name.to_lowercase())) {
                continue;
            }
            let faces = self.map.faces(model.model)?;
            count += faces.len();
            check_count("faces", count, MAX_TRIANGLES)?;
            for face in faces {
                let (finish, look) = self.map.finish(face)?;
                if finish != Finish::Hidden {
                    entries.push(Entry {
                        finish,
                        look,
                        face,
                        model,
                    });
                }
            }
        }
        entries.sort_by_key(|entry| entry.finish);
        Ok(entries)
    }

    fn batches_of<'l>(&self, owner: Owner, looks: &'l mut Looks) -> &'l mut Vec<Batch> {
        let slot = |source: usize| self.slots[source].unwrap_or_default();
        match (owner, &mut looks.skybox) {
            (Owner::Skybox, Some(skybox)) => &mut skybox.batches,
            (Owner::Entity(source), _) => {
                let new = || surroundings::entity_looks(&self.entities[source], self.map.game());
                &mut looks
                    .entities
                    .entry(slot(source))
                    .or_insert_with(new)
                    .batches
            }
            _ => &mut looks.world,
        }
    }
}

/// A point in the open air that a face looks into.
fn in_front_of(face: &Face, pose: &Pose) -> DVec3 {
    let points = face.vertices.iter().map(|at| at.position + at.normal);
    pose.point(points.sum::<DVec3>() / face.vertices.len().max(1) as f64)
}
