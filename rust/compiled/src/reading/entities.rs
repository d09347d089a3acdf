//! A compiled map's entities, which are written as in a `.map`, and the models that they place.

use glam::DVec3;
use surf_levels::internal::{self, Entity, Report};
use surf_levels::{Format, Game};

use crate::model::{Map, Pose, keys};
use crate::support::Error;
use crate::support::limits::{MAX_ENTITY_BYTES, check_size};

/// One use of one of a map's models.
pub(super) struct Placed {
    /// An index into the entities.
    pub source: usize,
    pub model: usize,
    pub pose: Pose,
}

pub(super) fn text(lump: &[u8]) -> Result<String, Error> {
    let text = lump.split(|&byte| byte == 0).next().unwrap_or_default();
    check_size("the lump of entities", text.len() as u64, MAX_ENTITY_BYTES)?;
    internal::decode(text).map_err(|_| Error::new("the map has no entities"))
}

pub(super) fn parse(text: &str, game: Game) -> Result<Vec<Entity<'_>>, Error> {
    let document = internal::parse(text, Format::Map, &mut Report::default());
    let document =
        document.map_err(|error| Error::new(format!("in the map's entities, {error}")))?;
    let mut entities = document.entities;
    for (index, entity) in entities.iter_mut().enumerate() {
        entity.line = index;
        if game == Game::Source {
            entity.outputs = entity
                .keys
                .extract_if(.., |(_, value)| is_output(value))
                .collect();
        }
    }
    Ok(entities)
}

/// A target, an input, a parameter, a delay and a count.
fn is_output(value: &str) -> bool {
    let is_number = |field: &str| field.trim().parse::<f64>().is_ok();
    value.contains('\x1b')
        || value.split(',').count() >= 5 && value.rsplit(',').take(2).all(is_number)
}

/// The world's comes first.
pub(super) fn models(map: &dyn Map, entities: &[Entity]) -> Result<Vec<Placed>, Error> {
    let world = entities
        .iter()
        .position(|entity| entity.class() == "worldspawn");
    let world = Placed {
        source: world.ok_or_else(|| Error::new("the map has no worldspawn"))?,
        model: 0,
        pose: Pose::new(DVec3::ZERO, DVec3::ZERO),
    };
    let others = entities.iter().enumerate().filter_map(|(source, entity)| {
        let model = entity.get("model")?.strip_prefix('*')?.parse().ok();
        let angles = match map.is_turned(&entity.class()) {
            true => keys::vector(entity, "angles"),
            false => DVec3::ZERO,
        };
        Some(Placed {
            source,
            model: model.filter(|&model| model > 0)?,
            pose: Pose::new(keys::vector(entity, "origin"), angles),
        })
    });
    Ok(std::iter::once(world).chain(others).collect())
}
