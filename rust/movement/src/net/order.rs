//! One tick's input on its way to the server.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::runs::turn_between;
use crate::store::{Reader, Writer, require};
use crate::{Command, DecodeError, Input};

const JUMP: u8 = 1 << 0;
const CROUCH: u8 = 1 << 1;
/// This bit and the next four each say that one of an input's words has changed.
const FIRST_WORD: u8 = 1 << 2;
const HAS_DIGEST: u8 = 1 << 7;
const INPUT_VERSION: u8 = 1;
const TURN_UNIT: f32 = TAU / (1 << 24) as f32;

/// Checksums of a body after a tick, to compare with another peer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u32);

impl Digest {
    pub fn new(character: u32, timer: Option<u32>) -> Self {
        Self(character << 8 | timer.map_or(0, |timer| timer % 255 + 1))
    }

    /// A peer with no timer agrees with any.
    pub fn agrees_with(self, other: Self) -> bool {
        let (ours, theirs) = (self.0 as u8, other.0 as u8);
        self.0 >> 8 == other.0 >> 8 && (ours == theirs || ours == 0 || theirs == 0)
    }
}

/// All that the server has turned a player's view by. Whole units add up the same on both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn([i32; 2]);

impl Turn {
    /// Adds the turn from one yaw and pitch to another.
    pub fn add(&mut self, from: (f32, f32), to: (f32, f32)) {
        let angles = [turn_between(from.0, to.0), to.1 - from.1];
        for (units, angle) in self.0.iter_mut().zip(angles) {
            *units = units.wrapping_add((angle / TURN_UNIT).round() as i32);
        }
    }

    /// Turns a view that was chosen when only `known` had been heard of.
    pub fn apply(self, known: Self, (yaw, pitch): (f32, f32)) -> (f32, f32) {
        let turned = |angle: f32, axis: usize| match self.0[axis].wrapping_sub(known.0[axis]) {
            0 => angle,
            units => angle + units as f32 * TURN_UNIT,
        };
        (turned(yaw, 0), turned(pitch, 1))
    }

    pub(super) fn apply_to(self, known: Self, command: &mut Command) {
        (command.yaw, command.pitch) = self.apply(known, (command.yaw, command.pitch));
    }

    pub(super) fn write(self, out: &mut Vec<u8>) {
        self.0.into_iter().for_each(|it| out.varint(it.into()));
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, DecodeError> {
        Ok(Self([reader.varint()? as i32, reader.varint()? as i32]))
    }
}

/// An input, and now and then what it led to on the owner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Order {
    pub input: Input,
    pub digest: Option<Digest>,
}

fn words(input: &Input) -> [u32; 5] {
    let Command {
        movement,
        yaw,
        pitch,
        ..
    } = input.command;
    let [x, y, yaw, pitch] = [movement.x, movement.y, yaw, pitch].map(f32::to_bits);
    [x, y, yaw, pitch, input.buttons]
}

impl Order {
    /// Exactly, as its difference from `neighbour`.
    pub(super) fn write(&self, neighbour: &Input, out: &mut Vec<u8>) {
        let Command { jump, crouch, .. } = self.input.command;
        let flags_at = out.len();
        out.push((JUMP * u8::from(jump)) | (CROUCH * u8::from(crouch)));
        let pairs = words(&self.input).into_iter().zip(words(neighbour));
        for (index, (word, other)) in pairs.enumerate().filter(|(_, (a, b))| a != b) {
            out[flags_at] |= FIRST_WORD << index;
            out.varint((word.wrapping_sub(other) as i32).into());
        }
        if let Some(digest) = self.digest {
            out[flags_at] |= HAS_DIGEST;
            out.extend(digest.0.to_le_bytes());
        }
    }

    pub(super) fn read(neighbour: &Input, reader: &mut Reader) -> Result<Self, DecodeError> {
        let (flags, mut words) = (reader.byte()?, words(neighbour));
        for (index, word) in words.iter_mut().enumerate() {
            if flags & FIRST_WORD << index != 0 {
                *word = word.wrapping_add(reader.varint()? as u32);
            }
        }
        let [x, y, yaw, pitch, _] = words.map(f32::from_bits);
        let command = Command {
            movement: Vec2::new(x, y),
            yaw,
            pitch,
            jump: flags & JUMP != 0,
            crouch: flags & CROUCH != 0,
        };
        let is_finite = command.non_finite_field().is_none();
        require(is_finite, "a number is not finite")?;
        let digest = (flags & HAS_DIGEST != 0).then(|| reader.u32().map(Digest));
        Ok(Self {
            input: Input::new(command, words[4]),
            digest: digest.transpose()?,
        })
    }
}

/// One input by itself, bit for bit, in at most 27 bytes.
pub fn write_input(input: Input) -> Vec<u8> {
    let (mut out, digest) = (vec![INPUT_VERSION], None);
    Order { input, digest }.write(&Input::default(), &mut out);
    out
}

pub fn read_input(bytes: &[u8]) -> Result<Input, DecodeError> {
    let mut reader = Reader(bytes);
    reader.version(INPUT_VERSION)?;
    let order = Order::read(&Input::default(), &mut reader)?;
    require(order.digest.is_none(), "it has an unknown flag")?;
    reader.finish()?;
    Ok(order.input)
}
