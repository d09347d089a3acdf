//! An entity's numbers, where a bad one may be passed over. Those that place it are read by
//! `surf-levels` too, which warns.

use glam::{DVec3, Vec3};
use surf_levels::internal::Entity;
use surf_levels::limits::MAX_COORDINATE;

use crate::assets::color::to_linear;

/// The first `N` numbers of a key.
pub(crate) fn numbers<const N: usize>(entity: &Entity, key: &str) -> Option<[f64; N]> {
    let text = entity.get(key)?.replace(',', ".");
    let mut words = text.split_ascii_whitespace();
    let mut numbers = [0.0_f64; N];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    let is_near = numbers.iter().all(|number| number.abs() <= MAX_COORDINATE);
    is_near.then_some(numbers)
}

pub(crate) fn number(entity: &Entity, key: &str) -> Option<f64> {
    numbers(entity, key).map(|[number]| number)
}

/// Zero if the key is missing.
pub(crate) fn vector(entity: &Entity, key: &str) -> DVec3 {
    numbers(entity, key).map_or(DVec3::ZERO, DVec3::from_array)
}

/// Linear, from three bytes.
pub(crate) fn color(entity: &Entity, key: &str) -> Option<Vec3> {
    let bytes = DVec3::from_array(numbers(entity, key)?).as_vec3();
    Some(to_linear((bytes / 255.0).min(Vec3::ONE)))
}
