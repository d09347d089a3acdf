//! Scripts' values as bytes. Objects, and whatever holds one, have no such form.
//!
//! The engine writes each single value. Containers are walked here, since its own decoder would
//! make an object for any id inside one.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::meta::inspect::ElementType;
use godot::prelude::*;

/// Containers nest no deeper, which also stops at one that holds itself.
const DEEPEST: usize = 8;

fn is_single(kind: VariantType) -> bool {
    use VariantType as Type;
    let has_no_bytes = [Type::RID, Type::OBJECT, Type::CALLABLE, Type::SIGNAL];
    let is_container = kind == Type::ARRAY || kind == Type::DICTIONARY;
    kind.ord() < Type::MAX.ord() && !has_no_bytes.contains(&kind) && !is_container
}

fn holds_objects(kind: ElementType) -> bool {
    matches!(kind, ElementType::Class(_) | ElementType::ScriptClass(_))
}

/// `None` for a value with no byte form.
pub fn to_bytes(value: &Variant) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    write(value, &mut out, 0).map(|()| out)
}

fn write(value: &Variant, out: &mut Vec<u8>, depth: usize) -> Option<()> {
    let kind = value.get_type();
    out.push(kind.ord() as u8);
    if is_single(kind) {
        let bytes = var_to_bytes(value);
        out.extend((bytes.len() as u32).to_le_bytes());
        out.extend(bytes.as_slice());
        return Some(());
    }
    let items: Vec<Variant> = if let Ok(list) = value.try_to::<AnyArray>() {
        (!holds_objects(list.element_type())).then(|| list.iter_shared().collect())?
    } else {
        let table = value.try_to::<AnyDictionary>().ok()?;
        let types = [table.key_element_type(), table.value_element_type()];
        let items = || table.iter_shared().flat_map(<[_; 2]>::from).collect();
        (!types.into_iter().any(holds_objects)).then(items)?
    };
    out.extend((items.len() as u32).to_le_bytes());
    (depth < DEEPEST).then_some(())?;
    items
        .iter()
        .try_for_each(|item| write(item, out, depth + 1))
}

/// `None` unless the bytes are those of one value. It never makes an object.
pub fn from_bytes(mut bytes: &[u8]) -> Option<Variant> {
    read(&mut bytes, 0).filter(|_| bytes.is_empty())
}

fn read(bytes: &mut &[u8], depth: usize) -> Option<Variant> {
    let ordinal = *bytes.split_off_first()?;
    let kind = VariantType::try_from_ord(ordinal.into())?;
    let length = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize;
    if is_single(kind) {
        // The engine's form begins with the type.
        let single = (bytes.split_off(..length)).filter(|it| it.first() == Some(&ordinal))?;
        return Some(bytes_to_var(&single.into())).filter(|value| value.get_type() == kind);
    }
    (depth < DEEPEST).then_some(())?;
    let items: Vec<_> = ((0..length).map(|_| read(bytes, depth + 1))).collect::<Option<_>>()?;
    match (kind, items.as_chunks()) {
        (VariantType::ARRAY, _) => Some(VarArray::from_iter(items).to_variant()),
        (VariantType::DICTIONARY, (pairs, [])) => {
            let mut table = VarDictionary::new();
            for [key, value] in pairs {
                table.set(key, value);
            }
            Some(table.to_variant())
        }
        _ => None,
    }
}
