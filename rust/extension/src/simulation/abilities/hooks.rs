//! Calls the abilities' scripts from inside a tick.

use std::cell::Cell;

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use surf_movement::{DecodeError, Hooks, Hull, Motion, Tuning};

use super::member::Member;
use super::roster::Roster;
use super::saved;
use super::turn::Turn;
use crate::support::convert::{ToGlam, ToGodotVector};

/// Saves and restores the abilities of a roster.
pub struct Variables<'a>(pub &'a Roster);

impl Hooks for Variables<'_> {
    fn is_active(&self) -> bool {
        !self.0.members.is_empty()
    }

    fn save(&mut self, out: &mut Vec<u8>) {
        saved::save(self.0, out);
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), DecodeError> {
        saved::restore(self.0, bytes)
    }
}

/// Runs the abilities of a roster through one tick.
pub struct Scripts<'a> {
    pub roster: &'a Roster,
    pub turn: &'a Turn,
    /// Holds the `SurfTick`.
    pub arguments: &'a VarArray,
    pub body: Gd<CharacterBody3D>,
    pub standing: &'a Hull,
    pub tuning: &'a Tuning,
    /// Set once a hook has freed the body or taken it out of the game.
    pub is_lost: &'a Cell<bool>,
}

impl Hooks for Scripts<'_> {
    fn is_active(&self) -> bool {
        !self.roster.members.is_empty()
    }

    fn before_move(&mut self, motion: &mut Motion) {
        self.run(motion, |member| member.before_move.as_ref());
    }

    fn after_move(&mut self, motion: &mut Motion) {
        self.run(motion, |member| member.after_move.as_ref());
    }
}

impl Scripts<'_> {
    fn run(&mut self, motion: &mut Motion, hook_of: impl Fn(&Member) -> Option<&Callable>) {
        let (roster, turn) = (self.roster, self.turn);
        let mut due = (roster.members.iter().enumerate())
            .filter_map(|(index, member)| {
                Some((index, hook_of(member).filter(|_| member.slot.runs())?))
            })
            .peekable();
        if due.peek().is_none() || self.is_lost.get() {
            return;
        }
        *turn.motion.borrow_mut() = *motion;
        turn.tuning.set(*self.tuning);
        (turn.eye_height).set(motion.state().eye_height(self.standing, self.tuning));
        // Used only while the body is not lost, as it may then be freed.
        let body = &mut *self.body;
        let (place, mut shown) = (body.get_global_transform(), None);
        for (index, hook) in due {
            let velocity = turn.motion.borrow().state().velocity.to_godot();
            if shown != Some(velocity) {
                body.set_velocity(velocity);
            }
            turn.running.set(Some(index));
            hook.callv(self.arguments);
            if self.is_lost.get() {
                break;
            }
            shown = Some(take_in(body, turn, place, velocity));
        }
        turn.running.set(None);
        *motion = *turn.motion.borrow();
    }
}

/// A hook may write to the node, out of habit, and not to the tick. Returns the node's velocity.
fn take_in(
    body: &mut CharacterBody3D,
    turn: &Turn,
    place: Transform3D,
    velocity: Vector3,
) -> Vector3 {
    if body.get_global_transform() != place {
        body.set_global_transform(place);
        turn.complain("moved the body in mid-tick, which was undone");
    }
    let written = body.get_velocity();
    if written != velocity {
        let change = (written - velocity).to_glam();
        turn.edit("velocity", |motion| motion.apply_impulse(change));
    }
    written
}
