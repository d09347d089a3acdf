//! Finding the volumes near a body.

use glam::Vec3;

use super::bounds::Bounds;
use super::memory::Memory;
use super::primitive::Primitive;
use super::route::Probe;
use super::scene::{Neighborhood, Scene, VolumeId};
use crate::Hull;

/// What the volumes need from the engine.
pub trait Host {
    /// Brings a volume's settings up to date for this body, and its shapes within `region`.
    fn refresh(&mut self, scene: &mut Scene, volume: VolumeId, region: Bounds);

    /// The share of a move of the feet that solids leave free.
    fn free_share(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> f32;

    /// Whether a hull with its feet there is deep in a solid.
    fn is_buried(&mut self, _hull: &Hull, _feet: Vec3) -> bool {
        false
    }
}

/// Finds the volumes near a body, up to date and in an order that does not vary.
#[derive(Debug, Default)]
pub(super) struct Finder {
    neighborhood: Neighborhood,
    pub found: Vec<VolumeId>,
}

impl Finder {
    /// Finds the volumes that a hull could touch with its feet anywhere in `feet`.
    pub fn find(&mut self, scene: &mut Scene, feet: Bounds, hull: Primitive) -> Bounds {
        let half = hull.half_size();
        let lift = Vec3::Y * half.y;
        let region = Bounds {
            min: feet.min + lift,
            max: feet.max + lift,
        }
        .grown(half + Probe::REACH);
        self.found.clear();
        self.found
            .extend(scene.near(region, &mut self.neighborhood));
        region
    }

    /// The same, with the volumes that `memory` says the body is in.
    pub fn gather(
        &mut self,
        scene: &mut Scene,
        host: &mut impl Host,
        feet: Bounds,
        hull: Primitive,
        memory: &Memory,
    ) {
        let region = self.find(scene, feet, hull);
        for id in memory
            .touches
            .iter()
            .filter_map(|touch| scene.find(touch.volume))
        {
            if !self.found.contains(&id) {
                self.found.push(id);
            }
        }
        for &id in &self.found {
            host.refresh(scene, id, region);
        }
        self.found
            .sort_unstable_by(|&a, &b| match (scene.get(a), scene.get(b)) {
                (Some(a), Some(b)) => a.firing_order(b),
                (a, b) => a.is_some().cmp(&b.is_some()),
            });
    }
}
