//! A state as bytes, bit for bit.

use glam::{Affine3A, Vec2};

use super::{Crouching, Ground, State};
use crate::Collider;
use crate::model::{Surface, Surfaces};
use crate::store::{DecodeError, Reader, Sections, Tag, Writer};

const MAGIC: [u8; 4] = *b"SRFS";
/// Version 2 adds sections. A state that needs none is still written as version 1.
const WITH_SECTIONS: u8 = 2;
const CHECKSUM_LEN: usize = 4;
/// This flag shares a byte with the count of contacts.
const SQUEEZED: u8 = 0x80;

impl State {
    /// The state and a caller's `extra` bytes, under one format version and checksum.
    pub fn to_bytes(&self, extra: &[u8]) -> Vec<u8> {
        self.write(Sections::default(), extra)
    }

    /// The state and the extra bytes that [`State::to_bytes`] was given.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Self, &[u8]), DecodeError> {
        Self::read(bytes).map(|(state, _, extra)| (state, extra))
    }

    pub(crate) fn write(&self, sections: Sections, extra: &[u8]) -> Vec<u8> {
        let rules = self.write_rules();
        let sections = sections.with(Tag::Rules, &rules);
        let mut out = Vec::with_capacity(256 + extra.len());
        out.extend(MAGIC);
        out.push(if sections.is_empty() {
            1
        } else {
            WITH_SECTIONS
        });
        out.extend(self.tick.to_le_bytes());
        for vector in [self.position, self.velocity, self.carried_push] {
            out.floats(&vector.to_array());
        }
        out.floats(&self.input_held.to_array());
        let mut copy = *self;
        out.floats(&copy.numbers().map(|number| *number));
        let flags = copy.flags().into_iter().rev();
        out.push(flags.fold(0, |bits, flag| bits << 1 | u8::from(*flag)));

        out.push(self.surfaces.as_slice().len() as u8 | (SQUEEZED * u8::from(self.squeezed)));
        for surface in self.surfaces.iter() {
            write_surface(&mut out, surface);
        }
        out.push(self.ground.map_or(0, |on| 1 + u8::from(on.pose.is_some())));
        if let Some(ground) = &self.ground {
            write_surface(&mut out, &ground.surface);
            out.floats(&ground.velocity.to_array());
            if let Some(pose) = ground.pose {
                out.floats(&pose.to_cols_array());
            }
        }
        if !sections.is_empty() {
            sections.write(&mut out);
        }
        out.extend(extra);
        out.extend(crc32fast::hash(&out).to_le_bytes());
        out
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<(Self, Sections<'_>, &[u8]), DecodeError> {
        let (version, mut reader) = checked_body(bytes)?;
        let mut state = Self {
            tick: reader.u64()?,
            position: reader.vec3()?,
            velocity: reader.vec3()?,
            carried_push: reader.vec3()?,
            input_held: Vec2::new(reader.f32()?, reader.f32()?),
            ..Self::default()
        };
        for number in state.numbers() {
            *number = reader.f32()?;
        }
        let bits = reader.byte()?;
        for (bit, flag) in state.flags().into_iter().enumerate() {
            *flag = bits >> bit & 1 == 1;
        }

        let contacts = reader.byte()?;
        state.squeezed = contacts & SQUEEZED != 0;
        let count = usize::from(contacts & !SQUEEZED);
        if count > Surfaces::CAPACITY {
            return Err(DecodeError::damaged(format!("{count} contacts")));
        }
        for _ in 0..count {
            state.surfaces.remember(read_surface(&mut reader)?);
        }
        state.ground = read_ground(&mut reader)?;
        let sections = match version {
            WITH_SECTIONS => Sections::read(&mut reader)?,
            _ => Sections::default(),
        };
        state.read_rules(Reader(sections.get(Tag::Rules)))?;
        Ok((state, sections, reader.0))
    }

    /// Empty except in the middle of a crouch or of a leap out of the water.
    fn write_rules(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.crouching != Crouching::Still || self.leap.is_some() {
            out.push(self.crouching as u8);
        }
        if let Some(leap) = self.leap {
            out.floats(&leap.to_array());
        }
        out
    }

    fn read_rules(&mut self, mut reader: Reader) -> Result<(), DecodeError> {
        if !reader.0.is_empty() {
            self.crouching = match reader.byte()? {
                0 => Crouching::Still,
                1 => Crouching::Down,
                2 => Crouching::Up,
                kind => return Err(DecodeError::damaged(format!("a crouch of kind {kind}"))),
            };
        }
        if !reader.0.is_empty() {
            self.leap = Some(Vec2::new(reader.f32()?, reader.f32()?));
        }
        Ok(reader.finish()?)
    }

    fn numbers(&mut self) -> [&mut f32; 8] {
        [
            &mut self.yaw,
            &mut self.pitch,
            &mut self.since_jump_press,
            &mut self.since_jump,
            &mut self.since_ground,
            &mut self.since_water_exit,
            &mut self.crouch_amount,
            &mut self.eye_lag,
        ]
    }

    fn flags(&mut self) -> [&mut bool; 8] {
        [
            &mut self.placed,
            &mut self.stuck,
            &mut self.launched,
            &mut self.surfing,
            &mut self.on_ladder,
            &mut self.quarter_strength,
            &mut self.jump_held,
            &mut self.crouched,
        ]
    }
}

/// The version, and what lies between the header and the checksum, once both are found right.
fn checked_body(bytes: &[u8]) -> Result<(u8, Reader<'_>), DecodeError> {
    let mut header = Reader(bytes);
    if header.array()? != MAGIC {
        return Err(DecodeError::damaged("it is not a saved state"));
    }
    let version = header.version(WITH_SECTIONS)?;
    let (body, checksum) = header
        .0
        .split_last_chunk::<CHECKSUM_LEN>()
        .ok_or(DecodeError::CutShort)?;
    if crc32fast::hash(&bytes[..bytes.len() - CHECKSUM_LEN]) != u32::from_le_bytes(*checksum) {
        return Err(DecodeError::damaged("its checksum is wrong"));
    }
    Ok((version, Reader(body)))
}

fn write_surface(out: &mut Vec<u8>, surface: &Surface) {
    out.floats(&surface.point.to_array());
    out.floats(&surface.normal.to_array());
    out.extend(surface.collider.0.to_le_bytes());
    out.push(surface.is_edge.into());
}

fn read_surface(reader: &mut Reader) -> Result<Surface, DecodeError> {
    let surface = Surface {
        point: reader.vec3()?,
        normal: reader.vec3()?,
        collider: Collider(reader.u64()?),
        is_edge: reader.byte()? != 0,
    };
    if !surface.normal.is_normalized() {
        return Err(DecodeError::damaged("a contact has no direction"));
    }
    Ok(surface)
}

fn read_ground(reader: &mut Reader) -> Result<Option<Ground>, DecodeError> {
    let has_pose = match reader.byte()? {
        0 => return Ok(None),
        1 => false,
        2 => true,
        kind => return Err(DecodeError::damaged(format!("ground of kind {kind}"))),
    };
    let mut ground = Ground {
        surface: read_surface(reader)?,
        velocity: reader.vec3()?,
        pose: None,
    };
    if ground.surface.normal.y <= 0.0 {
        return Err(DecodeError::damaged("its ground does not face up"));
    }
    if has_pose {
        let mut columns = [0.0; 12];
        for value in &mut columns {
            *value = reader.f32()?;
        }
        ground.pose = Some(Affine3A::from_cols_array(&columns));
    }
    Ok(Some(ground))
}
