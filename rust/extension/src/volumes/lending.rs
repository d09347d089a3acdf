//! Lends a world's volumes to a body's tick, and names the nodes behind what it finds.

use glam::Vec3;
use godot::classes::{Area3D, CollisionObject3D, PhysicsServer3D};
use godot::prelude::*;
use surf_movement::volumes::{self, Bounds, Host, Scene, VolumeId};
use surf_movement::{Character, Hull, World};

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
    /// `None` if the volume is no longer in that physics space.
    pub fn of(crossing: &volumes::Crossing, space: Rid) -> Option<Self> {
        registry::with(|registry| {
            let entry = registry.world_mut(space)?.entries.get(crossing.volume)?;
            Some(Self {
                volume: entry.as_ref()?.area.instance_id(),
                entered: crossing.entered,
                travelled: crossing.travelled,
                fraction: crossing.fraction,
            })
        })
    }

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

/// Calls `visit` if the physics space has any volumes.
pub fn lend(
    space: Rid,
    body: &CollisionObject3D,
    solids: &mut dyn World,
    visit: &mut dyn FnMut(&mut Scene, &mut dyn Host),
) {
    registry::with(|registry| {
        let volumes = registry.world_mut(space)?;
        volumes.catch_up();
        let WorldVolumes { scene, entries, .. } = volumes;
        let mut nodes = Nodes {
            entries,
            body,
            solids,
        };
        visit(scene, &mut nodes);
        Some(())
    });
}

/// Calls `visit` with each volume that the character is in.
pub fn each_holding(
    character: &Character,
    body: &CollisionObject3D,
    visit: impl FnMut(&Gd<Area3D>),
) {
    registry::with(|registry| {
        let space = PhysicsServer3D::singleton().body_get_space(body.get_rid());
        let WorldVolumes { scene, entries, .. } = registry.world_mut(space)?;
        let area = |id: VolumeId| Some(&entries.get(id)?.as_ref()?.area);
        character.volumes(scene).filter_map(area).for_each(visit);
        Some(())
    });
}

struct Nodes<'a> {
    entries: &'a mut [Option<Entry>],
    body: &'a CollisionObject3D,
    solids: &'a mut dyn World,
}

impl Host for Nodes<'_> {
    fn refresh(&mut self, scene: &mut Scene, volume: VolumeId, region: Bounds) {
        if let Some(Some(entry)) = self.entries.get_mut(volume) {
            entry.refresh(scene, self.body, &region);
        }
    }

    fn free_share(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> f32 {
        self.solids.sweep(hull, from, motion, None).fraction
    }

    fn is_buried(&mut self, hull: &Hull, feet: Vec3) -> bool {
        surf_movement::is_buried(self.solids, hull, feet)
    }
}
