//! What a caller may ask for besides [`Options`](super::Options), and what comes of it.

use surf_movement::logic::Circuit;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    /// Doors, buttons and the rest become a circuit. Otherwise they stand still.
    pub runs_logic: bool,
    /// Classes, in lower case, that the caller makes its own things of.
    pub own_classes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Logic {
    pub circuit: Circuit,
    /// Each of the level's entities that a part moves or switches, with that part.
    pub nodes: Vec<(usize, u32)>,
}

/// The movement that a map asks its server for, in the games' own units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Suggestions {
    pub air_accelerate: Option<f64>,
    pub gravity: Option<f64>,
    pub max_velocity: Option<f64>,
}
