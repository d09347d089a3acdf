//! What the server tells everyone about one body.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::runs::turn_between;
use crate::store::{Reader, Writer};
use crate::{Appearance, DecodeError, Event};

/// In m/s, which reaches 512 on each axis.
const SPEED_UNIT: f32 = 1.0 / 64.0;
const ANGLE_UNIT: f32 = TAU / 65_536.0;
const AGREED: u8 = 1 << 5;
const SURPLUS_SHIFT: u8 = 6;

/// How often things have happened, so that a lost report loses no event. Only the low bits are sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub jumps: u8,
    pub landings: u8,
    pub cuts: u8,
}

impl Counts {
    pub fn with(mut self, events: &[Event]) -> Self {
        for event in events {
            match event {
                Event::Jumped => self.jumps = self.jumps.wrapping_add(1),
                Event::Landed { .. } => self.landings = self.landings.wrapping_add(1),
                _ => {}
            }
        }
        self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report {
    /// The id that all peers give the body.
    pub body: u32,
    /// How many ticks the server has run it for.
    pub clock: u16,
    pub appearance: Appearance,
    pub counts: Counts,

    /// For the owner: the low bits of the number of its last order that was run.
    pub acknowledged: u16,
    /// No correction is on its way.
    pub is_agreed: bool,
    /// By how many ticks its orders come sooner than they can be run, up to 3.
    pub surplus: u8,
}

impl Report {
    pub(super) const SIZE: usize = 32;

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let (mut look, counts) = (self.appearance, self.counts);
        out.extend(self.body.to_le_bytes());
        out.extend(self.clock.to_le_bytes());
        out.extend(self.acknowledged.to_le_bytes());
        out.floats(&look.position.to_array());
        let [x, y, z] = (look.velocity / SPEED_UNIT).to_array();
        let [yaw, pitch] = [turn_between(0.0, look.yaw), look.pitch].map(|it| it / ANGLE_UNIT);
        for number in [x, y, z, yaw, pitch] {
            out.extend((number.round() as i16).to_le_bytes());
        }
        let flags = (look.flags().into_iter().rev()).fold(0, |bits, on| bits << 1 | u8::from(*on));
        out.push(
            flags | (AGREED * u8::from(self.is_agreed)) | self.surplus.min(3) << SURPLUS_SHIFT,
        );
        out.push(counts.jumps & 3 | (counts.landings & 3) << 2 | counts.cuts << 4);
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, DecodeError> {
        let (body, clock, acknowledged) = (reader.u32()?, reader.u16()?, reader.u16()?);
        let position = reader.vec3()?;
        let mut number = || reader.array().map(|it| f32::from(i16::from_le_bytes(it)));
        let mut appearance = Appearance {
            position,
            velocity: Vec3::new(number()?, number()?, number()?) * SPEED_UNIT,
            yaw: number()? * ANGLE_UNIT,
            pitch: number()? * ANGLE_UNIT,
            ..Appearance::default()
        };
        let [flags, counts] = reader.array()?;
        for (bit, flag) in appearance.flags().into_iter().enumerate() {
            *flag = flags >> bit & 1 == 1;
        }
        Ok(Self {
            body,
            clock,
            appearance,
            counts: Counts {
                jumps: counts & 3,
                landings: counts >> 2 & 3,
                cuts: counts >> 4,
            },
            acknowledged,
            is_agreed: flags & AGREED != 0,
            surplus: flags >> SURPLUS_SHIFT,
        })
    }
}
