//! What one player has done to a world's circuits, and how those therefore look to them.

use glam::{Affine3A, Vec3};

use super::circuit::{Kind, Part, Test};
use super::deeds::Deeds;
use super::status::{Status, Switch};
use super::works::Works;
use crate::model::PartId;
use crate::store::{DecodeError, Reader, Writer};
use crate::volumes::Name;

/// How many filters one test may consult. It also ends filters that name each other.
const MOST_FILTERS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playthrough {
    /// Seconds since it began, and the length of its last tick.
    pub(super) clock: f64,
    pub(super) delta: f32,
    pub(crate) is_using: bool,
    /// What the volumes that hold the player multiply friction by.
    pub(crate) friction: Option<f32>,
    pub(crate) deeds: Deeds,
}

/// A part as one player finds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// From where it is built, in its level's axes.
    pub motion: Affine3A,
    pub is_on: bool,
    /// The velocity of a conveyor's surface.
    pub belt: Vec3,
}

impl Playthrough {
    /// One in which nothing has been done for `clock` seconds.
    pub fn idle(clock: f64, delta: f32) -> Self {
        Self {
            clock,
            delta,
            ..Self::default()
        }
    }

    /// Unlike `clone_from` as it is derived, this reuses its buffer.
    pub fn copy_looks_to(&self, other: &mut Self) {
        (other.clock, other.delta) = (self.clock, self.delta);
        other.deeds.statuses.clone_from(&self.deeds.statuses);
    }

    /// The parts that are not as they would be untouched.
    pub fn touched(&self) -> impl Iterator<Item = PartId> {
        self.deeds.statuses.iter().map(|(id, _)| *id)
    }

    /// `lag` is how much of the last tick to leave out, from 0 to 1.
    pub fn look(&self, works: &Works, id: PartId, lag: f32) -> Look {
        let mut look = Look {
            motion: Affine3A::IDENTITY,
            is_on: true,
            belt: Vec3::ZERO,
        };
        for (carrier, part) in works.lineage(id) {
            let status = self.status(carrier, part);
            if !part.route.keys.is_empty() {
                let at = part.route.wrapped((status.at - status.moved * lag).into());
                look.motion = part.route.motion_at(at) * look.motion;
            }
            look.is_on &= status.switch != Switch::Gone && (carrier != id || status.is_on(part));
            if let (true, Kind::Conveyor { velocity }) = (carrier == id, &part.kind) {
                look.belt = Vec3::from(*velocity) * status.value;
            }
        }
        look
    }

    /// Whether a sensor or another volume is there for the player. `as_built` is its node's word.
    pub(crate) fn admits(&self, works: &Works, id: PartId, as_built: bool, tags: &[Name]) -> bool {
        let Some(part) = works.part(id) else {
            return as_built;
        };
        let is_gone = |(id, part)| self.status(id, part).switch == Switch::Gone;
        let is_on = match self.status(id, part).switch {
            Switch::AsBuilt => as_built,
            switch => switch == Switch::On,
        };
        is_on && !works.lineage(id).any(is_gone) && self.passes_filter_of(works, id, part, tags)
    }

    pub(super) fn passes_filter_of(
        &self,
        works: &Works,
        id: PartId,
        part: &Part,
        tags: &[Name],
    ) -> bool {
        (part.filter).is_none_or(|filter| self.passes(works, id.sibling(filter), tags))
    }

    pub(super) fn passes(&self, works: &Works, filter: PartId, tags: &[Name]) -> bool {
        self.passes_within(works, filter, tags, &mut { MOST_FILTERS })
    }

    fn passes_within(&self, works: &Works, id: PartId, tags: &[Name], budget: &mut usize) -> bool {
        let Some(Kind::Filter { test, is_negated }) = works.part(id).map(|part| &part.kind) else {
            return true;
        };
        let Some(left) = budget.checked_sub(1) else {
            return false;
        };
        *budget = left;
        let passes = |other: &u32| self.passes_within(works, id.sibling(*other), tags, budget);
        *is_negated
            != match test {
                Test::Tags(wanted) => {
                    (wanted.iter()).any(|tag| tags.contains(&Name::new(tag.chars())))
                }
                Test::All(filters) => filters.iter().all(passes),
                Test::Any(filters) => filters.iter().any(passes),
                Test::IsOn(other) => self.look(works, id.sibling(*other), 0.0).is_on,
            }
    }

    pub(super) fn status(&self, id: PartId, part: &Part) -> Status {
        let statuses = &self.deeds.statuses;
        match statuses.binary_search_by_key(&id, |(id, _)| *id) {
            Ok(index) => statuses[index].1,
            Err(_) => Status::untouched(part, self.clock, self.delta),
        }
    }

    /// A level's numbers are a stranger's, so a status that they overflow is not kept.
    pub(super) fn set_status(&mut self, id: PartId, status: Status) {
        let statuses = &mut self.deeds.statuses;
        match statuses.binary_search_by_key(&id, |(id, _)| *id) {
            _ if !status.is_finite() => {}
            Ok(index) => statuses[index].1 = status,
            Err(index) => statuses.insert(index, (id, status)),
        }
    }

    /// Nothing, for a player who has met no circuit.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        if *self != Self::default() {
            out.raw(self.clock.to_le_bytes());
            out.floats(&[self.delta, self.friction.unwrap_or(1.0)]);
            out.push(self.is_using.into());
            self.deeds.write(out);
        }
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Self, DecodeError> {
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        let mut reader = Reader(bytes);
        Ok(Self {
            clock: reader.seconds()?,
            delta: reader.f32()?,
            friction: Some(reader.f32()?).filter(|friction| *friction != 1.0),
            is_using: reader.byte()? != 0,
            deeds: Deeds::read(reader.0)?,
        })
    }
}
