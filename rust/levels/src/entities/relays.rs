//! Quake 3's triggers that act through other entities.

use glam::Vec3;

use super::timer;
use super::translator::Translator;
use crate::model::Entity;
use crate::model::level::{Behavior, Zone};

/// How many entities one trigger may fire. It also ends relays that fire each other.
const MAX_FIRED: usize = 32;
const TARGET_PUSH_SPEED: f64 = 1000.0;
/// The Quake games', in map units.
const GRAVITY: f64 = 800.0;

/// Whether the trigger that fires such an entity does its work, as a volume.
pub(super) fn is_made_a_volume(class: &str) -> bool {
    let kind = class.strip_prefix("target_");
    matches!(
        kind,
        Some("starttimer" | "stoptimer" | "checkpoint" | "teleporter" | "push")
    )
}

impl Translator<'_, '_> {
    /// What a Quake 3 trigger does through the entities that it fires, DeFRaG's timer among them.
    pub(super) fn fired_by(&mut self, trigger: &Entity) -> Vec<Behavior> {
        let mut behaviors = Vec::new();
        for index in self.fired_through_relays(trigger) {
            let entity = &self.sources[index];
            let main_route = |zone| Some(Behavior::Timer { zone, track: 0 });
            behaviors.extend(match entity.class().as_str() {
                "target_starttimer" => main_route(timer::START),
                "target_stoptimer" => main_route(Zone::End),
                "target_checkpoint" => main_route(self.checkpoint(index)),
                "target_teleporter" => Some(self.game_teleport(entity)),
                "target_push" => self.target_push(index).map(Behavior::Launch),
                _ => continue,
            });
            self.used[index] = true;
        }
        behaviors
    }

    /// The sources that a trigger fires at once, less the relays on the way.
    pub(super) fn fired_through_relays(&mut self, trigger: &Entity) -> Vec<usize> {
        let mut queue: Vec<usize> = self.fired_directly(trigger).collect();
        let mut fired = Vec::new();
        for next in 0..MAX_FIRED {
            let Some(&index) = queue.get(next) else { break };
            let entity = &self.sources[index];
            if entity.class() == "target_relay" {
                self.used[index] = true;
                queue.extend(self.fired_directly(entity));
            } else {
                fired.push(index);
            }
        }
        fired
    }

    /// The velocity that it gives. An arc is aimed from the entity itself, wherever the player is.
    pub(super) fn target_push(&mut self, source: usize) -> Option<Vec3> {
        let entity = &self.sources[source];
        if entity.get("target").is_none() {
            return Some(self.along_angles(entity, TARGET_PUSH_SPEED));
        }
        let apex = self.target(entity, "target")?;
        let way = self.sites[apex].origin - self.sites[source].origin;
        let seconds = Some((2.0 * way.z / GRAVITY).sqrt()).filter(|it| it.is_normal())?;
        Some(self.space.vector((way / seconds).with_z(GRAVITY * seconds)))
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
