//! Entities that move, switch and fire each other, as the parts of a circuit.

mod doors;
mod firing;
mod inputs;
mod player;
mod roles;
mod switches;
mod trains;

use std::collections::BTreeMap;

use glam::DVec3;
use roles::Role;
use surf_movement::logic::{Kind, Part, Point};

use super::translator::Translator;
use crate::model::{Entity, Game, Logic};

/// How many targets and stops a whole circuit may have. Wildcards and shared paths multiply them.
const MAX_LINKS: usize = 2_000_000;

struct Wirer<'t, 'd, 'a> {
    level: &'t mut Translator<'d, 'a>,
    logic: Logic,
    /// For each source that is a part, its role and its place in the circuit.
    parts: Vec<Option<(Role, u32)>>,
    /// The parts that stand for the player's contexts, by name.
    contexts: BTreeMap<String, u32>,
    /// The trains that pass each point of a track, all as sources.
    trains_at: BTreeMap<usize, Vec<usize>>,
    /// How many doors have been given a volume that opens them.
    fields: usize,
    links_left: usize,
}

impl Translator<'_, '_> {
    /// `placed` are the sources that are not merged into the world, with their classes.
    pub(super) fn logic(&mut self, placed: &[(usize, &str)]) -> Logic {
        let mut wirer = Wirer {
            parts: vec![None; self.sources.len()],
            level: self,
            logic: Logic::default(),
            contexts: BTreeMap::new(),
            trains_at: BTreeMap::new(),
            fields: 0,
            links_left: MAX_LINKS,
        };
        for &(source, class) in placed {
            if let Some(role) = wirer.role(source, class) {
                wirer.parts[source] = Some((role, wirer.add(Part::default())));
            }
        }
        // A point's outputs need to know its trains.
        let (points, others): (Vec<_>, Vec<_>) = placed
            .iter()
            .partition(|(_, class)| class.starts_with("path_"));
        for &(source, class) in others.into_iter().chain(points) {
            wirer.build(source, class);
        }
        wirer.add_fills();
        wirer.finish()
    }
}

impl<'d, 'a> Wirer<'_, 'd, 'a> {
    fn build(&mut self, source: usize, class: &str) {
        let Some((role, id)) = self.parts[source] else {
            return self.count_idle_outputs(source);
        };
        let mut part = match role {
            Role::Door | Role::Button | Role::Lift | Role::Slider => {
                self.door(source, class, role, id)
            }
            Role::Rotator | Role::Bobber | Role::Conveyor => self.steady_mover(source, role),
            Role::Train => self.train(source, class, id),
            Role::Sensor => self.sensor(source, class, id),
            Role::Actor => self.actor(source, class),
            _ => self.switch(source, class, role, id),
        };
        let entity = self.source(source);
        let parent = (entity.get("parentname")).and_then(|name| name.split(',').next());
        part.parent = parent.and_then(|name| self.part_of(self.level.find(name)?));
        part.filter = part.filter.or_else(|| self.master(entity));
        match self.level.game {
            Game::Source => self.wire_outputs(source, role, &mut part),
            _ => self.wire_targets(source, class, role, &mut part),
        }
        self.level.used[source] |= !matches!(role, Role::Brush | Role::Sensor)
            || !part.wires.is_empty()
            || part.friction.is_some();
        let (slot, site) = (self.level.slots[source], &self.level.sites[source]);
        if !part.wires.is_empty() {
            part.name = crate::text::excerpt(&self.level.entities[slot].name);
        }
        if site.has_brushwork || site.is_volume {
            part.is_unseen = super::class::is_clear(entity);
            self.logic.nodes.push((slot, id));
        }
        // A train may have given a point wires already, which its own outputs overrule.
        part.wires
            .splice(..0, std::mem::take(&mut self.part_mut(id).wires));
        *self.part_mut(id) = part;
    }

    /// A level in which nothing happens has no circuit.
    fn finish(mut self) -> Logic {
        let siblings = self.level.siblings.iter();
        let nodes = siblings.filter_map(|&(source, slot)| Some((slot, self.parts[source]?.1)));
        self.logic.nodes.extend(nodes);
        if self.links_left == 0 {
            let what = format_args!(
                "the level's logic is over the limit of {MAX_LINKS} links, so some of it is left out"
            );
            self.level.report.warn(0, what);
        }
        let is_idle = |part: &Part| {
            matches!(
                part.kind,
                Kind::Brush | Kind::Sensor { wait: Some(_) } | Kind::Relay | Kind::Filter { .. }
            ) && part.wires.is_empty()
                && (part.filter, part.friction, part.starts_off) == (None, None, false)
        };
        match self.logic.circuit.parts.iter().all(is_idle) {
            true => Logic::default(),
            false => self.logic,
        }
    }

    fn source(&self, source: usize) -> &'d Entity<'a> {
        &self.level.sources[source]
    }

    fn add(&mut self, part: Part) -> u32 {
        self.logic.circuit.parts.push(part);
        self.logic.circuit.parts.len() as u32 - 1
    }

    fn part_mut(&mut self, id: u32) -> &mut Part {
        &mut self.logic.circuit.parts[id as usize]
    }

    fn part_of(&self, source: usize) -> Option<u32> {
        self.parts[source].map(|(_, id)| id)
    }

    /// The sources that a name picks out. A `*` ends a name and matches any ending.
    fn matching(&mut self, pattern: &str) -> Vec<usize> {
        let mut found = match pattern.split_once('*') {
            _ if self.links_left == 0 => Vec::new(),
            Some((start, _)) => self.level.named_from(start),
            None => self.level.all_named(pattern).to_vec(),
        };
        found.truncate(self.links_left);
        self.links_left -= found.len();
        found
    }

    /// The games read zero as none given.
    fn number_or(&mut self, entity: &Entity, key: &str, default: f64) -> f64 {
        let number = self.level.report.number(entity, key);
        number.filter(|number| *number != 0.0).unwrap_or(default)
    }

    fn number(&mut self, entity: &Entity, key: &str) -> Option<f64> {
        self.level.report.number(entity, key)
    }

    fn point(&self, units: DVec3) -> Point {
        self.level.space.vector(units).into()
    }
}

/// The time that a distance or an angle takes. It stays finite however slow the speed.
fn seconds(distance: f64, speed: f64) -> f32 {
    const LONGEST: f64 = 1e6;
    (distance / speed).abs().min(LONGEST) as f32
}
