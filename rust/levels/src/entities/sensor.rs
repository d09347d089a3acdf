//! Where an entity senses players.

use glam::DVec3;

use super::{class, timer};
use crate::model::level::Shape;
use crate::model::{Bounds, Entity, Part, Space};

/// Map units around a timer's button in which a player counts as pressing it.
const BUTTON_REACH: f64 = 48.0;
/// Where Quake 2's teleporter pad senses a player, from its origin.
const TELEPORTER_PAD: [DVec3; 2] = [DVec3::new(-8.0, -8.0, 8.0), DVec3::new(8.0, 8.0, 24.0)];

pub(super) fn fills_its_brushes(class: &str) -> bool {
    class::is_trigger(class)
        || matches!(
            class,
            "func_ladder" | "func_water" | "func_water_analog" | "surf_water"
        )
}

/// It takes the part's hulls.
pub(super) fn sensor(
    entity: &Entity,
    class: &str,
    part: &mut Part,
    space: Space,
) -> Option<Vec<Shape>> {
    if class == "trigger_teleport" || !part.hulls.is_empty() {
        return Some(std::mem::take(&mut part.hulls));
    }
    let Part { origin, bounds, .. } = *part;
    let reach = if class == "misc_teleporter" {
        Bounds::around(TELEPORTER_PAD.map(|corner| origin + corner))?
    } else {
        timer::from_names(entity)?;
        bounds.map(|bounds| Bounds {
            min: bounds.min - BUTTON_REACH,
            max: bounds.max + BUTTON_REACH,
        })?
    };
    Some(vec![reach.to_box(origin, space)])
}
