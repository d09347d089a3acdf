//! Notices edits to the scene. Nothing announces a drag, or most other edits, so it keeps looking.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use godot::classes::{EditorInterface, VisualInstance3D};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::setup::ticks_per_second;

/// How long one frame's look at the scene takes, besides the selection.
const GLANCE: Duration = Duration::from_micros(400);
/// A few nodes of a selection are enough to see that it is being dragged.
const MOST_SELECTED: usize = 4;
/// Only this many of a long array's values are compared.
const SAMPLES: usize = 256;
/// The classes whose settings bear on a ride. Of other nodes, only the place does.
const SETTINGS_COUNT: [&str; 13] = [
    "CollisionObject3D",
    "CollisionShape3D",
    "CollisionPolygon3D",
    "CSGShape3D",
    "GridMap",
    "Path3D",
    "SurfRidePreview3D",
    "SurfAutopilot",
    "Shape3D",
    "Curve3D",
    "Curve",
    "SurfMovement",
    "SurfVolumeEffect",
];

#[derive(Default)]
pub(super) struct Watcher {
    /// The nodes that this round of the scene has yet to visit.
    waiting: Vec<InstanceId>,
    round: u64,
    /// Each node's fingerprint, and the last round that met it.
    known: HashMap<InstanceId, (u64, u64)>,
    /// The names of each class's stored properties, or none if they do not count.
    settings: HashMap<String, Vec<StringName>>,
    tick_rate: i32,
}

impl Watcher {
    /// Whether anything was seen to have changed since the last call.
    pub fn glance(&mut self) -> bool {
        let editor = EditorInterface::singleton();
        let rate = ticks_per_second();
        let mut has_changed = std::mem::replace(&mut self.tick_rate, rate) != rate;
        let selected = editor.get_selection().map(|it| it.get_selected_nodes());
        for node in selected
            .unwrap_or_default()
            .iter_shared()
            .take(MOST_SELECTED)
        {
            has_changed |= self.visit(&node);
        }
        if self.waiting.is_empty() {
            let count = self.known.len();
            self.known.retain(|_, (_, round)| *round == self.round);
            has_changed |= self.known.len() < count;
            self.round += 1;
            (self.waiting).extend(editor.get_edited_scene_root().map(|it| it.instance_id()));
        }
        let began = Instant::now();
        while began.elapsed() < GLANCE
            && let Some(id) = self.waiting.pop()
        {
            if let Ok(node) = Gd::<Node>::try_from_instance_id(id)
                && node.is_inside_tree()
            {
                let children = node.get_children();
                (self.waiting).extend(children.iter_shared().map(|it| it.instance_id()));
                has_changed |= self.visit(&node);
            }
        }
        has_changed
    }

    fn visit(&mut self, node: &Gd<Node>) -> bool {
        let mut hasher = DefaultHasher::new();
        let has_settings = self.add_settings(&node.clone().upcast(), &mut hasher);
        match node.clone().try_cast::<Node3D>() {
            Ok(node) if has_settings || !is_scenery(&node) => {
                node.get_global_transform()
                    .to_variant()
                    .hash_u32()
                    .hash(&mut hasher);
            }
            _ if has_settings => {}
            _ => return false,
        }
        let now = hasher.finish();
        let before = self.known.insert(node.instance_id(), (now, self.round));
        let has_changed = before.is_none_or(|before| before.0 != now);
        // A volume does not hear of changes to its shapes' nodes.
        if let Some(mut parent) = node.get_parent().filter(|_| has_changed)
            && parent.is_class("Area3D")
            && parent.has_method("refresh_shapes")
        {
            parent.call("refresh_shapes", &[]);
        }
        has_changed
    }

    /// Returns whether the object has any that count.
    fn add_settings(&mut self, object: &Gd<Object>, hasher: &mut DefaultHasher) -> bool {
        let class = object.get_class().to_string();
        let names = (self.settings.entry(class)).or_insert_with(|| setting_names(object));
        let values: Vec<_> = names.iter().map(|name| object.get(name)).collect();
        values
            .iter()
            .for_each(|value| self.add_value(value, hasher));
        !values.is_empty()
    }

    fn add_value(&mut self, value: &Variant, hasher: &mut DefaultHasher) {
        match value.get_type() {
            VariantType::OBJECT => {
                value.object_id().hash(hasher);
                if let Ok(resource) = value.try_to::<Gd<Resource>>() {
                    self.add_settings(&resource.upcast(), hasher);
                }
            }
            VariantType::ARRAY => {
                let items = value.try_to::<AnyArray>().into_iter();
                for item in items.flat_map(|it| it.iter_shared().take(SAMPLES).collect::<Vec<_>>())
                {
                    self.add_value(&item, hasher);
                }
            }
            VariantType::PACKED_VECTOR3_ARRAY => {
                let points = value.try_to::<PackedVector3Array>().unwrap_or_default();
                points.len().hash(hasher);
                for point in (points.as_slice().iter()).step_by(points.len() / SAMPLES + 1) {
                    point.to_array().map(f32::to_bits).hash(hasher);
                }
            }
            _ => value.hash_u32().hash(hasher),
        }
    }
}

/// Something that is only seen, and carries nothing else.
fn is_scenery(node: &Gd<Node3D>) -> bool {
    node.get_child_count() == 0 && node.clone().try_cast::<VisualInstance3D>().is_ok()
}

fn setting_names(object: &Gd<Object>) -> Vec<StringName> {
    if !SETTINGS_COUNT.iter().any(|class| object.is_class(*class)) {
        return Vec::new();
    }
    let stored = |property: VarDictionary| {
        let usage: u64 = property.get("usage")?.try_to::<i64>().ok()?.cast_unsigned();
        let name: GString = property.get("name")?.try_to().ok()?;
        // A curve lists its points one by one as well as together, and metadata could lead in a circle.
        let is_kept = usage & PropertyUsageFlags::STORAGE.ord() != 0 && !name.contains("/");
        is_kept.then(|| StringName::from(&name))
    };
    (object.get_property_list().iter_shared().filter_map(stored)).collect()
}
