//! What a body touched in a tick.

use glam::Vec3;

use super::surface::{Surface, Surfaces};
use super::world::Collider;
use crate::store::{DecodeError, Reader, Writer, require};

/// The ground, what turned the body, and what it rests against.
const CAPACITY: usize = 1 + 2 * Surfaces::CAPACITY;

/// What a surface is to a body, by its slope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContactKind {
    /// Flat enough to stand on.
    #[default]
    Floor,
    /// Too steep to stand on, and still facing upward.
    Ramp,
    Wall,
    /// A floor upside down.
    Ceiling,
}

const KINDS: [ContactKind; 4] = [
    ContactKind::Floor,
    ContactKind::Ramp,
    ContactKind::Wall,
    ContactKind::Ceiling,
];

/// A surface that a body touched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    pub kind: ContactKind,
    /// Of unit length, pointing out of the surface.
    pub normal: Vec3,
    pub position: Vec3,
    pub collider: Collider,
    /// The speed into the surface just before it was met.
    pub impact_speed: f32,
    /// The body still touched it when the tick ended.
    pub lasts: bool,
}

impl Contact {
    pub(crate) fn surface(&self) -> Surface {
        Surface {
            point: self.position,
            normal: self.normal,
            collider: self.collider,
            is_edge: false,
        }
    }
}

/// One tick's contacts, the ground first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contacts {
    items: [Contact; CAPACITY],
    len: usize,
}

impl Contacts {
    pub fn as_slice(&self) -> &[Contact] {
        &self.items[..self.len]
    }

    pub fn as_mut_slice(&mut self) -> &mut [Contact] {
        &mut self.items[..self.len]
    }

    pub fn holds(&self, surface: &Surface) -> bool {
        (self.as_slice().iter()).any(|contact| contact.surface().is_parallel_to(surface))
    }

    pub fn add(&mut self, contact: Contact) {
        if let Some(slot) = self.items.get_mut(self.len) {
            *slot = contact;
            self.len += 1;
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        for contact in self.as_slice() {
            out.extend([contact.kind as u8, contact.lasts.into()]);
            out.floats(&contact.normal.to_array());
            out.floats(&contact.position.to_array());
            out.extend(contact.collider.0.to_le_bytes());
            out.floats(&[contact.impact_speed]);
        }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, DecodeError> {
        let (mut contacts, mut reader) = (Self::default(), Reader(bytes));
        while !reader.0.is_empty() {
            require(contacts.len < CAPACITY, "it has too many contacts")?;
            let kind = KINDS.get(usize::from(reader.byte()?));
            contacts.add(Contact {
                kind: *kind.ok_or_else(|| DecodeError::damaged("a contact is of no kind"))?,
                lasts: reader.byte()? != 0,
                normal: reader.vec3()?,
                position: reader.vec3()?,
                collider: Collider(reader.u64()?),
                impact_speed: reader.f32()?,
            });
        }
        Ok(contacts)
    }
}
