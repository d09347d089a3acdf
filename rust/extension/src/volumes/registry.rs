//! The volumes in the tree, sorted by world. Those in the editor serve ride previews.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use godot::classes::{Area3D, Engine};
use godot::prelude::*;
use surf_movement::logic::PartId;
use surf_movement::volumes::{Scene, VolumeId};

use super::entry::{Described, Entry, Lag};
use super::naming::{released_name, shared_name};

/// How many of a world's volumes are searched for unannounced changes in each physics frame. A
/// fixed number keeps the cost of a frame the same however many there are.
const AUDITS_PER_FRAME: usize = 4;

/// The volumes of one `World3D`.
pub(super) struct WorldVolumes {
    /// Its physics space, which a body can look up faster than the world itself.
    pub world: Rid,
    pub scene: Scene,
    /// By [`VolumeId`].
    pub entries: Vec<Option<Entry>>,
    lagging: Vec<VolumeId>,
    /// Those that have changed unannounced, and so are likely to again. They are audited in every frame.
    restless: Vec<VolumeId>,
    next_audit: VolumeId,
}

#[derive(Default)]
pub(super) struct Registry {
    worlds: Vec<WorldVolumes>,
    /// Each volume node's world and id there.
    places: std::collections::HashMap<InstanceId, (Rid, VolumeId)>,
    /// Connected to `physics_frame` while there is any volume.
    auditor: Option<Callable>,
}

thread_local! {
    // A destructor would run after the engine has gone, and would stop the library from reloading.
    static REGISTRY: ManuallyDrop<RefCell<Registry>> = ManuallyDrop::default();
}

/// Nothing that runs inside `act` calls a script, so the registry is never found busy.
pub(super) fn with<T>(act: impl FnOnce(&mut Registry) -> Option<T>) -> Option<T> {
    REGISTRY.with(|registry| act(&mut *registry.try_borrow_mut().ok()?))
}

pub(super) fn add(area: Gd<Area3D>, node: Box<dyn Described>) {
    if area.is_inside_tree() {
        with(|registry| registry.add(area, node));
    }
}

pub(super) fn remove(node: InstanceId) {
    with(|registry| registry.remove(node));
}

pub(super) fn mark_moved(node: InstanceId) {
    with(|registry| registry.mark(node, Lag::Moved));
}

pub(super) fn mark_reshaped(node: InstanceId) {
    with(|registry| registry.mark(node, Lag::Reshaped));
}

/// Has a volume act at `placement` and not where its node is drawn, or with `None` there again.
pub fn hold(node: InstanceId, placement: Option<Transform3D>) {
    with(|registry| {
        let (volumes, id) = registry.find(node)?;
        volumes.entries.get_mut(id)?.as_mut()?.held_at = placement;
        registry.mark(node, Lag::Moved)
    });
}

/// Edits the list of the parts of a level's logic that hear of a volume.
pub fn rewire(node: InstanceId, edit: impl FnOnce(&mut Vec<PartId>)) {
    with(|registry| {
        let (volumes, id) = registry.find(node)?;
        volumes.scene.wiring_mut(id).map(edit)
    });
}

impl Registry {
    pub fn world_mut(&mut self, world: Rid) -> Option<&mut WorldVolumes> {
        self.worlds
            .iter_mut()
            .find(|volumes| volumes.world == world)
    }

    pub fn find(&mut self, node: InstanceId) -> Option<(&mut WorldVolumes, VolumeId)> {
        let (world, id) = *self.places.get(&node)?;
        Some((self.world_mut(world)?, id))
    }

    fn add(&mut self, area: Gd<Area3D>, node: Box<dyn Described>) -> Option<()> {
        let (instance, world) = (area.instance_id(), area.get_world_3d()?.get_space());
        self.remove(instance);
        // The editor may reload the library, which would leave the tree calling into the old one.
        if self.auditor.is_none() && !Engine::singleton().is_editor_hint() {
            let auditor = Callable::from_fn("audit_surf_volumes", |_| audit_all());
            area.get_tree()
                .connect("physics_frame", self.auditor.insert(auditor) as &Callable);
        }
        if self.world_mut(world).is_none() {
            self.worlds.push(WorldVolumes::new(world));
        }
        let volumes = self.world_mut(world)?;
        let named = area.clone().upcast();
        let id = volumes.scene.insert(shared_name(&named));
        volumes.scene.also_call(id, released_name(&named));
        volumes
            .entries
            .resize_with(volumes.entries.len().max(id + 1), || None);
        volumes.entries[id] = Some(Entry::new(area, node, id));
        self.places.insert(instance, (world, id));
        self.mark(instance, Lag::Reshaped)
    }

    fn remove(&mut self, node: InstanceId) -> Option<()> {
        let (volumes, id) = self.find(node)?;
        volumes.scene.remove(id);
        volumes.restless.retain(|restless| *restless != id);
        let entry = volumes.entries.get_mut(id)?.take()?;
        self.places.remove(&node);
        self.worlds.retain(|volumes| !volumes.scene.is_empty());
        if let Some(auditor) = self.auditor.take_if(|_| self.worlds.is_empty()) {
            entry.area.get_tree().disconnect("physics_frame", &auditor);
        }
        entry.release();
        Some(())
    }

    fn mark(&mut self, node: InstanceId, lag: Lag) -> Option<()> {
        let (volumes, id) = self.find(node)?;
        let entry = volumes.entries.get_mut(id)?.as_mut()?;
        if entry.lag == Lag::None {
            volumes.lagging.push(id);
        }
        entry.lag = entry.lag.max(lag);
        Some(())
    }
}

fn audit_all() {
    with(|registry| {
        for volumes in &mut registry.worlds {
            volumes.catch_up();
            volumes.audit();
        }
        Some(())
    });
}

impl WorldVolumes {
    fn new(world: Rid) -> Self {
        Self {
            world,
            scene: Scene::default(),
            entries: Vec::new(),
            lagging: Vec::new(),
            restless: Vec::new(),
            next_audit: 0,
        }
    }

    /// Applies the changes that nodes have announced.
    pub fn catch_up(&mut self) {
        while let Some(id) = self.lagging.pop() {
            if let Some(Some(entry)) = self.entries.get_mut(id) {
                entry.catch_up(&mut self.scene);
            }
        }
    }

    fn audit(&mut self) {
        for &id in &self.restless {
            if let Some(Some(entry)) = self.entries.get_mut(id) {
                entry.audit(&mut self.scene);
            }
        }
        for _ in 0..AUDITS_PER_FRAME.min(self.entries.len()) {
            self.next_audit = (self.next_audit + 1) % self.entries.len();
            if let Some(entry) = &mut self.entries[self.next_audit]
                && entry.audit(&mut self.scene)
                && !self.restless.contains(&entry.id)
            {
                self.restless.push(entry.id);
            }
        }
    }
}
