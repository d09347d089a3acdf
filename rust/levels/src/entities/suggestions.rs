//! The server settings that a map asks for. They are only read: no command is ever run.

use super::keys::exactly;
use super::outputs::Output;
use crate::model::{Entity, Suggestions};

pub(crate) fn suggestions(entities: &[Entity]) -> Suggestions {
    let mut found = Suggestions::default();
    for entity in entities {
        let class = entity.class();
        if class == "worldspawn" {
            let gravity = entity.get("gravity").and_then(exactly);
            found.gravity = (gravity.map(|[gravity]| gravity))
                .filter(|it| *it > 0.0)
                .or(found.gravity);
        }
        // What a button or a trigger sets is for one part of the map.
        let outputs = entity.outputs.iter().filter(|_| class == "logic_auto");
        for output in outputs.map(|(_, text)| Output::parse(text)) {
            found.take_in_all(&output);
        }
    }
    found
}

/// Whether an output that does nothing is at least offered as a setting.
pub(super) fn is_suggestion(entity: &Entity, output: &Output) -> bool {
    let mut found = Suggestions::default();
    found.take_in_all(output);
    entity.class() == "logic_auto" && found != Suggestions::default()
}

impl Suggestions {
    fn take_in_all(&mut self, output: &Output) {
        if output.input.eq_ignore_ascii_case("command") {
            (output.parameter.split(';')).for_each(|command| self.take_in(command));
        }
    }

    fn take_in(&mut self, command: &str) {
        let mut words = command
            .split([' ', '\t', '"', '\''])
            .filter(|word| !word.is_empty());
        let mut name = words.next().unwrap_or_default().to_ascii_lowercase();
        if name == "sm_cvar" {
            name = words.next().unwrap_or_default().to_ascii_lowercase();
        }
        let setting = match name.as_str() {
            "sv_airaccelerate" => &mut self.air_accelerate,
            "sv_gravity" => &mut self.gravity,
            "sv_maxvelocity" => &mut self.max_velocity,
            _ => return,
        };
        let value = words.next().and_then(exactly).map(|[value]| value);
        *setting = value.filter(|value| *value >= 0.0).or(*setting);
    }
}
