//! Adds everything that a map draws to its scene.

use std::collections::BTreeMap;

use glam::Affine3A;
use godot::classes::{Material, MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use surf_compiled::Progress;
use surf_compiled::library::Model;
use surf_compiled::looks::{Batch, Looks, PlacedProp};
use surf_levels::{Level, Look, Options};

use super::meshes::{Arrays, instance};
use super::movers::{self, BONES_IN_SKELETON, Mover};
use super::paint::Coat;
use super::palette::{Key, Palette, Subject};
use super::{props, sky};
use crate::build::nodes::attach;
use crate::build::{Grid, Stock};
use crate::support::convert::ToGlam;

/// A scene that has its collision and its entities.
pub struct Site<'a> {
    pub level: &'a Level,
    pub options: &'a Options,
    pub material_folder: &'a GString,
    pub root: &'a Gd<Node3D>,
    pub world: &'a Gd<Node3D>,
    /// One for each of the level's.
    pub entities: &'a [Gd<Node3D>],
}

pub async fn add_scenery(site: Site<'_>, mut looks: Looks, progress: Progress) {
    let mut palette = Palette::new(
        site.level,
        &mut looks,
        site.material_folder,
        site.options.scale,
    );
    let world = site.world.clone().upcast();
    let batches = std::mem::take(&mut looks.world);
    (site.add_batches(batches, world, false, &mut palette, progress.part(0.0, 0.6))).await;
    let viewport = sky::add(&looks, &mut palette, site.options, site.root);
    if let Some((skybox, viewport)) = looks.skybox.take().zip(viewport.clone()) {
        let progress = progress.part(0.6, 0.65);
        (site.add_batches(skybox.batches, viewport, true, &mut palette, progress)).await;
    }
    (site.add_movers(&mut looks, &mut palette, progress.part(0.65, 0.75))).await;
    let paint = |material, is_in_skybox| {
        palette.material(Key {
            subject: Subject::Model(material),
            coat: Coat::NONE,
            is_in_skybox,
        })
    };
    let (props, models) = (&looks.props, &looks.library.models);
    (site.add_props(props, models, viewport, paint, progress.part(0.75, 1.0))).await;
}

/// Adds the props of a level that has no baked light, so that lamps light them as they do its faces.
pub async fn add_furniture(
    site: Site<'_>,
    props: &[PlacedProp],
    models: &[Model],
    stock: &mut Stock,
    progress: Progress,
) {
    let mut grid = None;
    let paint = |material, _| {
        let new = || Grid::new(site.options.scale).material(&"".into(), Look::Opaque);
        let found = stock.material(material).map(Gd::upcast);
        found.or_else(|| Some(grid.get_or_insert_with(new).clone()))
    };
    site.add_props(props, models, None, paint, progress).await;
}

impl Site<'_> {
    /// A node for each, so that those out of view are left out.
    async fn add_batches(
        &self,
        batches: Vec<Batch>,
        mut parent: Gd<Node>,
        is_in_skybox: bool,
        palette: &mut Palette,
        progress: Progress,
    ) {
        let count = batches.len();
        for (number, batch) in (1..).zip(batches) {
            let key = Key {
                subject: Subject::of(&batch),
                coat: Coat::NONE,
                is_in_skybox,
            };
            if let Some(material) = palette.material(key).filter(|_| !batch.indices.is_empty()) {
                let mut node = instance::<MeshInstance3D>();
                node.set_mesh(&Arrays::of_batch(&batch).into_mesh(&material));
                attach(&mut node, &format!("Mesh{number}"), &mut parent, self.root);
            }
            progress.reach(number, count).await;
        }
    }

    async fn add_movers(&self, looks: &mut Looks, palette: &mut Palette, progress: Progress) {
        let all = std::mem::take(&mut looks.entities);
        let count = all.len().div_ceil(BONES_IN_SKELETON);
        let mut all = all.into_iter().filter_map(|(index, looks)| {
            Some(Mover {
                entity: self.level.entities.get(index)?,
                node: self.entities.get(index)?.clone(),
                looks,
            })
        });
        for index in 0..count {
            let mut skeleton = Skeleton3D::new_alloc();
            let name = format!("EntityFaces{}", index + 1);
            attach(&mut skeleton, &name, &mut self.world.clone(), self.root);
            let movers = all.by_ref().take(BONES_IN_SKELETON).collect();
            let [from, to] = [index, index + 1].map(|done| done as f32 / count as f32);
            movers::add(
                movers,
                skeleton,
                palette,
                self.root,
                progress.part(from, to),
            )
            .await;
        }
    }

    async fn add_props(
        &self,
        props: &[PlacedProp],
        models: &[Model],
        skybox: Option<Gd<Node>>,
        mut paint: impl FnMut(usize, bool) -> Option<Gd<Material>>,
        progress: Progress,
    ) {
        let groups = props::groups(props);
        let mut meshes = BTreeMap::new();
        for (number, (&(kind, entity), copies)) in (1..).zip(&groups) {
            let entity = entity.and_then(|index| self.entities.get(index));
            let parent = match kind.is_in_skybox {
                true => skybox.clone(),
                false => Some(entity.unwrap_or(self.world).clone().upcast()),
            };
            let mesh = (meshes.entry(kind)).or_insert_with(|| {
                props::mesh(kind, models, |index| paint(index, kind.is_in_skybox))
            });
            if let Some((mesh, mut parent)) = mesh.as_ref().zip(parent) {
                let place =
                    entity.map_or(Affine3A::IDENTITY, |node| node.get_transform().to_glam());
                let mut node = props::copies(mesh, copies, place.inverse());
                let name = entity.map_or_else(|| format!("Props{number}"), |_| "Model".to_owned());
                attach(&mut node, &name, &mut parent, self.root);
            }
            progress.reach(number, groups.len()).await;
        }
    }
}
