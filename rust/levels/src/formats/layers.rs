//! TrenchBroom's layers and groups. They are `func_group` entities, which merge into the world like
//! any other, unless their layer is marked to be left out.

use std::collections::HashMap;
use std::mem::take;

use crate::model::limits::MAX_NESTING;
use crate::model::{Brushwork, Document, Entity, Gap, Report};
use crate::text::Error;

const OMIT: &str = "_tb_layer_omit_from_export";

pub(super) fn drop_omitted(document: &mut Document, report: &mut Report) -> Result<(), Error> {
    if !document.entities.iter().any(|entity| entity.is_on(OMIT)) {
        return Ok(());
    }
    let omitted = find_omitted(&document.entities)?;
    let all = take(&mut document.entities)
        .into_iter()
        .zip(take(&mut document.brushwork));
    for ((entity, brushwork), is_omitted) in all.zip(omitted) {
        if !is_omitted {
            document.add(entity, brushwork)?;
            continue;
        }
        report.count(Gap::LeftOut, "entities on omitted layers");
        if is_world(&entity) {
            document.add(entity, Brushwork::default())?;
        }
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
