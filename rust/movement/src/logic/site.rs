//! What a tick needs from the engine to run a level's logic.

use std::rc::Rc;

use glam::{Affine3A, Vec3};

use super::playthrough::Playthrough;
use super::works::Works;
use crate::model::{Collider, Hit, PartId};

/// The bit of an [`Input`](crate::Input)'s buttons that presses what the player looks at.
pub const USE_BUTTON: u32 = 1 << 31;
/// No part is pressed from further than this, in metres.
pub const LONGEST_REACH: f32 = 64.0;

/// A world that has circuits.
pub trait Site {
    fn works(&self) -> Rc<Works>;

    /// Puts the parts around `feet` as they are for this player.
    fn arrange(&mut self, playthrough: &Playthrough, feet: Vec3);

    fn part_of(&mut self, collider: Collider) -> Option<PartId>;

    /// Whether that is a face of a clip brush, which stops players and no shots.
    fn is_clip(&self, _hit: &Hit) -> bool {
        false
    }

    /// From the axes of the part's circuit to the world's.
    fn frame_of(&self, part: PartId) -> Affine3A;
}

/// A game's order to a door or a runner, which a tick carries out as it begins. Giving one twice does
/// no more than giving it once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub part: PartId,
    /// It opens or starts. Otherwise it closes or stops.
    pub starts: bool,
}
