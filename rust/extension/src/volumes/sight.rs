//! Questions about a world's volumes from outside a tick.

use glam::Vec3;
use godot::classes::{Area3D, CollisionObject3D};
use godot::prelude::*;
use surf_movement::volumes::{Behavior, Bounds};

use super::registry::{self, WorldVolumes};

/// A volume that would act on a body that came along a line.
pub struct Seen<'a> {
    pub area: &'a Gd<Area3D>,
    pub behavior: Behavior,
    pub is_from_above: bool,
}

/// What `meaning` makes of the first volume between two points that it makes anything of.
pub fn first_along<T>(
    space: Rid,
    body: &CollisionObject3D,
    (from, to): (Vec3, Vec3),
    meaning: impl Fn(Seen) -> Option<T>,
) -> Option<T> {
    registry::with(|registry| {
        let volumes = registry.world_mut(space)?;
        volumes.catch_up();
        let WorldVolumes { scene, entries, .. } = volumes;
        scene.sight(from, to).into_iter().find_map(|sighting| {
            let entry = entries.get_mut(sighting.volume)?.as_mut()?;
            entry.refresh(scene, body, &Bounds::EMPTY);
            let settings = scene.settings_mut(sighting.volume)?;
            let seen = Seen {
                area: &entry.area,
                behavior: settings.behavior,
                is_from_above: sighting.is_from_above,
            };
            (settings.active && settings.required_tags.is_empty()).then(|| meaning(seen))?
        })
    })
}

/// The box around a volume's shapes, if it is in that physics space and has any.
pub fn bounds_of(space: Rid, volume: InstanceId) -> Option<Bounds> {
    registry::with(|registry| {
        registry.world_mut(space)?.catch_up();
        let (volumes, id) = registry
            .find(volume)
            .filter(|found| found.0.world == space)?;
        let all = (volumes.scene.shapes(id).iter()).map(|shape| shape.bounds());
        all.reduce(Bounds::union)
            .filter(|all| all.center().is_finite())
    })
}
