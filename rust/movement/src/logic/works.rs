//! All the circuits of one world.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::circuit::{Circuit, Kind, Part};
use super::deeds::WireId;
use super::wire::{On, Wire};
use crate::model::PartId;
use crate::volumes::Name;

/// How many parts may ride each other in a chain. It also ends a chain that is a circle.
const LONGEST_LINEAGE: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Works {
    /// By the id of each one's first part.
    circuits: BTreeMap<PartId, Rc<Installed>>,
    /// The circuits that do something when a playthrough begins.
    eager: Vec<PartId>,
}

#[derive(Debug)]
struct Installed {
    circuit: Circuit,
    /// For each part that has any, all those that ride it, however indirectly.
    riders: BTreeMap<u32, Vec<u32>>,
}

impl Works {
    /// Returns the id of its first part. Every peer that gives the same name gets the same ids.
    pub fn install(&mut self, name: Name, mut circuit: Circuit) -> PartId {
        let ids = (0..).map(|attempt| PartId::first_of(name.number().wrapping_add(attempt)));
        let first =
            (ids.into_iter().find(|id| !self.circuits.contains_key(id))).unwrap_or_default();
        circuit.parts.truncate(PartId::PER_CIRCUIT);
        let mut riders = BTreeMap::<u32, Vec<u32>>::new();
        for index in 0..circuit.parts.len() as u32 {
            for carrier in lineage(&circuit, index).skip(1) {
                riders.entry(carrier).or_default().push(index);
            }
        }
        if circuit.parts.iter().any(is_eager) {
            self.eager.push(first);
            self.eager.sort_unstable();
        }
        (self.circuits).insert(first, Rc::new(Installed { circuit, riders }));
        first
    }

    pub fn remove(&mut self, first: PartId) {
        self.circuits.remove(&first);
        self.eager.retain(|eager| *eager != first);
    }

    /// The circuit that a part is in.
    pub fn circuit(&self, id: PartId) -> Option<&Circuit> {
        Some(&self.circuits.get(&id.sibling(0))?.circuit)
    }

    pub fn part(&self, id: PartId) -> Option<&Part> {
        self.circuit(id)?.parts.get(id.index() as usize)
    }

    pub(crate) fn wire(&self, (part, wire): WireId) -> Option<&Wire> {
        self.part(part)?.wires.get(wire as usize)
    }

    /// The part, and all that move when it does.
    pub fn with_riders(&self, id: PartId) -> impl Iterator<Item = PartId> {
        let installed = self.circuits.get(&id.sibling(0));
        let riders = installed.and_then(|installed| installed.riders.get(&id.index()));
        let riders = riders.into_iter().flatten();
        std::iter::once(id).chain(riders.map(move |&rider| id.sibling(rider)))
    }

    /// The part, its parent, and so on.
    pub fn lineage(&self, id: PartId) -> impl Iterator<Item = (PartId, &Part)> {
        self.circuit(id).into_iter().flat_map(move |circuit| {
            lineage(circuit, id.index())
                .filter_map(move |at| Some((id.sibling(at), circuit.parts.get(at as usize)?)))
        })
    }

    pub(super) fn eager(&self) -> &[PartId] {
        &self.eager
    }
}

fn lineage(circuit: &Circuit, index: u32) -> impl Iterator<Item = u32> {
    let parent = |&at: &u32| circuit.parts.get(at as usize)?.parent;
    std::iter::successors(Some(index), parent).take(LONGEST_LINEAGE)
}

fn is_eager(part: &Part) -> bool {
    needs_ticks(part) || part.wires.iter().any(|wire| wire.on == On::Start)
}

/// Whether the part has events with no order, so that its status cannot be read off the clock.
pub(super) fn needs_ticks(part: &Part) -> bool {
    let mut keys = part.route.keys.iter();
    matches!(part.kind, Kind::Timer { .. }) && !part.starts_off
        || part.is_restless() && keys.any(|key| key.halts || key.tells.is_some())
}
