//! What is known of a level's entities while they are being placed and wired up.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::model::{Entity, FaceTable, Game, Report, Space, level};

pub(super) struct Translator<'d, 'a> {
    /// The file's entities.
    pub sources: &'d [Entity<'a>],
    pub game: Game,
    pub space: Space,
    pub report: &'d mut Report,
    pub entities: Vec<level::Entity>,
    /// Those of each of `entities` that has bodies.
    pub faces: BTreeMap<usize, Vec<FaceTable>>,
    /// For each source that is placed, its index in `entities`.
    pub slots: Vec<usize>,
    /// For each source, whether it has any part in the level's behaviour.
    pub used: Vec<bool>,
    /// Sources by their target names, with ASCII letters in lower case.
    pub by_name: HashMap<String, Vec<usize>>,
    /// Those whose names have other letters, with these in lower case too.
    pub by_loose_name: HashMap<String, Vec<usize>>,
    /// The names that some entity fires.
    pub targeted: BTreeSet<String>,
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
        report: &'d mut Report,
    ) -> Self {
        Self {
            sources,
            game,
            space,
            report,
            entities: Vec::new(),
            faces: BTreeMap::new(),
            slots: vec![0; sources.len()],
            used: vec![false; sources.len()],
            by_name: HashMap::new(),
            by_loose_name: HashMap::new(),
            targeted: BTreeSet::new(),
            given_tags: Default::default(),
            arrivals: HashMap::new(),
            checkpoints: HashMap::new(),
        }
    }
}
