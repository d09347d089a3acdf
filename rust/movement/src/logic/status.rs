//! What one player has done to one part.

use super::circuit::{Kind, Part};
use crate::store::{DecodeError, Reader, Writer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Switch {
    /// No order has switched it.
    #[default]
    AsBuilt,
    On,
    Off,
    Gone,
}

const SWITCHES: [Switch; 4] = [Switch::AsBuilt, Switch::On, Switch::Off, Switch::Gone];
const LOCKED: u8 = 1 << 2;
/// This bit and the next four say which numbers follow. The others are zero.
const FIRST_NUMBER: u8 = 1 << 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Status {
    pub switch: Switch,
    pub is_locked: bool,
    /// How far along its route it is, and how far it came in the last tick.
    pub at: f32,
    pub moved: f32,
    /// How fast `at` changes.
    pub pace: f32,
    /// The seconds until a door closes, a sensor is ready or a timer fires.
    pub wait: f32,
    /// Where a door is going, the pace that a runner or a conveyor is set to, or a held number.
    pub value: f32,
}

impl Status {
    /// That of a part which has had no order, `clock` seconds into a playthrough.
    pub fn untouched(part: &Part, clock: f64, delta: f32) -> Self {
        let mut status = Self {
            is_locked: part.starts_locked,
            ..Self::default()
        };
        match part.kind {
            Kind::Door { start, .. } => {
                status.at = start * part.route.end();
                status.value = status.at;
            }
            Kind::Runner { pace, .. } => {
                status.value = pace;
                if part.is_restless() {
                    let travelled = clock * f64::from(pace);
                    status.at = part.route.wrapped(travelled);
                    let has_ended =
                        part.route.loops_to.is_none() && f64::from(status.at) != travelled;
                    status.pace = if has_ended { 0.0 } else { pace };
                    status.moved = status.pace * delta;
                }
            }
            Kind::Conveyor { .. } => status.value = 1.0,
            Kind::Counter { start, .. } | Kind::Compare { start, .. } => status.value = start,
            _ => {}
        }
        status
    }

    pub fn is_on(&self, part: &Part) -> bool {
        self.switch == Switch::On || self.switch == Switch::AsBuilt && !part.starts_off
    }

    /// Whether a door is open, or on its way there.
    pub fn is_open(&self) -> bool {
        self.value > 0.0
    }

    pub fn is_finite(&self) -> bool {
        self.numbers().iter().all(|number| number.is_finite())
    }

    fn numbers(&self) -> [f32; 5] {
        [self.at, self.moved, self.pace, self.wait, self.value]
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let flags_at = out.len();
        out.push(self.switch as u8 | if self.is_locked { LOCKED } else { 0 });
        for (index, number) in self.numbers().into_iter().enumerate() {
            if number != 0.0 {
                out[flags_at] |= FIRST_NUMBER << index;
                out.floats(&[number]);
            }
        }
    }

    pub fn read(reader: &mut Reader) -> Result<Self, DecodeError> {
        let flags = reader.byte()?;
        let mut number = |index: u8| match flags & FIRST_NUMBER << index {
            0 => Ok(0.0),
            _ => reader.f32(),
        };
        Ok(Self {
            switch: SWITCHES[usize::from(flags) % SWITCHES.len()],
            is_locked: flags & LOCKED != 0,
            at: number(0)?,
            moved: number(1)?,
            pace: number(2)?,
            wait: number(3)?,
            value: number(4)?,
        })
    }
}
