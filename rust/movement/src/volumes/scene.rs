//! The volumes of one world, indexed by place.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec3;

use super::bounds::{Bounds, BoundsTree};
use super::shape::Shape;
use super::volume::{Name, Settings, Volume};
use crate::model::PartId;

/// How far beyond a body's path a search looks, in metres, so that the next ticks can reuse it.
const LOOK_AHEAD: f32 = 4.0;
/// The tree is rebalanced after this many moves for each volume in it.
const MOVES_PER_REBUILD: usize = 32;

/// Revisions and serials are unique among scenes, so a body that changes world needs no telling.
static NEXT_REVISION: AtomicU64 = AtomicU64::new(1);

/// A volume's place in its scene. It is given out again once the volume is removed.
pub type VolumeId = usize;

/// The volumes of one world.
#[derive(Debug, Default)]
pub struct Scene {
    volumes: Vec<Option<Volume>>,
    vacant: Vec<VolumeId>,
    /// Sorted.
    names: Vec<(Name, VolumeId)>,
    /// Other names that saved states may know volumes by, and their own.
    aliases: BTreeMap<Name, Name>,
    tree: BoundsTree,
    moves_until_rebuild: usize,
    /// Changes whenever a search could give another answer.
    revision: u64,
}

/// The result of a body's last search, good until it leaves `region` or the scene changes.
#[derive(Debug, Default)]
pub(super) struct Neighborhood {
    region: Bounds,
    revision: u64,
    volumes: Vec<(VolumeId, Bounds)>,
}

impl Scene {
    /// Adds a volume with no shapes. A name that is taken is replaced by the next free one.
    pub fn insert(&mut self, mut name: Name) -> VolumeId {
        while self.find(name).is_some() {
            name = Name(name.0.wrapping_add(1));
        }
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.volumes.push(None);
            self.volumes.len() - 1
        });
        self.volumes[id] = Some(Volume {
            name,
            alias: None,
            serial: NEXT_REVISION.fetch_add(1, Ordering::Relaxed),
            shapes: Vec::new(),
            bounds: Bounds::EMPTY,
            settings: Settings::default(),
            wiring: Vec::new(),
            sees_body: true,
        });
        self.names.insert(
            self.names.partition_point(|entry| entry.0 < name),
            (name, id),
        );
        id
    }

    /// Gives a volume a second name, by which an older saved state may know it.
    pub fn also_call(&mut self, id: VolumeId, alias: Name) {
        if let Some(Some(volume)) = self.volumes.get_mut(id)
            && volume.name != alias
        {
            (volume.alias.replace(alias)).and_then(|old| self.aliases.remove(&old));
            self.aliases.insert(alias, volume.name);
        }
    }

    pub(super) fn own_name(&self, name: Name) -> Name {
        let own = self
            .aliases
            .get(&name)
            .filter(|_| self.find(name).is_none());
        *own.unwrap_or(&name)
    }

    pub fn remove(&mut self, id: VolumeId) {
        self.edit_shapes(id, Vec::clear);
        if let Some(volume) = self.volumes.get_mut(id).and_then(Option::take) {
            self.names
                .remove(self.names.partition_point(|entry| entry.0 < volume.name));
            volume.alias.and_then(|alias| self.aliases.remove(&alias));
            self.vacant.push(id);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn edit_shapes(&mut self, id: VolumeId, edit: impl FnOnce(&mut Vec<Shape>)) {
        let Some(Some(volume)) = self.volumes.get_mut(id) else {
            return;
        };
        edit(&mut volume.shapes);
        let bounds = volume
            .shapes
            .iter()
            .fold(Bounds::EMPTY, |all, shape| all.union(shape.bounds()));
        if bounds != volume.bounds {
            volume.bounds = bounds;
            self.revision = NEXT_REVISION.fetch_add(1, Ordering::Relaxed);
            let is_refitted = self.moves_until_rebuild > 0 && self.tree.refit(id, bounds);
            self.moves_until_rebuild = if is_refitted {
                self.moves_until_rebuild - 1
            } else {
                0
            };
        }
    }

    pub fn shapes(&self, id: VolumeId) -> &[Shape] {
        self.get(id).map_or(&[], |volume| &volume.shapes)
    }

    pub fn settings_mut(&mut self, id: VolumeId) -> Option<&mut Settings> {
        Some(&mut self.volumes.get_mut(id)?.as_mut()?.settings)
    }

    /// The parts of a level's logic that hear of a volume. The first also switches it.
    #[doc(hidden)]
    pub fn wiring_mut(&mut self, id: VolumeId) -> Option<&mut Vec<PartId>> {
        Some(&mut self.volumes.get_mut(id)?.as_mut()?.wiring)
    }

    pub(crate) fn wiring(&self, id: VolumeId) -> &[PartId] {
        self.get(id).map_or(&[], |volume| &volume.wiring)
    }

    /// Says whether a volume would exist for the body that is being stepped, if it were switched on.
    #[doc(hidden)]
    pub fn set_sees_body(&mut self, id: VolumeId, sees_body: bool) {
        if let Some(Some(volume)) = self.volumes.get_mut(id) {
            volume.sees_body = sees_body;
        }
    }

    /// Lets a wired volume's part decide whether it is active, given whether it is so far.
    pub(crate) fn switch(&mut self, id: VolumeId, decide: impl FnOnce(PartId, bool) -> bool) {
        if let Some(Some(volume)) = self.volumes.get_mut(id)
            && let Some(&part) = volume.wiring.first()
        {
            volume.settings.active = volume.sees_body && decide(part, volume.settings.active);
        }
    }

    pub(super) fn get(&self, id: VolumeId) -> Option<&Volume> {
        self.volumes.get(id)?.as_ref()
    }

    pub(super) fn each<'a>(
        &'a self,
        ids: &'a [VolumeId],
    ) -> impl Iterator<Item = (VolumeId, &'a Volume)> {
        ids.iter().filter_map(|&id| Some((id, self.get(id)?)))
    }

    pub(super) fn find(&self, name: Name) -> Option<VolumeId> {
        let index = self
            .names
            .binary_search_by_key(&name, |entry| entry.0)
            .ok()?;
        Some(self.names[index].1)
    }

    pub(super) fn serial_of(&self, name: Name) -> Option<u64> {
        Some(self.get(self.find(name)?)?.serial)
    }

    /// The volumes whose bounds touch `region`, in no fixed order.
    pub(super) fn near<'a>(
        &mut self,
        region: Bounds,
        known: &'a mut Neighborhood,
    ) -> impl Iterator<Item = VolumeId> + use<'a> {
        if known.revision != self.revision || !known.region.encloses(&region) {
            self.search(region.grown(Vec3::splat(LOOK_AHEAD)), known);
        }
        known
            .volumes
            .iter()
            .filter(move |entry| entry.1.touches(&region))
            .map(|entry| entry.0)
    }

    fn search(&mut self, region: Bounds, known: &mut Neighborhood) {
        let bounds_of = |volume: &Option<Volume>| {
            volume
                .as_ref()
                .map_or(Bounds::EMPTY, |volume| volume.bounds)
        };
        if self.moves_until_rebuild == 0 {
            self.tree = BoundsTree::new(self.volumes.iter().map(bounds_of));
            self.moves_until_rebuild = MOVES_PER_REBUILD * self.volumes.len();
        }
        known.region = region;
        known.revision = self.revision;
        known.volumes.clear();
        known.volumes.extend(
            self.tree
                .touching(region)
                .map(|id| (id, bounds_of(&self.volumes[id]))),
        );
    }
}
