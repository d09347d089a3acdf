//! Reads `.map` and `.vmf` levels into meshes, collision shapes and entities.
//!
//! [`read`] is the whole pipeline: `parse` turns either format into one `document`, `geometry`
//! turns its brushes into meshes and shapes, and `entities` gives its entities their game's
//! behaviour. Everything is in map units and 64-bit floats until `space` converts it for the
//! [`Level`].

mod document;
mod entities;
mod game;
mod geometry;
mod level;
pub mod limits;
mod materials;
mod parse;
mod report;
mod space;
mod start;

pub use game::Game;
pub use level::*;
pub use report::{Error, excerpt};
pub use space::Axes;
pub use start::suggest_start;

/// The syntax of a level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The Quake family: standard, Valve 220, Quake 2 and Quake 3.
    Map,
    /// Hammer's, for Source.
    Vmf,
}

/// How to read a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Metres per map unit. It scales the speeds of pushes and teleports too.
    pub scale: f64,
    pub axes: Axes,
    /// Whose conventions the level follows; `None` works it out from the file.
    pub game: Option<Game>,
    /// Materials that are water whatever their names suggest.
    pub water_materials: Vec<String>,
    /// Materials that are drawn and solid whatever their names suggest.
    pub solid_materials: Vec<String>,
    /// Materials that are drawn and do not block.
    pub passable_materials: Vec<String>,
    pub draw_clip_brushes: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            scale: 0.0254,
            axes: Axes::default(),
            game: None,
            water_materials: Vec::new(),
            solid_materials: Vec::new(),
            passable_materials: Vec::new(),
            draw_clip_brushes: false,
        }
    }
}

/// Reads a whole level, or fails with no partial result.
pub fn read(bytes: &[u8], format: Format, options: &Options) -> Result<Level, Error> {
    let space = space::Space::new(options.scale, options.axes)?;
    let text = parse::decode(bytes)?;
    let mut report = report::Report::default();
    let document = match format {
        Format::Map => parse::map(&text, &mut report)?,
        Format::Vmf => parse::vmf(&text, &mut report)?,
    };
    let game = options.game.unwrap_or_else(|| Game::detect(&document));
    entities::translate(&document, game, space, options, report)
}
