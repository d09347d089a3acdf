//! What the caller chooses.

use super::game::Game;
use super::space::Axes;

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
