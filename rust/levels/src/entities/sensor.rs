//! Where an entity senses players.

use glam::DVec3;

use super::{class, timer};
use crate::document::Entity;
use crate::geometry::{Bounds, Piece};
use crate::level::Shape;
use crate::space::Space;

/// Map units around a timer's button in which a player counts as pressing it.
const BUTTON_REACH: f64 = 48.0;
/// Where Quake 2's teleporter pad senses a player, from its origin.
const TELEPORTER_PAD: [DVec3; 2] = [DVec3::new(-8.0, -8.0, 8.0), DVec3::new(8.0, 8.0, 24.0)];

pub(super) fn sensor(
    entity: &Entity,
    class: &str,
    pieces: &[Piece],
    bounds: Option<Bounds>,
    origin: DVec3,
    space: Space,
) -> Option<Vec<Shape>> {
    let is_filled = matches!(
        class,
        "func_ladder" | "func_water" | "func_water_analog" | "surf_water"
    );
    if class == "trigger_teleport" || (class::is_trigger(class) || is_filled) && !pieces.is_empty()
    {
        return Some(
            pieces
                .iter()
                .map(|piece| piece.to_convex(origin, space))
                .collect(),
        );
    }
    let reach = if class == "misc_teleporter" {
        Bounds::around(TELEPORTER_PAD.map(|corner| origin + corner))?
    } else {
        entity.get("targetname").and_then(timer::from_name)?;
        bounds.map(|bounds| Bounds {
            min: bounds.min - BUTTON_REACH,
            max: bounds.max + BUTTON_REACH,
        })?
    };
    Some(vec![reach.to_box(origin, space)])
}
