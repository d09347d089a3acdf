//! Entities that name each other.

use super::{Translator, class, timer};
use crate::document::Entity;
use crate::level::{self, Behavior, Zone};
use crate::report::excerpt;

/// How many entities one trigger may fire. It also ends relays that fire each other.
const MAX_FIRED: usize = 32;
const TARGET_PUSH_SPEED: f64 = 1000.0;

impl Translator<'_, '_> {
    /// The first entity of that name, as an index into the document. Names ignore case.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.all_named(name).first().copied()
    }

    /// The entity that a key names, or a warning.
    pub(super) fn target(&mut self, entity: &Entity, key: &str) -> Option<usize> {
        let name = entity.get(key);
        let found = name.and_then(|name| self.find(name));
        let class = || excerpt(&entity.class());
        match (found, name) {
            (Some(index), _) => self.used[index] = true,
            (None, Some(name)) => {
                let warning = format!(
                    "the {key} `{}` of a {} does not exist",
                    excerpt(name),
                    class()
                );
                self.builder.report.warn(entity.line, warning);
            }
            (None, None) => self
                .builder
                .report
                .warn(entity.line, format_args!("a {} has no {key}", class())),
        }
        found
    }

    /// The level's entity at which a teleported player's feet arrive. Any entity can be a target, and
    /// one that is not at foot level gets a marker that is.
    pub(super) fn arrival(&mut self, target: usize) -> usize {
        let entity = &self.document.entities[target];
        let (class, slot, height) = (
            entity.class(),
            self.slots[target],
            self.game.destination_height(),
        );
        if height == 0.0
            || class::is_destination(&class)
            || class::is_spawn(&class)
            || class == "surf_destination"
        {
            return slot;
        }
        *self.arrivals.entry(target).or_insert_with(|| {
            let mut placement = self.entities[slot].placement;
            placement.position.y -= self.builder.space.length(height);
            let name = format!("{}_feet", self.entities[slot].name);
            self.entities.push(level::Entity {
                name,
                placement,
                ..level::Entity::default()
            });
            self.entities.len() - 1
        })
    }

    /// What a Quake 3 trigger does through the entities that it fires, DeFRaG's timer among them.
    pub(super) fn fired_by(&mut self, trigger: &Entity) -> Vec<Behavior> {
        let mut behaviors = Vec::new();
        let mut queue: Vec<usize> = self.fired_directly(trigger).collect();
        for next in 0..MAX_FIRED {
            let Some(&index) = queue.get(next) else { break };
            let entity = &self.document.entities[index];
            let main_route = |zone| Some(Behavior::Timer { zone, track: 0 });
            let behavior = match entity.class().as_str() {
                "target_starttimer" => main_route(timer::START),
                "target_stoptimer" => main_route(Zone::End),
                "target_checkpoint" => main_route(self.checkpoint(index)),
                "target_teleporter" => Some(self.game_teleport(entity)),
                "target_push" if entity.get("target").is_some() => self.arc(entity, true),
                "target_push" => Some(Behavior::Launch(
                    self.along_angles(entity, TARGET_PUSH_SPEED),
                )),
                "target_relay" => {
                    queue.extend(self.fired_directly(entity));
                    None
                }
                _ => continue,
            };
            self.used[index] = true;
            behaviors.extend(behavior);
        }
        behaviors
    }

    /// DeFRaG's checkpoints have no numbers, so they take the order in which their triggers stand.
    fn checkpoint(&mut self, index: usize) -> Zone {
        let next = self.checkpoints.len() as u32 + 1;
        timer::after_checkpoint(*self.checkpoints.entry(index).or_insert(next))
    }

    fn fired_directly(&self, entity: &Entity) -> impl Iterator<Item = usize> {
        entity
            .get("target")
            .map_or(&[][..], |name| self.all_named(name))
            .iter()
            .copied()
            .take(MAX_FIRED)
    }

    fn all_named(&self, name: &str) -> &[usize] {
        self.by_name
            .get(&name.to_lowercase())
            .map_or(&[], Vec::as_slice)
    }
}
