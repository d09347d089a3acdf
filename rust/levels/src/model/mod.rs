//! The data that the later folders hand to each other, and the level that comes out.

mod bounds;
mod brushwork;
mod detailed;
mod document;
mod entity;
mod extras;
pub(crate) mod faces;
mod game;
pub mod level;
pub mod limits;
mod options;
mod part;
mod report;
mod space;

pub use bounds::Bounds;
pub use brushwork::{
    Brush, Brushwork, Contents, Displacement, Face, FaceFlags, Grid, Patch, Plane, Projection,
};
pub use detailed::DetailedLevel;
pub use document::Document;
pub use entity::Entity;
pub use extras::{Extras, Logic, Suggestions};
pub use faces::FaceTable;
pub use game::Game;
pub use options::{Format, Options};
pub(crate) use part::{Anchor, Fill, Form, Medium, Part, Presence};
pub use report::{Gap, Report};
pub use space::Axes;
pub use space::{Space, forward, rotation};
