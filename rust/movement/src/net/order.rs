//! One tick's input on its way to the server.

use glam::Vec2;

use crate::store::{Reader, Writer, require};
use crate::{Command, DecodeError, Input};

const JUMP: u8 = 1 << 0;
const CROUCH: u8 = 1 << 1;
/// This bit and the next four each say that one of an input's words has changed.
const FIRST_WORD: u8 = 1 << 2;
const HAS_DIGEST: u8 = 1 << 7;
const INPUT_VERSION: u8 = 1;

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
