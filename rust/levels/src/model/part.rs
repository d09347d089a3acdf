//! What passes between entities and geometry, which know nothing of each other: an entity asks for a
//! [`Form`], and is given a [`Part`].

use glam::DVec3;

use super::bounds::Bounds;
use super::faces::FaceTable;
use super::level::{Geometry, Shape};

/// What to make of some brushwork.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub presence: Presence,
    pub anchor: Anchor,
    /// Whether each brush is wanted as a convex shape too, whatever its materials.
    pub wants_hulls: bool,
}

/// The most that brushes may do. Their materials can only take away from it.
#[derive(Clone, Copy)]
pub(crate) struct Presence {
    pub is_drawn: bool,
    pub blocks: bool,
    /// Whether the trigger material blocks too, as it does on what is known to be no trigger.
    pub is_no_trigger: bool,
}

/// What a part's geometry is relative to.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    /// It is merged into the world, and has no geometry of its own.
    World,
    /// The middle of its brushes.
    Center,
    At(DVec3),
}

/// What was made of some brushwork.
#[derive(Default)]
pub(crate) struct Part {
    /// Whether the file gave it any brush or patch, even one that was skipped.
    pub has_brushwork: bool,
    pub origin: DVec3,
    /// Of its brushes.
    pub bounds: Option<Bounds>,
    /// Relative to `origin`, as `hulls` are.
    pub geometry: Geometry,
    /// One for each of the geometry's bodies.
    pub faces: Vec<FaceTable>,
    pub hulls: Vec<Shape>,
    pub fills: Vec<Fill>,
}

/// A brush whose materials make it something to swim in, to climb or to slide on.
pub(crate) struct Fill {
    pub medium: Medium,
    pub center: DVec3,
    /// Relative to `center`.
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Water,
    Lava,
    Ladder,
    Slick,
}
