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
//! | `zones` | Timer zones from servers' files, and a place to begin in them |
//! | `entities` | Keys and values to their game's behaviour |
//! | `assembly` | Geometry and entities to a level |
//!
//! Everything is in map units and 64-bit floats until it is converted for the [`Level`].

mod assembly;
mod entities;
mod formats;
mod geometry;
mod model;
mod text;
mod zones;

pub use geometry::{material_at, suggest_start};
pub use model::level::*;
pub use model::{Axes, DetailedLevel, FaceTable, Format, Game, Options, limits};
pub use text::{Error, excerpt};
pub use zones::{ZoneFile, move_start_into_zone};

/// For `surf-compiled`, which shares this crate's geometry and entities. None of it is public.
#[doc(hidden)]
pub mod internal {
    pub use crate::assembly::Assembly;
    pub use crate::formats::{detect_game, parse};
    pub use crate::geometry::{PatchPlan, Sheet};
    pub use crate::model::{
        Bounds, Brush, Brushwork, Contents, Document, Entity, Extras, Face, Gap, Grid, Logic,
        Patch, Plane, Projection, Report, Space, Suggestions, rotation,
    };
    pub use crate::text::decode;
}

use assembly::Assembly;
use model::Report;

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
    limits::check_file_size(bytes.len() as u64)?;
    let text = text::decode(bytes)?;
    let mut report = Report::default();
    let document = formats::parse(&text, format, &mut report)?;
    let game = (options.game).unwrap_or_else(|| formats::detect_game(&document));
    let extras = model::Extras::default();
    let mut assembly = Assembly::new(&document.entities, game, options, &extras, &mut report)?;
    for (source, brushwork) in document.brushwork.into_iter().enumerate() {
        assembly.add(source, &brushwork)?;
    }
    Ok(assembly.finish(&[])?.0)
}
