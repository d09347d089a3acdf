//! Reads compiled maps into collision shapes, entities, lit meshes and textures.
//!
//! | Folder | Job |
//! |---|---|
//! | `support` | Checked reading, bounded unpacking, limits and progress |
//! | `files` | The map's own archive and the user's game folders |
//! | `assets` | Textures, materials, skies and models |
//! | `model` | What every format offers, and what a map becomes |
//! | `drawing`, `props` | Faces to batches and lightmaps; models to their places |
//! | `source`, `quake`, `quake3` | One family of formats each |
//! | `reading` | A whole compiled file |
//! | `furnishing` | A `.map` or `.vmf`, with what it needs from the game folders |

mod assets;
mod drawing;
mod files;
mod furnishing;
mod model;
mod props;
mod quake;
mod quake3;
mod reading;
mod source;
mod support;

pub use model::{CompiledLevel, Options};
pub use support::{Error, Task, limits};
#[doc(hidden)]
pub use {
    assets::data as library,
    furnishing::{Furnishings, furnish},
    model::looks,
    reading::load,
    support::{Progress, unpack::room_for},
};

/// Reads a whole `.bsp`, `.bsp.bz2` or `.pk3`, or fails with no partial result.
pub fn read(file: Vec<u8>, options: &Options) -> Result<CompiledLevel, Error> {
    Task::run(|progress| load(file, options, progress))
}

/// As [`read`], in steps.
pub fn start(file: Vec<u8>, options: &Options) -> Task<'_, Result<CompiledLevel, Error>> {
    Task::new(|progress| load(file, options, progress))
}
