use godot::meta::PackedElement;
use godot::prelude::*;

/// Sized once and filled in place, with no engine call for each item.
pub(super) fn packed<T: Copy, U: PackedElement>(
    items: &[T],
    convert: impl Fn(T) -> U,
) -> PackedArray<U> {
    let mut array = PackedArray::new();
    array.resize(items.len());
    for (slot, &item) in array.as_mut_slice().iter_mut().zip(items) {
        *slot = convert(item);
    }
    array
}
