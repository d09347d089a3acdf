//! Entities that name each other.

use super::class;
use super::translator::Translator;
use crate::model::{Entity, level};
use crate::text::excerpt;

impl Translator<'_, '_> {
    /// The first entity of that name, as an index into the sources. Names ignore case.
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
                self.report.warn(entity.line, warning);
            }
            (None, None) => self
                .report
                .warn(entity.line, format_args!("a {} has no {key}", class())),
        }
        found
    }

    /// The level's entity at which a teleported player's feet arrive. Any entity can be a target, and
    /// one that is not at foot level gets a marker that is.
    pub(super) fn arrival(&mut self, target: usize) -> usize {
        let entity = &self.sources[target];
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
            placement.position.y -= self.space.length(height);
            let name = format!("{}_feet", self.entities[slot].name);
            self.entities.push(level::Entity {
                name,
                placement,
                ..level::Entity::default()
            });
            self.entities.len() - 1
        })
    }

    /// All whose names begin so, in the order of their names.
    pub(super) fn named_from(&self, start: &str) -> Vec<usize> {
        let start = start.to_ascii_lowercase();
        let named = self.by_name.range(start.clone()..);
        let named = named.take_while(|(name, _)| name.starts_with(&start));
        named.flat_map(|(_, sources)| sources).copied().collect()
    }

    /// How many entities fire this one.
    pub(super) fn firers_of(&self, entity: &Entity) -> usize {
        let name = entity.get("targetname").map(str::to_lowercase);
        name.and_then(|name| self.targeted.get(&name).copied())
            .unwrap_or(0)
    }

    /// The games ignore the case of ASCII letters only, and in a legacy encoding what looks like
    /// another case may be another letter. So other letters' case is ignored only as a last resort.
    pub(super) fn all_named(&self, name: &str) -> &[usize] {
        (self.by_name.get(&name.to_ascii_lowercase()))
            .or_else(|| self.by_loose_name.get(&name.to_lowercase()))
            .map_or(&[], Vec::as_slice)
    }
}
