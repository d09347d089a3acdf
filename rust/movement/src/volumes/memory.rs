//! What volumes have done to a body that outlasts a tick.

use glam::Vec3;

use super::scene::Scene;
use super::volume::{Action, Name, TAG_SLOTS};
use crate::DecodeError;
use crate::store::{Reader, Writer};

const FORMAT_VERSION: u8 = 1;

/// A volume that the hull overlaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Touch {
    pub volume: Name,
    /// Not saved, so a restored touch is of whichever volume has the name.
    pub serial: Option<u64>,
    /// False until the body's tags pass the volume's filter.
    pub entered: bool,
    /// A pad has launched the body in this visit.
    pub launched: bool,
}

/// A wait before a pad or a repeating effect may fire again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cooldown {
    pub volume: Name,
    /// 0 for the pad, and the effects from 1.
    pub slot: u64,
    /// Seconds from the start of the tick.
    pub due: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Delayed {
    pub action: Action,
    /// Seconds from the start of the tick.
    pub due: f32,
}

/// The part of a body's saved state that belongs to volumes.
#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    pub(super) touches: Vec<Touch>,
    pub(super) cooldowns: Vec<Cooldown>,
    /// In the order in which they were asked for.
    pub(super) delayed: Vec<Delayed>,
    pub(super) tags: [Name; TAG_SLOTS],
    /// Applies outside gravity zones.
    pub(super) gravity_scale: f32,
    /// The pushes that last tick's path passed clean through. They act on this tick instead.
    pub(super) passed_push: Vec3,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            touches: Vec::new(),
            cooldowns: Vec::new(),
            delayed: Vec::new(),
            tags: Default::default(),
            gravity_scale: 1.0,
            passed_push: Vec3::ZERO,
        }
    }
}

impl Memory {
    /// Forgets touches of volumes that have been removed or replaced.
    pub(super) fn forget_removed(&mut self, scene: &Scene) {
        for cooldown in &mut self.cooldowns {
            cooldown.volume = scene.own_name(cooldown.volume);
        }
        self.touches.retain_mut(|touch| {
            touch.volume = scene.own_name(touch.volume);
            (scene.serial_of(touch.volume))
                .is_some_and(|serial| *touch.serial.get_or_insert(serial) == serial)
        });
    }

    pub(crate) fn is_in_a_volume(&self) -> bool {
        self.entered().next().is_some()
    }

    pub(crate) fn has_lasting_effects(&self) -> bool {
        self.gravity_scale != 1.0
            || self.tags != [Name::default(); TAG_SLOTS]
            || !self.delayed.is_empty()
    }

    pub(super) fn has_entered(&self, volume: Name) -> bool {
        self.entered().any(|touch| touch.volume == volume)
    }

    pub(crate) fn tags(&self) -> [Name; TAG_SLOTS] {
        self.tags
    }

    pub(crate) fn gravity_scale(&self) -> f32 {
        self.gravity_scale
    }

    /// Takes in an action that lasts. Any other is left to the caller.
    pub(crate) fn keep(&mut self, action: Action) {
        match action {
            Action::AddVelocity(_) => {}
            Action::SetGravity(scale) => self.gravity_scale = scale,
            Action::SetTag { slot, tag } => {
                if let Some(held) = self.tags.get_mut(usize::from(slot)) {
                    *held = tag;
                }
            }
        }
    }

    pub(crate) fn forget_push(&mut self) {
        self.passed_push = Vec3::ZERO;
    }

    /// The volumes that the body has entered and not left.
    pub(super) fn entered(&self) -> impl Iterator<Item = &Touch> {
        self.touches.iter().filter(|touch| touch.entered)
    }

    /// Whether a tick that is near no volume leaves this as it is.
    pub(super) fn is_settled(&self) -> bool {
        self.touches.is_empty()
            && self.cooldowns.is_empty()
            && self.delayed.is_empty()
            && self.passed_push == Vec3::ZERO
    }

    pub(super) fn touch_mut(&mut self, volume: Name) -> Option<&mut Touch> {
        self.touches.iter_mut().find(|touch| touch.volume == volume)
    }

    pub(super) fn is_touching(&self, volume: Name) -> bool {
        self.touches.iter().any(|touch| touch.volume == volume)
    }

    pub(super) fn is_cooling(&self, volume: Name, slot: u64) -> bool {
        self.cooldowns
            .iter()
            .any(|cooldown| cooldown.volume == volume && cooldown.slot == slot)
    }

    /// When the next wait or delay ends.
    pub(super) fn next_due(&self) -> Option<f32> {
        let cooldowns = self.cooldowns.iter().map(|cooldown| cooldown.due);
        cooldowns
            .chain(self.delayed.iter().map(|delayed| delayed.due))
            .reduce(f32::min)
    }

    pub(super) fn pass_time(&mut self, delta: f32) {
        self.cooldowns
            .iter_mut()
            .for_each(|cooldown| cooldown.due -= delta);
        self.delayed
            .iter_mut()
            .for_each(|delayed| delayed.due -= delta);
    }

    /// Appends the bytes that [`Memory::from_bytes`] reads.
    pub fn write(&self, out: &mut Vec<u8>) {
        out.push(FORMAT_VERSION);
        out.floats(&[self.gravity_scale]);
        out.floats(&self.passed_push.to_array());
        out.extend(self.tags.iter().flat_map(|tag| tag.0.to_le_bytes()));
        write_list(out, &self.touches, |out, touch| {
            out.extend(touch.volume.0.to_le_bytes());
            out.extend([u8::from(touch.entered), u8::from(touch.launched)]);
        });
        write_list(out, &self.cooldowns, |out, cooldown| {
            out.extend(cooldown.volume.0.to_le_bytes());
            out.extend(cooldown.slot.to_le_bytes());
            out.floats(&[cooldown.due]);
        });
        write_list(out, &self.delayed, |out, delayed| {
            write_action(out, delayed.action);
            out.floats(&[delayed.due]);
        });
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let reader = &mut Reader(bytes);
        reader.version(FORMAT_VERSION)?;
        let memory = Self {
            gravity_scale: reader.f32()?,
            passed_push: reader.vec3()?,
            tags: [Name(reader.u64()?), Name(reader.u64()?)],
            touches: read_list(reader, |reader| {
                Ok(Touch {
                    volume: Name(reader.u64()?),
                    serial: None,
                    entered: reader.byte()? != 0,
                    launched: reader.byte()? != 0,
                })
            })?,
            cooldowns: read_list(reader, |reader| {
                Ok(Cooldown {
                    volume: Name(reader.u64()?),
                    slot: reader.u64()?,
                    due: reader.f32()?,
                })
            })?,
            delayed: read_list(reader, |reader| {
                Ok(Delayed {
                    action: read_action(reader)?,
                    due: reader.f32()?,
                })
            })?,
        };
        if reader.0.is_empty() {
            Ok(memory)
        } else {
            Err(DecodeError::damaged("bytes follow its end"))
        }
    }
}

fn write_list<T>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&mut Vec<u8>, &T)) {
    let count = u16::try_from(items.len()).unwrap_or(u16::MAX);
    out.extend(count.to_le_bytes());
    items
        .iter()
        .take(count.into())
        .for_each(|item| write(out, item));
}

fn read_list<T>(
    reader: &mut Reader,
    read: impl Fn(&mut Reader) -> Result<T, DecodeError>,
) -> Result<Vec<T>, DecodeError> {
    (0..u16::from_le_bytes(reader.array()?))
        .map(|_| read(reader))
        .collect()
}

fn write_action(out: &mut Vec<u8>, action: Action) {
    match action {
        Action::AddVelocity(change) => {
            out.push(0);
            out.floats(&change.to_array());
        }
        Action::SetGravity(scale) => {
            out.push(1);
            out.floats(&[scale]);
        }
        Action::SetTag { slot, tag } => {
            out.extend([2, slot]);
            out.extend(tag.0.to_le_bytes());
        }
    }
}

fn read_action(reader: &mut Reader) -> Result<Action, DecodeError> {
    match reader.byte()? {
        0 => Ok(Action::AddVelocity(reader.vec3()?)),
        1 => Ok(Action::SetGravity(reader.f32()?)),
        2 => Ok(Action::SetTag {
            slot: reader.byte()?,
            tag: Name(reader.u64()?),
        }),
        other => Err(DecodeError::damaged(format!(
            "it holds the unknown effect {other}"
        ))),
    }
}
