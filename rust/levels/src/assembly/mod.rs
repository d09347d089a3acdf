//! Joins geometry and entities into a level, a piece at a time.

use glam::Vec3;

use crate::entities;
use crate::geometry::{Builder, World, suggest_start};
use crate::model::level::{self, Level, Placement};
use crate::model::{
    Anchor, Brushwork, DetailedLevel, Entity, Extras, Form, Game, Gap, Options, Part, Report, Space,
};
use crate::text::Error;

pub struct Assembly<'a, 'r> {
    sources: &'r [Entity<'a>],
    game: Game,
    space: Space,
    extras: &'r Extras,
    builder: Builder<'a, 'r>,
    /// One of each for each source.
    forms: Vec<Form>,
    parts: Vec<Option<Part>>,
}

impl<'a, 'r> Assembly<'a, 'r> {
    pub fn new(
        sources: &'r [Entity<'a>],
        game: Game,
        options: &'a Options,
        extras: &'r Extras,
        report: &'r mut Report,
    ) -> Result<Self, Error> {
        let space = Space::new(options.scale, options.axes)?;
        Ok(Self {
            sources,
            game,
            space,
            extras,
            forms: (sources.iter())
                .map(|source| entities::form(source, game, extras.runs_logic, report))
                .collect(),
            parts: sources.iter().map(|_| None).collect(),
            builder: Builder::new(space, game, options, report),
        })
    }

    pub fn is_drawn(&self, source: usize) -> bool {
        self.forms[source].presence.is_drawn
    }

    pub fn blocks(&self, source: usize) -> bool {
        self.forms[source].presence.blocks
    }

    pub fn is_world(&self, source: usize) -> bool {
        matches!(self.forms[source].anchor, Anchor::World)
    }

    /// Gives a source its brushwork. Only the world's may come in several calls.
    pub fn add(&mut self, source: usize, brushwork: &Brushwork<'a>) -> Result<(), Error> {
        let part = self.builder.add(brushwork, self.forms[source])?;
        match &mut self.parts[source] {
            Some(earlier) => earlier.fills.extend(part.fills),
            none => *none = Some(part),
        }
        Ok(())
    }

    /// The level, and each source's index among its entities. The caller fills the gaps in `filled`,
    /// so they are not reported.
    pub fn finish(mut self, filled: &[Gap]) -> Result<(DetailedLevel, Vec<Option<usize>>), Error> {
        let parts = (self.parts.into_iter().zip(self.forms))
            .map(|(part, form)| {
                part.map_or_else(|| self.builder.add(&Brushwork::default(), form), Ok)
            })
            .collect::<Result<_, _>>()?;
        let (world, report) = self.builder.finish();
        let translation = entities::translate(
            self.sources,
            parts,
            self.game,
            self.space,
            self.extras,
            report,
        );
        filled.iter().for_each(|&gap| report.forget(gap));
        let worldspawn = (self.sources.iter()).find(|source| source.class() == "worldspawn");
        let level = Level {
            game: self.game,
            keys: worldspawn.map_or_else(Vec::new, |world| entities::owned(&world.keys)),
            start: (translation.start).or_else(|| start_on_geometry(&world, &translation.entities)),
            world: world.geometry,
            entities: translation.entities,
            materials: world.materials,
            bounds: world.bounds,
            warnings: std::mem::take(report).finish(),
        };
        let detailed = DetailedLevel {
            level,
            world_faces: world.faces,
            entity_faces: translation.faces,
            logic: translation.logic,
            suggestions: entities::suggestions(self.sources),
        };
        Ok((detailed, translation.slots))
    }
}

fn start_on_geometry(world: &World, entities: &[level::Entity]) -> Option<Placement> {
    let placed = (entities.iter()).map(|entity| (&entity.geometry, entity.placement.position));
    let parts = placed.chain([(&world.geometry, Vec3::ZERO)]);
    suggest_start(parts.flat_map(|(geometry, at)| {
        (geometry.drawn_triangles()).map(move |corners| corners.map(|corner| corner + at))
    }))
}
