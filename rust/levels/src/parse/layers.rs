//! TrenchBroom's layers and groups. They are `func_group` entities, which merge into the world like
//! any other, unless their layer is marked to be left out.

use std::collections::HashMap;

use crate::document::Entity;
use crate::limits::MAX_NESTING;
use crate::report::{Error, Gap, Report};

const OMIT: &str = "_tb_layer_omit_from_export";

pub(super) fn drop_omitted(entities: &mut Vec<Entity>, report: &mut Report) -> Result<(), Error> {
    if !entities.iter().any(|entity| entity.is_on(OMIT)) {
        return Ok(());
    }
    let omitted = find_omitted(entities)?;
    for (mut entity, is_omitted) in std::mem::take(entities).into_iter().zip(omitted) {
        if is_omitted {
            report.count(Gap::LeftOut, "entities on omitted layers");
            if !is_world(&entity) {
                continue;
            }
            entity.brushes.clear();
            entity.patches.clear();
        }
        entities.push(entity);
    }
    Ok(())
}

fn find_omitted(entities: &[Entity]) -> Result<Vec<bool>, Error> {
    // The default layer's settings are kept on worldspawn.
    let omits_default = entities
        .iter()
        .any(|entity| is_world(entity) && entity.is_on(OMIT));
    let memberships: Vec<Membership> = entities.iter().map(Membership::of).collect();
    let containers: HashMap<&str, Membership> = entities
        .iter()
        .zip(&memberships)
        .filter_map(|(entity, &of)| Some((entity.get("_tb_id")?, of)))
        .collect();
    let is_omitted = |(entity, &(mut membership)): (&Entity, &Membership)| {
        for _ in 0..=MAX_NESTING {
            membership = match membership {
                Membership::Layer { is_omitted } => return Ok(is_omitted),
                Membership::DefaultLayer => return Ok(omits_default),
                Membership::Inside(id) => containers
                    .get(id)
                    .copied()
                    .unwrap_or(Membership::DefaultLayer),
            };
        }
        Err(Error::at(
            entity.line,
            format!("groups are nested deeper than {MAX_NESTING} levels"),
        ))
    };
    entities.iter().zip(&memberships).map(is_omitted).collect()
}

#[derive(Clone, Copy)]
enum Membership<'a> {
    Layer { is_omitted: bool },
    Inside(&'a str),
    DefaultLayer,
}

impl<'a> Membership<'a> {
    fn of(entity: &Entity<'a>) -> Self {
        if entity
            .get("_tb_type")
            .is_some_and(|kind| kind.eq_ignore_ascii_case("_tb_layer"))
        {
            return Self::Layer {
                is_omitted: entity.is_on(OMIT),
            };
        }
        entity
            .get("_tb_group")
            .or(entity.get("_tb_layer"))
            .map_or(Self::DefaultLayer, Self::Inside)
    }
}

fn is_world(entity: &Entity) -> bool {
    entity.class() == "worldspawn"
}
