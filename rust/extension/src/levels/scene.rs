//! A level's geometry and entities as nodes.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::Marker3D;
use godot::prelude::*;
use surf_compiled::Progress;
use surf_levels::{DetailedLevel, Entity, Kind};

use super::acting;
use super::body_limit::BodyLimit;
use super::loaded::{Loaded, SPAWN_GROUP, mark};
use super::settings::Settings;
use crate::build::baked::Site;
use crate::build::nodes::{attach, node_name, transform};
use crate::build::{Builder, Materials, volumes};
use crate::support::convert::ToGodotVector;

/// A scene that is being built. Dropping it, as cancelling does, frees its nodes.
pub(super) struct Scene {
    root: Gd<Node3D>,
    world: Gd<Node3D>,
    /// One for each of the level's.
    entities: Vec<Gd<Node3D>>,
    warnings: Vec<String>,
    is_finished: bool,
}

impl Scene {
    fn new(name: &str) -> Self {
        let mut root = Node3D::new_alloc();
        // First, because every descendant hears of a new name.
        root.set_name(name);
        Self {
            world: group("World", &root),
            root,
            entities: Vec::new(),
            warnings: Vec::new(),
            is_finished: false,
        }
    }

    pub fn site<'a>(&'a self, detailed: &'a DetailedLevel, settings: &'a Settings) -> Site<'a> {
        Site {
            level: detailed.level(),
            options: &settings.options.level,
            material_folder: &settings.material_folder,
            root: &self.root,
            world: &self.world,
            entities: &self.entities,
        }
    }

    pub fn finish(mut self) -> Loaded {
        self.is_finished = true;
        Loaded {
            root: self.root.clone(),
            warnings: std::mem::take(&mut self.warnings),
        }
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        if !self.is_finished {
            self.root.clone().free();
        }
    }
}

pub(super) async fn build(
    detailed: &DetailedLevel,
    name: &str,
    settings: &Settings,
    materials: Materials<'_>,
    progress: Progress,
) -> Scene {
    let level = detailed.level();
    let mut scene = Scene::new(name);
    let root = scene.root.clone();
    let mut keys = Keys::default();
    keys.keep(&mut scene.root, &level.keys);
    let mut builder = Builder::new(&root, materials, settings.collision_layer);
    let mut entities = group("Entities", &root);
    let bodies = level.world.bodies.iter().zip(detailed.world_faces());
    let steps = bodies.len() + level.entities.len();
    builder.add_meshes(&level.world, &mut scene.world);
    for (index, (shapes, faces)) in bodies.enumerate() {
        builder.add_body(index, shapes, Some(faces), &mut scene.world);
        progress.reach(index, steps).await;
    }

    let mut names = Names::default();
    let limit = BodyLimit::new(detailed);
    for (index, entity) in level.entities.iter().enumerate() {
        let own = settings.own_scenes.instantiate(entity, &mut scene.warnings);
        let takes_shapes = (own.as_ref()).is_some_and(|own| own.is_class("CollisionObject3D"));
        let volume = match &entity.kind {
            Kind::Volume(volume) if own.is_none() || takes_shapes => Some(volume),
            _ => None,
        };
        let mut node = own.unwrap_or_else(|| entity_node(entity, settings));
        describe(&mut node, entity, &mut keys);
        attach(&mut node, &names.unique(&entity.name), &mut entities, &root);
        builder.add_meshes(&entity.geometry, &mut node);
        let bodies = entity.geometry.bodies.iter();
        if takes_shapes && volume.is_none() {
            builder.add_shapes(&Vec::from_iter(bodies.flatten().cloned()), &mut node);
        } else if !limit.takes_shapes_of(index) {
            for (index, (shapes, faces)) in bodies.zip(detailed.entity_faces(index)).enumerate() {
                builder.add_body(index, shapes, Some(faces), &mut node);
            }
        }
        if let Some(volume) = volume {
            builder.add_shapes(&volume.shapes, &mut node);
        }
        scene.entities.push(node);
        progress
            .reach(level.world.bodies.len() + index, steps)
            .await;
    }
    for (index, shapes) in (level.world.bodies.len()..).zip(limit.shared_bodies()) {
        builder.add_body(index, &shapes, None, &mut scene.world);
        progress.reach(steps, steps).await;
    }
    for (entity, node) in level.entities.iter().zip(&scene.entities) {
        if let Kind::Volume(volume) = &entity.kind {
            volumes::link(node, volume.behavior, &scene.entities);
        }
    }
    let [least, most] = level.bounds.map(glam::Vec3::to_godot);
    mark(&root, level.start, Aabb::new(least, most - least));
    acting::add_logic(detailed, &root, &scene.entities, settings.collision_layer);
    if let Some(movement) = acting::suggested_movement(detailed) {
        scene.root.set_meta("surf_movement", &movement.to_variant());
    }
    scene.warnings.splice(..0, level.warnings.iter().cloned());
    scene.warnings.extend(limit.warning());
    scene.warnings.extend(builder.materials.finish());
    scene
}

fn group(name: &str, root: &Gd<Node3D>) -> Gd<Node3D> {
    let mut group = Node3D::new_alloc();
    attach(&mut group, name, &mut root.clone(), root);
    group
}

fn entity_node(entity: &Entity, settings: &Settings) -> Gd<Node3D> {
    let Kind::Volume(volume) = &entity.kind else {
        return Marker3D::new_alloc().upcast();
    };
    let mut area = volumes::create(volume);
    area.set_collision_layer(settings.volume_layer);
    area.set_collision_mask(settings.volume_mask);
    area.upcast()
}

fn describe<'l>(node: &mut Gd<Node3D>, entity: &'l Entity, keys: &mut Keys<'l>) {
    if entity.kind == Kind::Spawn {
        node.add_to_group_ex(SPAWN_GROUP).persistent(true).done();
    }
    node.set_transform(transform(entity.placement));
    if entity.is_hidden {
        node.hide();
    }
    keys.keep(node, &entity.keys);
    if !entity.outputs.is_empty() {
        let line = |(event, text): &(String, String)| {
            GString::from(&format!("{event},{}", text.replace('\x1b', ",")))
        };
        node.set_meta(
            "surf_outputs",
            &entity
                .outputs
                .iter()
                .map(line)
                .collect::<PackedStringArray>()
                .to_variant(),
        );
    }
}

/// Stores keys as metadata. A level has few distinct ones, and each name is made once.
#[derive(Default)]
struct Keys<'l>(BTreeMap<&'l str, StringName>);

impl<'l> Keys<'l> {
    fn keep(&mut self, node: &mut Gd<Node3D>, keys: &'l [(String, String)]) {
        for (key, value) in keys {
            let name = self
                .0
                .entry(key)
                .or_insert_with(|| StringName::from(&meta_name(key)));
            node.set_meta(&*name, &value.to_variant());
        }
    }
}

/// Metadata names must be identifiers. The editor acts on some that begin with an underscore, and
/// those that begin with `surf_` are ours, so neither can come from a level.
fn meta_name(key: &str) -> String {
    let plain = |c: char| {
        if c.is_ascii_alphanumeric() {
            c.to_ascii_lowercase()
        } else {
            '_'
        }
    };
    let name: String = key.chars().map(plain).collect();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && !name.starts_with("surf_") {
        name
    } else {
        format!("key_{name}")
    }
}

/// Godot's own numbering of namesakes takes quadratic time.
#[derive(Default)]
struct Names {
    taken: BTreeSet<String>,
    counts: BTreeMap<String, usize>,
}

impl Names {
    fn unique(&mut self, text: &str) -> String {
        let base = node_name(text);
        let count = self.counts.entry(base.clone()).or_insert(1);
        let mut name = base.clone();
        while !self.taken.insert(name.clone()) {
            *count += 1;
            name = format!("{base}_{count}");
        }
        name
    }
}
