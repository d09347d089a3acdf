//! What is known of a level's entities while they are being placed and wired up.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::DVec3;

use crate::model::level::{self, Behavior, Kind, Shape, Volume};
use crate::model::{Bounds, Entity, Extras, FaceTable, Game, Medium, Report, Space};

/// What is known of a source once it is placed and wired.
#[derive(Clone, Default)]
pub(super) struct Site {
    pub origin: DVec3,
    /// Of its brushes.
    pub bounds: Option<Bounds>,
    pub has_brushwork: bool,
    pub is_volume: bool,
    /// Its volume does something of its own.
    pub has_behavior: bool,
    /// Its flags or its filter leave out every player, whatever switches it on.
    pub ignores_players: bool,
    /// Its filter is more than lists of tags can say.
    pub has_hard_filter: bool,
}

pub(super) struct Translator<'d, 'a> {
    /// The file's entities.
    pub sources: &'d [Entity<'a>],
    pub game: Game,
    pub space: Space,
    pub extras: &'d Extras,
    /// The runner's, which is that of the spawn at which they begin.
    pub team: Option<f64>,
    pub report: &'d mut Report,
    pub entities: Vec<level::Entity>,
    /// Those of each of `entities` that has bodies.
    pub faces: BTreeMap<usize, Vec<FaceTable>>,
    /// For each source that is placed, its index in `entities`.
    pub slots: Vec<usize>,
    /// One for each source.
    pub sites: Vec<Site>,
    /// The further volumes of sources that do several things, by source and index in `entities`.
    pub siblings: Vec<(usize, usize)>,
    /// The volumes that brushes' materials made, by index in `entities`.
    pub fills: Vec<(usize, Medium)>,
    /// For each source, whether it has any part in the level's behaviour.
    pub used: Vec<bool>,
    /// Sources by their target names, with ASCII letters in lower case.
    pub by_name: BTreeMap<String, Vec<usize>>,
    /// Those whose names have other letters, with these in lower case too.
    pub by_loose_name: HashMap<String, Vec<usize>>,
    /// The names that some entity fires, and how many do.
    pub targeted: BTreeMap<String, usize>,
    /// The name tags and the class tags that some output gives.
    pub given_tags: [BTreeSet<String>; 2],
    pub arrivals: HashMap<usize, usize>,
    pub checkpoints: HashMap<usize, u32>,
}

impl<'d, 'a> Translator<'d, 'a> {
    pub fn new(
        sources: &'d [Entity<'a>],
        game: Game,
        space: Space,
        extras: &'d Extras,
        report: &'d mut Report,
    ) -> Self {
        Self {
            sources,
            game,
            space,
            extras,
            team: None,
            sites: vec![Site::default(); sources.len()],
            siblings: Vec::new(),
            fills: Vec::new(),
            report,
            entities: Vec::new(),
            faces: BTreeMap::new(),
            slots: vec![0; sources.len()],
            used: vec![false; sources.len()],
            by_name: BTreeMap::new(),
            by_loose_name: HashMap::new(),
            targeted: BTreeMap::new(),
            given_tags: Default::default(),
            arrivals: HashMap::new(),
            checkpoints: HashMap::new(),
        }
    }

    pub fn is_own(&self, class: &str) -> bool {
        self.extras.own_classes.iter().any(|own| own == class)
    }

    /// Adds a volume that is no source's, and returns its index in `entities`.
    pub fn add_volume(
        &mut self,
        name: &str,
        center: DVec3,
        behavior: Behavior,
        shapes: Vec<Shape>,
    ) -> usize {
        let volume = Volume {
            behavior,
            shapes,
            ..Volume::default()
        };
        self.entities.push(level::Entity {
            name: name.to_owned(),
            placement: self.space.unrotated(center),
            kind: Kind::Volume(Box::new(volume)),
            ..level::Entity::default()
        });
        self.entities.len() - 1
    }
}
