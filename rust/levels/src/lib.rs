//! Reads `.map` and `.vmf` levels into meshes, collision shapes and entities.
//!
//! [`read`] is the whole pipeline. Each folder imports only from those before it:
//!
//! | Folder | Job |
//! |---|---|
//! | `text` | Bytes to text, and text to numbers |
//! | `model` | The data that the rest hand to each other |
//! | `formats` | Either syntax to entities and planes |
//! | `geometry` | Planes to meshes and shapes |
//! | `entities` | Keys and values to their game's behaviour |
//!
//! Everything is in map units and 64-bit floats until it is converted for the [`Level`].

mod entities;
mod formats;
mod geometry;
mod model;
mod text;

use glam::Vec3;

pub use geometry::{material_at, suggest_start};
pub use model::level::*;
pub use model::{Axes, DetailedLevel, FaceTable, Format, Game, Options, limits};
pub use text::{Error, excerpt};

/// For `surf-compiled`, which shares this crate's geometry and entities. None of it is public.
#[doc(hidden)]
pub mod internal {
    pub use crate::model::{
        Bounds, Brush, Brushwork, Document, Entity, Face, Gap, Plane, Report, Space, rotation,
    };
}

use geometry::{Builder, World};
use model::{Document, Report, Space};

/// Reads a whole level, or fails with no partial result.
pub fn read(bytes: &[u8], format: Format, options: &Options) -> Result<Level, Error> {
    read_detailed(bytes, format, options).map(|detailed| detailed.level)
}

/// As [`read`], and keeps the material of every face that blocks.
pub fn read_detailed(
    bytes: &[u8],
    format: Format,
    options: &Options,
) -> Result<DetailedLevel, Error> {
    let space = Space::new(options.scale, options.axes)?;
    limits::check_file_size(bytes.len() as u64)?;
    let text = text::decode(bytes)?;
    let mut report = Report::default();
    let document = match format {
        Format::Map => formats::map(&text, &mut report)?,
        Format::Vmf => formats::vmf(&text, &mut report)?,
    };
    assemble(document, space, options, report)
}

fn assemble(
    document: Document,
    space: Space,
    options: &Options,
    mut report: Report,
) -> Result<DetailedLevel, Error> {
    let game = (options.game).unwrap_or_else(|| formats::detect_game(&document));
    let sources = document.entities;
    let forms: Vec<_> = (sources.iter())
        .map(|source| entities::form(source, game, &mut report))
        .collect();
    let builder = Builder::new(space, game, options, &mut report);
    let (world, parts) = builder.build(document.brushwork.into_iter().zip(forms))?;
    let translation = entities::translate(&sources, parts, game, space, &mut report);
    let worldspawn = sources.iter().find(|source| source.class() == "worldspawn");
    let level = Level {
        game,
        keys: worldspawn.map_or_else(Vec::new, |world| entities::owned(&world.keys)),
        start: (translation.start).or_else(|| start_on_geometry(&world, &translation.entities)),
        world: world.geometry,
        entities: translation.entities,
        materials: world.materials,
        bounds: world.bounds,
        warnings: report.finish(),
    };
    Ok(DetailedLevel {
        level,
        world_faces: world.faces,
        entity_faces: translation.faces,
    })
}

fn start_on_geometry(world: &World, entities: &[Entity]) -> Option<Placement> {
    let placed = (entities.iter()).map(|entity| (&entity.geometry, entity.placement.position));
    let parts = placed.chain([(&world.geometry, Vec3::ZERO)]);
    suggest_start(parts.flat_map(|(geometry, at)| {
        (geometry.drawn_triangles()).map(move |corners| corners.map(|corner| corner + at))
    }))
}
