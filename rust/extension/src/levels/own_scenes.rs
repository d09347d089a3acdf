//! A game's own scenes in place of entities, with the entities' keys as their properties.

use std::collections::BTreeMap;

use godot::classes::PackedScene;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use surf_levels::{Entity, Error, excerpt};

/// By class, in lower case.
#[derive(Clone, Default)]
pub(super) struct OwnScenes(BTreeMap<String, Gd<PackedScene>>);

impl OwnScenes {
    /// Each value is a scene, or the path of one.
    pub fn new(given: &VarDictionary) -> Result<Self, Error> {
        let scene = |(class, value): (Variant, Variant)| {
            let from_path = || try_load(&value.try_to::<GString>().ok()?).ok();
            let scene = value.try_to::<Gd<PackedScene>>().ok().or_else(from_path);
            let fault = || {
                Error::new(format!(
                    "`entity_scenes` must give `{class}` a scene, not {value}"
                ))
            };
            Ok((
                class.to_string().trim().to_ascii_lowercase(),
                scene.ok_or_else(fault)?,
            ))
        };
        given
            .iter_shared()
            .map(scene)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn classes(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    /// `None` if the entity's class has no scene, or with a warning if that cannot stand in.
    pub fn instantiate(&self, entity: &Entity, warnings: &mut Vec<String>) -> Option<Gd<Node3D>> {
        let is_class = |(key, _): &&(String, String)| key.eq_ignore_ascii_case("classname");
        let class = entity
            .keys
            .iter()
            .rfind(is_class)?
            .1
            .trim()
            .to_ascii_lowercase();
        let mut warn = |what: String| {
            let warning = format!("`entity_scenes`: {what}");
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        };
        let mut node = match self.0.get(&class)?.instantiate()?.try_cast::<Node3D>() {
            Ok(node) => node,
            Err(other) => {
                other.free();
                warn(format!(
                    "the scene of `{class}` is left out, because its root is no Node3D"
                ));
                return None;
            }
        };
        for (name, kind) in script_variables(&node) {
            let is_key = |(key, _): &&(String, String)| key.eq_ignore_ascii_case(&name);
            match entity
                .keys
                .iter()
                .rfind(is_key)
                .map(|(_, text)| (text, convert(text, kind)))
            {
                Some((_, Some(value))) => node.set(&name, &value),
                Some((text, None)) => warn(format!(
                    "`{name}` of `{class}` cannot be `{}`",
                    excerpt(text)
                )),
                None => {}
            }
        }
        Some(node)
    }
}

/// Only what the script exports, so that a level cannot set a node's script or its other workings.
fn script_variables(node: &Gd<Node3D>) -> Vec<(String, VariantType)> {
    let exported = (PropertyUsageFlags::SCRIPT_VARIABLE | PropertyUsageFlags::EDITOR).ord();
    let variable = |property: VarDictionary| {
        let usage = property.get("usage")?.try_to::<i64>().ok()?.cast_unsigned();
        let kind = VariantType::try_from_ord(property.get("type")?.try_to().ok()?)?;
        (usage & exported == exported).then_some((property.get("name")?.to_string(), kind))
    };
    node.get_property_list()
        .iter_shared()
        .filter_map(variable)
        .collect()
}

fn convert(text: &str, kind: VariantType) -> Option<Variant> {
    let numbers = text
        .split_whitespace()
        .map(|word| word.parse::<f64>().ok().filter(|it| it.is_finite()));
    let numbers: Vec<f64> = numbers.collect::<Option<_>>().unwrap_or_default();
    Some(match (kind, numbers.as_slice()) {
        (VariantType::STRING, _) => text.to_variant(),
        (VariantType::STRING_NAME, _) => StringName::from(text).to_variant(),
        (VariantType::BOOL, &[number]) => (number != 0.0).to_variant(),
        (VariantType::BOOL, _) => text
            .trim()
            .to_ascii_lowercase()
            .parse::<bool>()
            .ok()?
            .to_variant(),
        (VariantType::INT, &[number]) => (number as i64).to_variant(),
        (VariantType::FLOAT, &[number]) => number.to_variant(),
        (VariantType::VECTOR2, &[x, y]) => Vector2::new(x as f32, y as f32).to_variant(),
        (VariantType::VECTOR3, &[x, y, z]) => {
            Vector3::new(x as f32, y as f32, z as f32).to_variant()
        }
        // Editors write a colour from 0 to 255, or from 0 to 1. A fourth number is a brightness.
        (VariantType::COLOR, &[r, g, b] | &[r, g, b, _]) => {
            let full = if r.max(g).max(b) > 1.0 { 255.0 } else { 1.0 };
            Color::from_rgb((r / full) as f32, (g / full) as f32, (b / full) as f32).to_variant()
        }
        _ => return None,
    })
}
