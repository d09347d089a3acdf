//! What an entity asks of its brushwork.

use super::{class, sensor};
use crate::model::{Anchor, Entity, Form, Game, Report};

pub(crate) fn form(entity: &Entity, game: Game, runs_logic: bool, report: &mut Report) -> Form {
    let class = class::acting(entity, game);
    Form {
        presence: class::presence(entity, &class, game, runs_logic),
        anchor: if class::is_world(&class) {
            Anchor::World
        } else {
            report
                .vector(entity, "origin")
                .map_or(Anchor::Center, Anchor::At)
        },
        wants_hulls: sensor::fills_its_brushes(&class) || runs_logic && class == "func_friction",
    }
}
