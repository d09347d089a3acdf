//! Entities are placed first and wired up after, since they name each other in any order.

use std::collections::BTreeMap;

use glam::DVec3;

use super::outputs::{self, Output};
use super::sensor::sensor;
use super::translator::{Site, Translator};
use super::{class, timer};
use crate::model::level::{self, Action, Behavior, Kind, Placement, Shape, Volume};
use crate::model::{
    Entity, Extras, FaceTable, Fill, Game, Gap, Logic, Medium, Part, Report, Space,
};

pub(crate) struct Translation {
    pub entities: Vec<level::Entity>,
    /// By index into `entities`.
    pub faces: BTreeMap<usize, Vec<FaceTable>>,
    /// For each source, its index in `entities`, unless it is merged into the world.
    pub slots: Vec<Option<usize>>,
    /// Where the entities say that a player should begin.
    pub start: Option<Placement>,
    pub logic: Logic,
}

/// `parts` has one for each source, made in its [`form`](super::form()).
pub(crate) fn translate(
    sources: &[Entity],
    parts: Vec<Part>,
    game: Game,
    space: Space,
    extras: &Extras,
    report: &mut Report,
) -> Translation {
    let mut translator = Translator::new(sources, game, space, extras, report);
    let mut placed: Vec<Placed> = (parts.into_iter().enumerate())
        .filter_map(|(index, part)| translator.place(index, part))
        .collect();
    let start = first_place(&placed).map(|best| best.index);
    translator.team = start.and_then(|start| class::team(&sources[start]));
    placed.iter_mut().for_each(|entity| translator.wire(entity));
    let logic = extras.runs_logic.then(|| {
        let classes = placed.iter().map(|it| (it.index, it.class.as_str()));
        translator.logic(&classes.collect::<Vec<_>>())
    });
    placed
        .iter()
        .for_each(|entity| translator.account_for(entity));
    let mut slots = vec![None; sources.len()];
    for &Placed { index, .. } in &placed {
        slots[index] = Some(translator.slots[index]);
    }
    Translation {
        slots,
        start: start.map(|start| translator.entities[translator.slots[start]].placement),
        logic: logic.unwrap_or_default(),
        entities: translator.entities,
        faces: translator.faces,
    }
}

/// An entity that is not merged into the world.
struct Placed {
    index: usize,
    class: String,
    /// Where it senses players, if it does.
    sensor: Option<Vec<Shape>>,
}

impl Translator<'_, '_> {
    fn place(&mut self, index: usize, mut part: Part) -> Option<Placed> {
        let entity = &self.sources[index];
        let class = class::acting(entity, self.game);
        for fill in part.fills.drain(..) {
            self.add_fill(entity, &class, fill);
        }
        if class::is_world(&class) {
            return None;
        }
        let sensor = sensor(entity, &class, &mut part, self.space);
        let placement = self.placement(entity, &class, &part);

        self.index_names(index);
        self.sites[index] = Site {
            origin: part.origin,
            bounds: part.bounds,
            has_brushwork: part.has_brushwork,
            is_volume: sensor.is_some(),
            ..Site::default()
        };
        self.slots[index] = self.entities.len();
        if !part.faces.is_empty() {
            self.faces.insert(self.entities.len(), part.faces);
        }
        self.entities.push(level::Entity {
            name: entity.get("targetname").unwrap_or(&class).to_owned(),
            keys: owned(&entity.keys),
            outputs: owned(&entity.outputs),
            placement,
            geometry: part.geometry,
            is_hidden: part.has_brushwork
                && (class::is_clear(entity) || class::is_switched_off(entity, &class)),
            kind: if class::is_spawn(&class) {
                Kind::Spawn
            } else {
                Kind::Marker
            },
        });
        Some(Placed {
            index,
            class,
            sensor,
        })
    }

    /// A liquid, ladder or slick brush becomes a volume of its own, unless its entity's class overrules it.
    fn add_fill(&mut self, entity: &Entity, class: &str, fill: Fill) {
        /// Map units by which a slick brush's volume stands above it.
        const SLICK_DEPTH: f64 = 1.0;
        let blocks = class::presence(entity, class, self.game, false).blocks;
        let (name, behavior, lift) = match fill.medium {
            Medium::Water | Medium::Lava if blocks => ("water", Behavior::Water, 0.0),
            Medium::Ladder if class != "func_ladder" => ("ladder", Behavior::Ladder, 0.0),
            Medium::Slick if blocks && self.extras.runs_logic => {
                ("slick", Behavior::Plain, SLICK_DEPTH)
            }
            _ => return,
        };
        let slot = self.add_volume(
            name,
            fill.center + DVec3::Z * lift,
            behavior,
            vec![fill.shape],
        );
        self.fills.push((slot, fill.medium));
    }

    fn placement(&mut self, entity: &Entity, class: &str, part: &Part) -> Placement {
        let origin = part.origin;
        if part.has_brushwork || class == "misc_teleporter" {
            return self.space.unrotated(origin);
        }
        let height = if class::is_spawn(class) || class::is_like_a_spawn(class) {
            self.game.spawn_height()
        } else if class::is_destination(class) {
            self.game.destination_height()
        } else {
            0.0
        };
        self.space
            .placement(origin - DVec3::Z * height, self.report.angles(entity))
    }

    fn index_names(&mut self, index: usize) {
        let entity = &self.sources[index];
        if let Some(name) = entity.get("targetname") {
            let exact = name.to_ascii_lowercase();
            self.by_name.entry(exact).or_default().push(index);
            if !name.is_ascii() {
                let loose = name.to_lowercase();
                self.by_loose_name.entry(loose).or_default().push(index);
            }
        }
        let targets = entity.keys.iter().filter(|(key, _)| {
            let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
            stem.eq_ignore_ascii_case("target")
        });
        for (_, name) in targets {
            *self.targeted.entry(name.trim().to_lowercase()).or_default() += 1;
        }
        for (_, text) in &entity.outputs {
            match Output::parse(text).action(self.space) {
                Some(Action::SetNameTag(tag)) if !tag.is_empty() => self.given_tags[0].insert(tag),
                Some(Action::SetClassTag(tag)) if !tag.is_empty() => self.given_tags[1].insert(tag),
                _ => false,
            };
        }
    }

    /// Makes the entity a volume. If it does several things, the others get volumes beside it.
    fn wire(&mut self, placed: &mut Placed) {
        let (entity, slot) = (&self.sources[placed.index], self.slots[placed.index]);
        let Some(shapes) = placed.sensor.take() else {
            let outputs = entity.outputs.iter().filter(|_| !self.extras.runs_logic);
            outputs.for_each(|(_, text)| Output::parse(text).count_as_unused(self.report));
            return;
        };
        let behaviors = self.behaviors(entity, &placed.class);
        let effects = outputs::effects(entity, self.space, self.extras.runs_logic, self.report);
        let filter = self.filter(placed.index);
        let ignores_players = filter.is_none() || self.ignores_players(entity, &placed.class);
        let site = &mut self.sites[placed.index];
        (site.ignores_players, site.has_behavior) = (ignores_players, !behaviors.is_empty());
        self.used[placed.index] |= !behaviors.is_empty() || !effects.is_empty();
        let mut volume = Volume {
            behavior: behaviors.first().copied().unwrap_or_default(),
            shapes,
            is_disabled: ignores_players || self.starts_off(entity, &placed.class),
            filter: filter.unwrap_or_default(),
            effects: Vec::new(),
        };
        let can_be_switched =
            self.extras.runs_logic && !ignores_players && entity.get("targetname").is_some();
        if volume.is_disabled && self.used[placed.index] && !can_be_switched {
            self.report.count(Gap::Disabled, &placed.class);
        }
        for &behavior in behaviors.iter().skip(1) {
            let level::Entity {
                name, placement, ..
            } = &self.entities[slot];
            let kind = Kind::Volume(Box::new(Volume {
                behavior,
                ..volume.clone()
            }));
            self.entities.push(level::Entity {
                name: name.clone(),
                placement: *placement,
                kind,
                ..level::Entity::default()
            });
            self.siblings.push((placed.index, self.entities.len() - 1));
        }
        volume.effects = effects;
        self.entities[slot].kind = Kind::Volume(Box::new(volume));
    }

    /// Everything that the entity does to a player inside it.
    fn behaviors(&mut self, entity: &Entity, class: &str) -> Vec<Behavior> {
        let mut behaviors = Vec::from_iter(self.by_class(entity, class));
        if self.game == Game::Quake3 && class == "trigger_multiple" {
            behaviors.extend(self.fired_by(entity));
        }
        behaviors.extend(timer::from_names(entity));
        behaviors
    }

    /// Counts the entity in the summary unless it does here what it does in its game.
    fn account_for(&mut self, Placed { index, class, .. }: &Placed) {
        let entity = &self.sources[*index];
        let is_place =
            class::is_spawn(class) || class::is_destination(class) || class == "surf_destination";
        let (gap, name) = if self.is_own(class) {
            return;
        } else if class::is_solid_prop(entity, class) {
            (
                Gap::SolidProp,
                entity.get("model").map_or(class.as_str(), file_name),
            )
        } else if class::is_instance(class) {
            (
                Gap::Instance,
                entity
                    .get("file")
                    .or(entity.get("_external_map"))
                    .map_or(class.as_str(), file_name),
            )
        } else if self.used[*index] || is_place || class::is_scenery(class) {
            return;
        } else if matches!(self.entities[self.slots[*index]].kind, Kind::Volume(_)) {
            (Gap::Trigger, class.as_str())
        } else if self.sites[*index].has_brushwork {
            (Gap::Mover, class.as_str())
        } else {
            (Gap::Marker, class.as_str())
        };
        self.report
            .count(gap, if name.is_empty() { "no class" } else { name });
    }
}

/// The entity at which a player should begin.
fn first_place(placed: &[Placed]) -> Option<&Placed> {
    let preferences: [fn(&str) -> bool; 4] = [
        |class| class == "info_player_start",
        class::is_spawn,
        class::is_like_a_spawn,
        class::is_destination,
    ];
    (preferences.iter()).find_map(|is_wanted| placed.iter().find(|entity| is_wanted(&entity.class)))
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn owned(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs
        .iter()
        .map(|&(key, value)| (key.to_owned(), value.to_owned()))
        .collect()
}
