//! A parsed `.map` or `.vmf` as nodes.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::Marker3D;
use godot::prelude::*;
use surf_levels::{Entity, Kind, Level};

use super::materials::Materials;
use super::{
    Loaded, SPAWN_GROUP, Settings, attach, geometry, mark, node_name, transform, vector, volumes,
};

pub(super) fn build(level: Level, settings: &Settings) -> Loaded {
    let mut root = Node3D::new_alloc();
    let [least, most] = level.bounds.map(vector);
    let mut keys = Keys::default();
    keys.keep(&mut root, &level.keys);
    let mut materials = Materials::new(&level.materials, settings);
    let [world, entities] = ["World", "Entities"].map(|name| {
        let group = Node3D::new_alloc().upcast::<Node>();
        attach(&group, name, &root.clone().upcast(), &root);
        group
    });
    geometry::add(&level.world, &mut materials, &world, &root);

    let mut names = Names::default();
    let nodes: Vec<Gd<Node3D>> = level
        .entities
        .iter()
        .map(|entity| entity_node(entity, &mut keys))
        .collect();
    for (entity, node) in level.entities.iter().zip(&nodes) {
        let parent = node.clone().upcast();
        attach(&parent, &names.unique(&entity.name), &entities, &root);
        geometry::add(&entity.geometry, &mut materials, &parent, &root);
        if let Kind::Volume(volume) = &entity.kind {
            geometry::add_shapes(&volume.shapes, &parent, &root);
            volumes::configure(node, volume, &nodes);
        }
    }
    mark(&root, level.start, Aabb::new(least, most - least));
    let mut warnings = level.warnings;
    warnings.extend(materials.finish());
    Loaded { root, warnings }
}

fn entity_node<'l>(entity: &'l Entity, keys: &mut Keys<'l>) -> Gd<Node3D> {
    let mut node = match &entity.kind {
        Kind::Volume(volume) => volumes::create(volume.behavior),
        Kind::Spawn | Kind::Marker => Marker3D::new_alloc().upcast(),
    };
    if entity.kind == Kind::Spawn {
        node.add_to_group_ex(SPAWN_GROUP).persistent(true).done();
    }
    node.set_transform(transform(entity.placement));
    if entity.is_hidden {
        node.hide();
    }
    keys.keep(&mut node, &entity.keys);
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
    node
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
