//! A body's side of volumes: what it asks before each tick, and what it is told after.

use glam::Vec3;
use godot::classes::{Area3D, CollisionObject3D, PhysicsServer3D};
use godot::prelude::*;
use surf_movement::volumes::{Bounds, Host, Memory, Scene, Tracker, Travel, VolumeId};
use surf_movement::{Hull, State, Surroundings, Tuning, World};

use super::entry::Entry;
use super::registry::{self, WorldVolumes};

/// A body's entry into a volume, or its exit.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    volume: InstanceId,
    pub entered: bool,
    pub travelled: bool,
    /// The share of the tick that had passed.
    pub fraction: f32,
}

impl Crossing {
    /// The volume, if it is a `T` and has not been freed.
    pub fn volume<T: GodotClass>(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.volume).ok()
    }

    /// Emits the volume's signal and then the body's. Handlers may call back into either, and free
    /// either, so nothing may be borrowed.
    pub fn emit(&self, body: InstanceId) {
        let (of_volume, of_body) = if self.entered {
            ("swept_body_entered", "volume_entered")
        } else {
            ("swept_body_exited", "volume_exited")
        };
        let both = || {
            let volume = self.volume::<Area3D>()?;
            Some((volume, Gd::<Node3D>::try_from_instance_id(body).ok()?))
        };
        if let Some((mut volume, body)) = both() {
            volume.emit_signal(of_volume, vslice![body]);
        }
        if let Some((volume, mut body)) = both() {
            body.emit_signal(of_body, vslice![volume, self.fraction]);
        }
    }
}

/// One body's dealings with the volumes of its world.
#[derive(Default)]
pub struct Contacts {
    tracker: Tracker,
    /// The body's physics space in this tick.
    world: Option<Rid>,
    crossings: Vec<Crossing>,
}

impl Contacts {
    /// What the volumes tell the tick that is about to start from `state`.
    pub fn before_tick(
        &mut self,
        body: &CollisionObject3D,
        space: Rid,
        state: &State,
        standing: &Hull,
        tuning: &Tuning,
    ) -> Surroundings {
        self.world = Some(space);
        with_volumes(self.world, |scene, entries| {
            let mut nodes = Nodes {
                entries,
                body,
                solids: None,
            };
            self.tracker
                .surroundings(scene, &mut nodes, state, standing, tuning)
        })
    }

    /// Applies the volumes along the tick's path to `state`. Returns whether one teleported it.
    pub fn after_tick(
        &mut self,
        body: &CollisionObject3D,
        state: &mut State,
        travel: &Travel,
        solids: &mut impl World,
    ) -> bool {
        let mut free_share =
            |hull: &Hull, from, motion| solids.sweep(hull, from, motion, None).fraction;
        with_volumes(self.world, |scene, entries| {
            let mut nodes = Nodes {
                entries,
                body,
                solids: Some(&mut free_share),
            };
            let teleported = self.tracker.follow(scene, &mut nodes, travel, state);
            self.crossings.clear();
            self.crossings
                .extend(self.tracker.crossings().iter().filter_map(|crossing| {
                    let entry = nodes.entries.get(crossing.volume)?.as_ref()?;
                    Some(Crossing {
                        volume: entry.area.instance_id(),
                        entered: crossing.entered,
                        travelled: crossing.travelled,
                        fraction: crossing.fraction,
                    })
                }));
            teleported
        })
    }

    /// The last tick's crossings, in the order in which they happened.
    pub fn crossings(&self) -> &[Crossing] {
        &self.crossings
    }

    /// The volumes' part of the body's saved state.
    pub fn memory(&self) -> &Memory {
        &self.tracker.memory
    }

    pub fn restore(&mut self, memory: Memory) {
        self.tracker.memory = memory;
    }

    /// The volumes that the body is in.
    pub fn volumes(&self, body: &CollisionObject3D) -> Array<Gd<Area3D>> {
        let world = PhysicsServer3D::singleton().body_get_space(body.get_rid());
        with_volumes(Some(world), |scene, entries| {
            (self.tracker.volumes(scene))
                .filter_map(|id| Some(entries.get(id)?.as_ref()?.area.clone()))
                .collect()
        })
    }
}

/// A world with no volumes is an empty scene, since delayed effects still run there.
fn with_volumes<T>(
    world: Option<Rid>,
    mut act: impl FnMut(&mut Scene, &mut [Option<Entry>]) -> T,
) -> T {
    let in_world = world.and_then(|world| {
        registry::with(|registry| {
            let volumes = registry.world_mut(world)?;
            volumes.catch_up();
            let WorldVolumes { scene, entries, .. } = volumes;
            Some(act(scene, entries))
        })
    });
    in_world.unwrap_or_else(|| act(&mut Scene::default(), &mut []))
}

type FreeShare<'a> = &'a mut dyn FnMut(&Hull, Vec3, Vec3) -> f32;

struct Nodes<'a> {
    entries: &'a mut [Option<Entry>],
    body: &'a CollisionObject3D,
    /// Only a teleport, after the tick, needs them.
    solids: Option<FreeShare<'a>>,
}

impl Host for Nodes<'_> {
    fn refresh(&mut self, scene: &mut Scene, volume: VolumeId, region: Bounds) {
        if let Some(Some(entry)) = self.entries.get_mut(volume) {
            entry.refresh(scene, self.body, &region);
        }
    }

    fn free_share(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> f32 {
        self.solids
            .as_mut()
            .map_or(0.0, |free_share| free_share(hull, from, motion))
    }
}
