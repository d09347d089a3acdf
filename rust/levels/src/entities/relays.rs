//! Quake 3's triggers that act through other entities.

use super::timer;
use super::translator::Translator;
use crate::model::Entity;
use crate::model::level::{Behavior, Zone};

/// How many entities one trigger may fire. It also ends relays that fire each other.
const MAX_FIRED: usize = 32;
const TARGET_PUSH_SPEED: f64 = 1000.0;

impl Translator<'_, '_> {
    /// What a Quake 3 trigger does through the entities that it fires, DeFRaG's timer among them.
    pub(super) fn fired_by(&mut self, trigger: &Entity) -> Vec<Behavior> {
        let mut behaviors = Vec::new();
        let mut queue: Vec<usize> = self.fired_directly(trigger).collect();
        for next in 0..MAX_FIRED {
            let Some(&index) = queue.get(next) else { break };
            let entity = &self.sources[index];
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
        let named = entity.get("target").map(|name| self.all_named(name));
        named.into_iter().flatten().copied().take(MAX_FIRED)
    }
}
