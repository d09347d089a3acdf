//! A document to a [`Level`]. Entities are placed first and wired up after, since they name each
//! other in any order.

mod class;
mod filters;
mod keys;
mod outputs;
mod sensor;
mod targets;
mod timer;
mod triggers;

use std::collections::{BTreeSet, HashMap};

use glam::{DVec3, Vec3};

use crate::document::{Document, Entity};
use crate::geometry::{Batch, Bounds, Builder, Piece};
use crate::level::{self, Action, Behavior, Kind, Level, Placement, Shape, Volume};
use crate::materials::{Contents, Materials};
use crate::report::{Error, Gap, Report};
use crate::space::Space;
use crate::{Game, Options, suggest_start};
use outputs::Output;
use sensor::sensor;

pub(crate) fn translate<'a>(
    document: &Document<'a>,
    game: Game,
    space: Space,
    options: &'a Options,
    report: Report,
) -> Result<Level, Error> {
    let count = document.entities.len();
    let mut translator = Translator {
        document,
        game,
        builder: Builder::new(space, Materials::new(game, options), report),
        world: Batch::new(DVec3::ZERO, space),
        entities: Vec::new(),
        slots: vec![0; count],
        used: vec![false; count],
        by_name: HashMap::new(),
        targeted: BTreeSet::new(),
        given_tags: Default::default(),
        arrivals: HashMap::new(),
        checkpoints: HashMap::new(),
        placed: Vec::new(),
    };
    for index in 0..count {
        translator.place(index)?;
    }
    let mut placed = std::mem::take(&mut translator.placed);
    placed.iter_mut().for_each(|entity| translator.wire(entity));
    placed
        .iter()
        .for_each(|entity| translator.account_for(entity));
    let start = translator.start(&placed);
    Ok(translator.finish(start))
}

struct Translator<'d, 'a> {
    document: &'d Document<'a>,
    game: Game,
    builder: Builder<'a>,
    world: Batch,
    entities: Vec<level::Entity>,
    /// For each of the document's entities that is placed, its index in `entities`.
    slots: Vec<usize>,
    /// For each of the document's entities, whether it has any part in the level's behaviour.
    used: Vec<bool>,
    by_name: HashMap<String, Vec<usize>>,
    /// The names that some entity fires.
    targeted: BTreeSet<String>,
    /// The name tags and the class tags that some output gives.
    given_tags: [BTreeSet<String>; 2],
    arrivals: HashMap<usize, usize>,
    checkpoints: HashMap<usize, u32>,
    placed: Vec<Placed>,
}

/// An entity that is not merged into the world.
struct Placed {
    index: usize,
    class: String,
    /// Where it senses players, if it does.
    sensor: Option<Vec<Shape>>,
}

impl<'d, 'a> Translator<'d, 'a> {
    fn place(&mut self, index: usize) -> Result<(), Error> {
        let entity = &self.document.entities[index];
        let class = class::acting(entity, self.game);
        let pieces = self.builder.clip(entity)?;
        if class::is_world(&class) {
            return self.add_geometry(entity, &class, &pieces, None);
        }
        let space = self.builder.space;
        let bounds = pieces
            .iter()
            .map(|piece| piece.bounds)
            .reduce(Bounds::union);
        let origin = self
            .builder
            .report
            .vector(entity, "origin")
            .or(bounds.map(Bounds::center))
            .unwrap_or_default();
        let sensor = sensor(entity, &class, &pieces, bounds, origin, space);
        let mut batch = Batch::new(origin, space);
        self.add_geometry(entity, &class, &pieces, Some(&mut batch))?;
        let placement = self.placement(entity, &class, origin);

        self.index_names(index);
        self.slots[index] = self.entities.len();
        self.entities.push(level::Entity {
            name: entity.get("targetname").unwrap_or(&class).to_owned(),
            keys: owned(&entity.keys),
            outputs: owned(&entity.outputs),
            placement,
            geometry: batch.finish(),
            is_hidden: entity.has_geometry() && class::is_hidden(entity, &class),
            kind: if class::is_spawn(&class) {
                Kind::Spawn
            } else {
                Kind::Marker
            },
        });
        self.placed.push(Placed {
            index,
            class,
            sensor,
        });
        Ok(())
    }

    /// Adds to `own`, or else to the world. Water and ladder brushes become volumes of their own.
    fn add_geometry(
        &mut self,
        entity: &Entity<'a>,
        class: &str,
        pieces: &[Piece<'d, 'a>],
        own: Option<&mut Batch>,
    ) -> Result<(), Error> {
        let presence = class::presence(entity, class, self.game);
        if !presence.is_drawn && !presence.blocks {
            return Ok(());
        }
        let space = self.builder.space;
        let batch = own.unwrap_or(&mut self.world);
        for piece in pieces {
            let (name, behavior) = match self.builder.add_brush(piece, presence, batch)? {
                Contents::Water if presence.blocks => ("water", Behavior::Water),
                Contents::Ladder if class != "func_ladder" => ("ladder", Behavior::Ladder),
                _ => continue,
            };
            let center = piece.bounds.center();
            let volume = Volume {
                behavior,
                shapes: vec![piece.to_convex(center, space)],
                ..Volume::default()
            };
            let (placement, kind) = (space.unrotated(center), Kind::Volume(Box::new(volume)));
            self.entities.push(level::Entity {
                name: name.to_owned(),
                placement,
                kind,
                ..level::Entity::default()
            });
        }
        entity
            .patches
            .iter()
            .try_for_each(|patch| self.builder.add_patch(patch, presence, batch))
    }

    fn placement(&mut self, entity: &Entity, class: &str, origin: DVec3) -> Placement {
        if entity.has_geometry() || class == "misc_teleporter" {
            return self.builder.space.unrotated(origin);
        }
        let height = if class::is_spawn(class) || class::is_like_a_spawn(class) {
            self.game.spawn_height()
        } else if class::is_destination(class) {
            self.game.destination_height()
        } else {
            0.0
        };
        self.builder.space.placement(
            origin - DVec3::Z * height,
            self.builder.report.angles(entity),
        )
    }

    fn index_names(&mut self, index: usize) {
        let entity = &self.document.entities[index];
        if let Some(name) = entity.get("targetname") {
            self.by_name
                .entry(name.to_lowercase())
                .or_default()
                .push(index);
        }
        let targets = entity.keys.iter().filter(|(key, _)| {
            let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
            stem.eq_ignore_ascii_case("target")
        });
        (self.targeted).extend(targets.map(|(_, name)| name.trim().to_lowercase()));
        for (_, text) in &entity.outputs {
            match Output::parse(text).action(self.builder.space) {
                Some(Action::SetNameTag(tag)) if !tag.is_empty() => self.given_tags[0].insert(tag),
                Some(Action::SetClassTag(tag)) if !tag.is_empty() => self.given_tags[1].insert(tag),
                _ => false,
            };
        }
    }

    /// Makes the entity a volume. If it does several things, the others get volumes beside it.
    fn wire(&mut self, placed: &mut Placed) {
        let (entity, slot) = (
            &self.document.entities[placed.index],
            self.slots[placed.index],
        );
        let Some(shapes) = placed.sensor.take() else {
            entity.outputs.iter().for_each(|(_, text)| {
                Output::parse(text).count_as_unused(&mut self.builder.report)
            });
            return;
        };
        let behaviors = self.behaviors(entity, &placed.class);
        let effects = outputs::effects(entity, self.builder.space, &mut self.builder.report);
        let filter = self.filter(entity);
        self.used[placed.index] |= !behaviors.is_empty() || !effects.is_empty();
        let mut volume = Volume {
            behavior: behaviors.first().copied().unwrap_or_default(),
            shapes,
            is_disabled: filter.is_none() || self.starts_disabled(entity, &placed.class),
            filter: filter.unwrap_or_default(),
            effects: Vec::new(),
        };
        if volume.is_disabled && self.used[placed.index] {
            self.builder.report.count(Gap::Disabled, &placed.class);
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
        }
        volume.effects = effects;
        self.entities[slot].kind = Kind::Volume(Box::new(volume));
    }

    /// Counts the entity in the summary unless it does here what it does in its game.
    fn account_for(&mut self, Placed { index, class, .. }: &Placed) {
        let entity = &self.document.entities[*index];
        let is_place =
            class::is_spawn(class) || class::is_destination(class) || class == "surf_destination";
        let (gap, name) = if class::is_solid_prop(entity, class) {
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
        } else if entity.has_geometry() {
            (Gap::Mover, class.as_str())
        } else {
            (Gap::Marker, class.as_str())
        };
        self.builder
            .report
            .count(gap, if name.is_empty() { "no class" } else { name });
    }

    fn start(&self, placed: &[Placed]) -> Option<Placement> {
        let preferences: [fn(&str) -> bool; 4] = [
            |class| class == "info_player_start",
            class::is_spawn,
            class::is_like_a_spawn,
            class::is_destination,
        ];
        let best = preferences
            .iter()
            .find_map(|is_wanted| placed.iter().find(|entity| is_wanted(&entity.class)))?;
        Some(self.entities[self.slots[best.index]].placement)
    }

    fn finish(self, start: Option<Placement>) -> Level {
        let Builder {
            space,
            materials,
            report,
            bounds,
            ..
        } = self.builder;
        let [a, b] = bounds.map_or([Vec3::ZERO; 2], |bounds| {
            [bounds.min, bounds.max].map(|corner| space.vector(corner))
        });
        let worldspawn = self
            .document
            .entities
            .iter()
            .find(|entity| entity.class() == "worldspawn");
        let world = self.world.finish();
        let start = start.or_else(|| {
            let placed = self
                .entities
                .iter()
                .map(|entity| (&entity.geometry, entity.placement.position));
            let parts = placed.chain([(&world, Vec3::ZERO)]);
            suggest_start(parts.flat_map(|(geometry, at)| {
                geometry
                    .drawn_triangles()
                    .map(move |corners| corners.map(|corner| corner + at))
            }))
        });
        Level {
            game: self.game,
            keys: worldspawn
                .map(|entity| owned(&entity.keys))
                .unwrap_or_default(),
            world,
            entities: self.entities,
            materials: materials.list,
            start,
            bounds: [a.min(b), a.max(b)],
            warnings: report.finish(),
        }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn owned(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs
        .iter()
        .map(|&(key, value)| (key.to_owned(), value.to_owned()))
        .collect()
}
