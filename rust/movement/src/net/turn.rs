//! Running totals of what has turned a player's view, so that a lost packet loses no turn.

use std::f32::consts::TAU;

use crate::runs::turn_between;
use crate::store::{Reader, Writer};
use crate::{Command, DecodeError, State};

const UNIT: f32 = TAU / (1 << 24) as f32;

/// In yaw and pitch. Whole units add up the same on both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn([i32; 2]);

impl Turn {
    /// Adds the turn from one yaw and pitch to another.
    pub fn add(&mut self, from: (f32, f32), to: (f32, f32)) {
        let angles = [turn_between(from.0, to.0), to.1 - from.1];
        for (units, angle) in self.0.iter_mut().zip(angles) {
            *units = units.wrapping_add((angle / UNIT).round() as i32);
        }
    }

    /// Turns a view that was chosen when only `known` had been heard of.
    pub fn apply(self, known: Self, (yaw, pitch): (f32, f32)) -> (f32, f32) {
        let turned = |angle: f32, axis: usize| match self.0[axis].wrapping_sub(known.0[axis]) {
            0 => angle,
            units => angle + units as f32 * UNIT,
        };
        (turned(yaw, 0), turned(pitch, 1))
    }

    pub fn apply_to(self, known: Self, command: &mut Command) {
        (command.yaw, command.pitch) = self.apply(known, (command.yaw, command.pitch));
    }

    pub fn write(self, out: &mut Vec<u8>) {
        self.0.into_iter().for_each(|it| out.varint(it.into()));
    }

    pub fn read(reader: &mut Reader) -> Result<Self, DecodeError> {
        Ok(Self([reader.varint()? as i32, reader.varint()? as i32]))
    }
}

/// The teleports that the owner's own commands have led into, which it normally predicts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Portals {
    pub count: u8,
    pub turn: Turn,
}

impl Portals {
    /// `command` led into one, and to `state`.
    pub fn add(&mut self, command: &Command, state: &State) {
        self.count = self.count.wrapping_add(1);
        (self.turn).add((command.yaw, command.pitch), (state.yaw, state.pitch));
    }
}
