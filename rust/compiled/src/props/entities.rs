//! The entities of a Source map that are models.

use glam::DVec3;
use surf_levels::internal::Entity;

use crate::model::{Prop, Solidity, keys};

pub(crate) fn of_entities(entities: &[Entity]) -> Vec<Prop> {
    let props = entities.iter().enumerate();
    props
        .filter_map(|(source, entity)| prop(source, entity))
        .collect()
}

fn prop(source: usize, entity: &Entity) -> Option<Prop> {
    const DEBRIS: u32 = 4;
    const NO_COLLISION: u32 = 256;
    const RENDER_NONE: &str = "10";
    let class = entity.class();
    let kind = class
        .strip_prefix("prop_")
        .or(class.strip_suffix("_prop"))?;
    let model = entity.get("model")?;
    let is_passable = match kind {
        // Players push these aside.
        "detail" | "ragdoll" | "physics_multiplayer" => true,
        _ if kind.starts_with("physics") => entity.has_flag(DEBRIS),
        _ => kind.starts_with("dynamic") && entity.has_flag(NO_COLLISION),
    };
    let solidity = keys::number(entity, "solid").map(|number| Solidity::of(number as u8));
    let scale = keys::number(entity, "uniformscale").or_else(|| keys::number(entity, "modelscale"));
    Some(Prop {
        model: model.to_owned(),
        origin: keys::vector(entity, "origin"),
        angles: keys::vector(entity, "angles"),
        scale: DVec3::splat(scale.filter(|&scale| scale > 0.0).unwrap_or(1.0)),
        skin: keys::number(entity, "skin").unwrap_or(0.0) as usize,
        solidity: match is_passable {
            true => Solidity::None,
            false => solidity.unwrap_or(Solidity::Physics),
        },
        is_drawn: !entity.is_on("startdisabled") && entity.get("rendermode") != Some(RENDER_NONE),
        source: (kind != "static").then_some(source),
    })
}
