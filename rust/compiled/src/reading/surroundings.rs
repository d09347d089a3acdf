//! What entities say of how a map looks: its fog, its 3D skybox, its lamps and their own tints.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use surf_levels::Game;
use surf_levels::internal::{Entity, Space};

use crate::assets::color::to_linear;
use crate::model::looks::{Blend, EntityLooks, Fog, Skybox};
use crate::model::{Map, Region, Styles, keys};

fn first<'e, 'a>(entities: &'e [Entity<'a>], class: &str) -> Option<&'e Entity<'a>> {
    entities.iter().find(|entity| entity.class() == class)
}

pub(super) fn fog(entities: &[Entity], space: Space) -> Option<Fog> {
    /// Map units at which Quake's fog of density 1 hides nearly all.
    const QUAKE_REACH: f64 = 110.0;
    if let Some(controller) = first(entities, "env_fog_controller") {
        return source_fog(controller, space);
    }
    let [density, color @ ..] = keys::numbers::<4>(first(entities, "worldspawn")?, "fog")?;
    let end = space.length(QUAKE_REACH / density);
    (end.is_finite() && end > 0.0).then(|| Fog {
        color: to_linear(DVec3::from(color).as_vec3().min(Vec3::ONE)),
        start: 0.0,
        end,
        max_density: 1.0,
    })
}

fn source_fog(entity: &Entity, space: Space) -> Option<Fog> {
    let density = keys::number(entity, "fogmaxdensity").unwrap_or(1.0);
    Some(Fog {
        color: keys::color(entity, "fogcolor").filter(|_| entity.is_on("fogenable"))?,
        start: space.length(keys::number(entity, "fogstart").unwrap_or(0.0)),
        end: space.length(keys::number(entity, "fogend").filter(|&end| end > 0.0)?),
        max_density: density.clamp(0.0, 1.0) as f32,
    })
}

/// With no faces yet, and the part of the map that they are in.
pub(super) fn skybox<'m>(
    map: &'m dyn Map,
    entities: &[Entity],
    space: Space,
) -> Option<(Skybox, Region<'m>)> {
    const USUAL_SCALE: f64 = 16.0;
    let camera = first(entities, "sky_camera")?;
    let origin = keys::vector(camera, "origin");
    let region = map.region(origin)?;
    // A map that leaks is all one region.
    let mut spawns = entities
        .iter()
        .filter(|entity| entity.class().starts_with("info_player_"));
    if spawns.any(|spawn| region(keys::vector(spawn, "origin") + DVec3::Z)) {
        return None;
    }
    let scale = keys::number(camera, "scale").filter(|&scale| scale >= 1.0);
    let skybox = Skybox {
        origin: space.vector(origin),
        scale: scale.unwrap_or(USUAL_SCALE) as f32,
        batches: Vec::new(),
        fog: source_fog(camera, space),
    };
    Some((skybox, region))
}

pub(super) fn styles(entities: &[Entity]) -> Styles {
    const STARTS_OFF: u32 = 1;
    /// Those below only flicker.
    const FIRST_SWITCHED: usize = 32;
    let mut styles = [true; 256];
    for lamp in entities
        .iter()
        .filter(|lamp| lamp.has_flag(STARTS_OFF) && lamp.class().starts_with("light"))
    {
        let style = keys::number(lamp, "style").map(|style| style as usize);
        if let Some(is_on) = style
            .filter(|&style| style >= FIRST_SWITCHED)
            .and_then(|style| styles.get_mut(style))
        {
            *is_on = false;
        }
    }
    styles
}

/// The names of the brushes that only show from afar, to hide what the game stops drawing there.
pub(super) fn shutters(entities: &[Entity]) -> BTreeSet<String> {
    let windows = entities
        .iter()
        .filter(|entity| entity.class() == "func_areaportalwindow");
    windows
        .filter_map(|window| window.get("target"))
        .map(str::to_lowercase)
        .collect()
}

/// With no faces yet.
pub(super) fn entity_looks(entity: &Entity, game: Game) -> EntityLooks {
    let mode = keys::number(entity, "rendermode").unwrap_or(0.0) as u8;
    let amount = keys::number(entity, "renderamt").map(|amount| amount / 255.0);
    let (blend, opacity) = match (game, mode) {
        (Game::Quake, _) => (
            Blend::Normal,
            keys::number(entity, "alpha").filter(|&alpha| alpha > 0.0),
        ),
        (Game::GoldSrc, 4) | (_, 0) => (Blend::Normal, None),
        (_, 5) => (Blend::Additive, amount),
        _ => (Blend::Translucent, amount),
    };
    let is_tinted = game == Game::Source || mode == 1;
    let tint = keys::color(entity, "rendercolor").filter(|_| is_tinted);
    EntityLooks {
        batches: Vec::new(),
        tint: (tint.unwrap_or(Vec3::ONE)).extend(opacity.unwrap_or(1.0).clamp(0.0, 1.0) as f32),
        blend,
    }
}
