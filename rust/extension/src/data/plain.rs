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

/// The element type of an array, or the key and value types of a dictionary. `NIL` is any type.
pub fn element_types(container: &Variant) -> Vec<VariantType> {
    let kind = |element: ElementType| element.variant_type();
    if let Ok(list) = container.try_to::<AnyArray>() {
        vec![kind(list.element_type())]
    } else if let Ok(table) = container.try_to::<AnyDictionary>() {
        vec![
            kind(table.key_element_type()),
            kind(table.value_element_type()),
        ]
    } else {
        Vec::new()
    }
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
    let items: Vec<Variant> = match value.try_to::<AnyArray>() {
        Ok(list) => list.iter_shared().collect(),
        Err(_) => {
            let table = value.try_to::<AnyDictionary>().ok()?;
            table.iter_shared().flat_map(<[_; 2]>::from).collect()
        }
    };
    out.extend((items.len() as u32).to_le_bytes());
    let types = element_types(value);
    (depth < DEEPEST && !types.contains(&VariantType::OBJECT)).then_some(())?;
    out.extend(types.iter().map(|kind| kind.ord() as u8));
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
    let width = match kind {
        VariantType::ARRAY => 1,
        VariantType::DICTIONARY => 2,
        _ => return None,
    };
    (depth < DEEPEST && length.is_multiple_of(width)).then_some(())?;
    let types = bytes.split_off(..width)?;
    let container = empty_container(kind, types)?;
    let mut read_item = |at: usize| {
        let wanted = i32::from(types[at % width]);
        read(bytes, depth + 1).filter(|item| wanted == 0 || item.get_type().ord() == wanted)
    };
    let items: Vec<_> = (0..length).map(&mut read_item).collect::<Option<_>>()?;
    for entry in items.chunks(width) {
        container.call(if width == 1 { "append" } else { "set" }, entry);
    }
    Some(container)
}

/// Only the engine's decoder takes element types that are chosen at run time.
fn empty_container(kind: VariantType, types: &[u8]) -> Option<Variant> {
    /// In the first word, each element type has two bits from here up, and 1 is a built-in type.
    const TYPE_BITS: usize = 16;
    let mut words = vec![kind.ord()];
    for (at, element) in types.iter().map(|it| i32::from(*it)).enumerate() {
        (element < VariantType::MAX.ord() && element != VariantType::OBJECT.ord()).then_some(())?;
        if element != VariantType::NIL.ord() {
            words[0] |= 1 << (TYPE_BITS + 2 * at);
            words.push(element);
        }
    }
    let encoded = words.into_iter().chain([0]).flat_map(i32::to_le_bytes);
    Some(bytes_to_var(&encoded.collect()))
}
