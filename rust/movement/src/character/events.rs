//! What happened in a tick.

use crate::model::PartId;
use crate::volumes::Crossing;

/// A tick lists its events in the order of these variants, and crossings as they happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A part of the level was lethal.
    Hazard,
    /// The level's logic went round and round through this part, and was cut off.
    #[doc(hidden)]
    LogicLooped(PartId),
    /// The arithmetic overflowed, so the tick was undone.
    Undone,
    /// The body is inside a solid with no way out.
    GotStuck,
    Jumped,
    Landed {
        fall_speed: f32,
    },
    /// A fresh tick compares with the last fresh one, so these two always alternate there.
    SurfStarted,
    SurfEnded,
    /// A restore, or a tick that was not fresh, took the body into or out of a volume since the
    /// last fresh tick. Only fresh ticks have these.
    CaughtUp(Crossing),
    Crossed(Crossing),
    /// By a volume or by the level. Neither placing nor restoring a character is an event.
    Teleported,
}
