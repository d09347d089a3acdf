//! Running a playthrough: events become orders, and orders become more events.

mod advance;
mod obey;

use super::circuit::{Kind, Part, Touch};
use super::deeds::{MOST_PENDING, Pending, WireId};
use super::playthrough::Playthrough;
use super::site::Cue;
use super::status::{Status, Switch};
use super::wire::{On, Order};
use super::works::Works;
use crate::model::{ContactKind, PartId};
use crate::volumes::{Name, TAG_SLOTS};

/// Logic that goes through more parts and wires than this at one moment is taken for a loop.
const MOST_WORK: usize = 65_536;
/// Stands for the count of firings of a wire that has been cut.
const CUT: u32 = u32::MAX;
/// A wait that is this nearly over, in seconds, is over.
const ROUNDING: f32 = 1e-5;

pub(crate) struct Session<'a> {
    pub works: &'a Works,
    pub play: &'a mut Playthrough,
    pub tags: [Name; TAG_SLOTS],
    /// The wires whose changes to the player are due, in order.
    pub changes: &'a mut Vec<WireId>,
    /// A part that was in a loop, which has been cut off.
    pub looped: &'a mut Option<PartId>,
}

impl Session<'_> {
    pub fn cue(&mut self, cue: Cue) {
        let order = if cue.starts {
            Order::Open
        } else {
            Order::Close
        };
        self.obey(cue.part, &order, 0.0);
    }

    /// Returns whether that broke the part.
    pub fn touch(&mut self, id: PartId, contact: ContactKind) -> bool {
        let Some(part) = self.works.part(id) else {
            return false;
        };
        let presses = match part.touch {
            Touch::Never => false,
            Touch::Any => true,
            Touch::Top => contact == ContactKind::Floor,
            Touch::Side => matches!(contact, ContactKind::Wall | ContactKind::Ceiling),
        };
        if presses && self.play.passes_filter_of(self.works, id, part, &self.tags) {
            // A contact lasts for many ticks, and would flip such a door in each.
            let toggles = matches!(
                part.kind,
                Kind::Door { toggles: true, .. } | Kind::Runner { .. }
            );
            self.obey(
                id,
                if toggles {
                    &Order::Open
                } else {
                    &Order::Trigger
                },
                0.0,
            );
        }
        presses && self.play.status(id, part).switch == Switch::Gone
    }

    /// The player looks at the part from `distance`, and presses the use key.
    pub fn press(&mut self, id: PartId, distance: f32) {
        let Some(part) = self.works.part(id).filter(|part| distance <= part.reach) else {
            return;
        };
        let passes = self.play.passes_filter_of(self.works, id, part, &self.tags);
        if passes && !self.play.status(id, part).is_locked {
            self.obey(id, &Order::Trigger, 0.0);
        } else {
            self.emit(id, part, On::Refused, 0.0);
        }
    }

    pub fn cross(&mut self, id: PartId, entered: bool) {
        if let Some(part) = self.works.part(id) {
            self.emit(id, part, if entered { On::Entered } else { On::Left }, 0.0);
            if entered {
                self.stay(id);
            }
        }
    }

    /// The player is in one of the part's volumes.
    pub fn stay(&mut self, id: PartId) {
        let Some(
            part @ &Part {
                kind: Kind::Sensor { wait },
                ..
            },
        ) = self.works.part(id)
        else {
            return;
        };
        let mut status = self.play.status(id, part);
        let is_heard = part.wires.iter().any(|wire| wire.on == On::Triggered);
        if status.wait > 0.0 || status.switch == Switch::Gone || !is_heard && wait.is_some() {
            return;
        }
        match wait {
            Some(wait) => status.wait = wait.max(ROUNDING),
            None => status.switch = Switch::Gone,
        }
        self.play.set_status(id, status);
        self.emit(id, part, On::Triggered, 0.0);
    }

    /// Carries out the orders that are due, and those that they lead to.
    pub fn settle(&mut self) {
        let mut work = 0;
        let is_due = |pending: &Pending| pending.due <= ROUNDING;
        while let Some(index) = self.play.deeds.pending.iter().position(is_due) {
            let Pending {
                wire: id, value, ..
            } = self.play.deeds.pending.remove(index);
            let Some(wire) = self.works.wire(id) else {
                continue;
            };
            let targets = wire
                .targets
                .iter()
                .map(|&target| self.works.part(id.0.sibling(target)));
            work += 1 + targets
                .map(|part| 1 + part.map_or(0, |it| it.wires.len()))
                .sum::<usize>();
            if work > MOST_WORK {
                self.cut(id);
                self.play.deeds.pending.retain(|pending| !is_due(pending));
            } else if let Order::Player(_) = wire.order {
                self.changes.push(id);
            } else {
                for &target in &wire.targets {
                    self.obey(id.0.sibling(target), &wire.order, value);
                }
            }
        }
    }

    fn emit(&mut self, id: PartId, part: &Part, event: On, value: f32) {
        for (index, wire) in (0..).zip(&part.wires).filter(|(_, wire)| wire.on == event) {
            if !self.spend((id, index), wire.times) {
                continue;
            } else if self.play.deeds.pending.len() == MOST_PENDING {
                self.cut((id, index));
                continue;
            }
            self.play.deeds.pending.push(Pending {
                wire: (id, index),
                value,
                due: wire.delay,
            });
        }
    }

    /// Returns false if the wire has been cut, or has fired as often as it may.
    fn spend(&mut self, wire: WireId, times: Option<u32>) -> bool {
        let spent = &mut self.play.deeds.spent;
        match (
            spent.binary_search_by_key(&wire, |(known, _)| *known),
            times,
        ) {
            (Ok(at), _) if spent[at].1 >= times.unwrap_or(CUT) => return false,
            (Ok(at), _) => spent[at].1 += 1,
            (Err(at), Some(_)) => spent.insert(at, (wire, 1)),
            (Err(_), None) => {}
        }
        true
    }

    /// The wire never fires again, so that a timer cannot start its loop anew.
    fn cut(&mut self, wire: WireId) {
        let spent = &mut self.play.deeds.spent;
        match spent.binary_search_by_key(&wire, |(known, _)| *known) {
            Ok(at) => spent[at].1 = CUT,
            Err(at) => spent.insert(at, (wire, CUT)),
        }
        *self.looped = Some(wire.0);
    }

    /// From 0 up to 1. It depends only on the playthrough, so a rollback draws it again.
    fn random(&self, id: PartId) -> f32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&self.play.clock.to_le_bytes());
        hasher.update(&id.index().to_le_bytes());
        f32::from(hasher.finalize() as u16) / 65_536.0
    }

    fn timer_wait(&self, id: PartId, shortest: f32, longest: f32) -> f32 {
        (shortest + (longest - shortest) * self.random(id)).max(ROUNDING)
    }

    fn is_untouched(&self, part: &Part, status: &Status) -> bool {
        !part.is_restless() && *status == Status::untouched(part, self.play.clock, self.play.delta)
    }
}
