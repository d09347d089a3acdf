//! What an ability's script consists of: its hooks, its state and its settings.

use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags as Usage;

use super::slot::Slot;
use crate::data::{name_of, plain};

pub(super) struct Variable {
    pub name: StringName,
    /// `NIL` if it takes any type.
    kind: VariantType,
    /// Those that an array or a dictionary is declared with. Empty if it takes any.
    elements: Vec<VariantType>,
    /// As bytes, before the ability's first tick.
    pub initial: Option<Vec<u8>>,
}

impl Variable {
    pub fn takes(&self, value: &Variant) -> bool {
        [VariantType::NIL, value.get_type()].contains(&self.kind)
            && (self.elements.is_empty() || self.elements == plain::element_types(value))
    }
}

pub(super) struct Member {
    pub slot: Rc<Slot>,
    /// The same in every process.
    pub identity: String,
    pub before_move: Option<Callable>,
    pub after_move: Option<Callable>,
    pub variables: Vec<Variable>,
    pub settings: Vec<StringName>,
}

impl Member {
    pub fn new(slot: Rc<Slot>) -> Self {
        let node = &slot.node;
        let hook = |name| node.has_method(name).then(|| node.callable(name));
        let script = node.get_script();
        let (mut variables, mut settings) = (Vec::new(), Vec::new());
        for (name, kind, usage, is_narrowed) in script.iter().flat_map(declarations) {
            if usage.is_set(Usage::STORAGE) {
                settings.push(name);
            } else {
                let value = node.get(&name);
                let elements = is_narrowed.then(|| plain::element_types(&value));
                variables.push(Variable {
                    name,
                    kind,
                    elements: elements.unwrap_or_default(),
                    initial: plain::to_bytes(&value),
                });
            }
        }
        Self {
            identity: script.map_or_else(|| "SurfAbility".into(), identity_of),
            before_move: hook("_before_move"),
            after_move: hook("_after_move"),
            variables,
            settings,
            slot,
        }
    }

    /// The value's setter runs only if the value changes.
    pub fn assign(&self, variable: &Variable, value: &Variant) {
        let mut node = self.slot.node.clone();
        if !node.is_instance_valid() {
            return;
        }
        let held = node.get(&variable.name);
        if plain::to_bytes(&held).is_some_and(|held| Some(held) == plain::to_bytes(value)) {
            return;
        }
        node.set(&variable.name, value);
    }

    pub fn reset(&self, variable: &Variable) {
        if let Some(initial) = variable.initial.as_deref().and_then(plain::from_bytes) {
            self.assign(variable, &initial);
        }
    }
}

/// The script's variables, and those of its base scripts, that can hold something besides objects.
/// The flag says that the declaration narrows its type, as `Array[int]` does.
fn declarations(script: &Gd<Script>) -> Vec<(StringName, VariantType, Usage, bool)> {
    let declaration = |property: VarDictionary| {
        let name = StringName::from(&property.get("name")?.try_to::<GString>().ok()?);
        let kind = VariantType::try_from_ord(property.get("type")?.try_to().ok()?)?;
        let usage = property.get("usage")?.try_to::<Usage>().ok()?;
        let counts = usage.is_set(Usage::SCRIPT_VARIABLE) && kind != VariantType::OBJECT;
        let is_narrowed = property.get("hint")?.booleanize();
        counts.then_some((name, kind, usage, is_narrowed))
    };
    let properties = script.clone().get_script_property_list();
    properties.iter_shared().filter_map(declaration).collect()
}

/// A class name outlasts moving the file. A script with no file of its own is known by its text.
fn identity_of(script: Gd<Script>) -> String {
    let (name, path) = (script.get_global_name(), script.get_path().to_string());
    if !name.is_empty() {
        return name.to_string();
    }
    if !path.is_empty() {
        return path;
    }
    let properties = declarations(&script).into_iter();
    let names = properties.map(|(name, ..)| name.to_string());
    let text = names.fold(script.get_source_code().to_string(), |text, name| {
        text + &name
    });
    format!("script {}", name_of(&GString::from(&text)))
}
