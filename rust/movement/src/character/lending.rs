//! Borrowing a world's volumes, switched as one player's logic has them.

use glam::Vec3;

use super::environment::Environment;
use crate::Hull;
use crate::logic::{Playthrough, Works};
use crate::volumes::{Bounds, Host, Name, Scene, TAG_SLOTS, VolumeId};

/// A player's playthrough, and their tags.
type Level<'a> = (&'a Playthrough, [Name; TAG_SLOTS]);

/// A world with no volumes is an empty scene, since delayed effects still run there.
pub(super) fn with_volumes<T>(
    world: &mut impl Environment,
    level: Level,
    mut act: impl FnMut(&mut Scene, Lent) -> T,
) -> T {
    let works = world.site().map(|site| site.works());
    let works = works.as_deref();
    let mut result = None;
    world.volumes(&mut |scene, host| {
        let host = Some(host as &mut dyn Host);
        result = Some(act(scene, Lent { host, works, level }));
    });
    let host = None;
    result.unwrap_or_else(|| act(&mut Scene::default(), Lent { host, works, level }))
}

pub(super) struct Lent<'a> {
    host: Option<&'a mut dyn Host>,
    works: Option<&'a Works>,
    level: Level<'a>,
}

impl Host for Lent<'_> {
    fn refresh(&mut self, scene: &mut Scene, volume: VolumeId, region: Bounds) {
        if let Some(host) = &mut self.host {
            host.refresh(scene, volume, region);
        }
        if let (Some(works), (playthrough, tags)) = (self.works, &self.level) {
            scene.switch(volume, |part, as_built| {
                playthrough.admits(works, part, as_built, tags)
            });
        }
    }

    fn free_share(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> f32 {
        (self.host.as_mut()).map_or(0.0, |host| host.free_share(hull, from, motion))
    }

    fn is_buried(&mut self, hull: &Hull, feet: Vec3) -> bool {
        (self.host.as_mut()).is_some_and(|host| host.is_buried(hull, feet))
    }
}
