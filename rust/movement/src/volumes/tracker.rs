//! Follows one body through a scene's volumes, tick by tick.

use glam::Vec3;

use super::bounds::Bounds;
use super::medium::{self, Stance};
use super::memory::Memory;
use super::passage::{Passage, Scratch};
use super::primitive::Primitive;
use super::reported::Reported;
use super::route::Probe;
use super::scene::{Neighborhood, Scene, VolumeId};
use crate::{Hull, Outcome, State, Surroundings, TickInput, Tuning};

/// What the volumes need from the engine.
pub trait Host {
    /// Brings a volume's settings up to date for this body, and its shapes within `region`.
    fn refresh(&mut self, scene: &mut Scene, volume: VolumeId, region: Bounds);

    /// The share of a move of the feet that solids leave free.
    fn free_share(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> f32;
}

/// A tick that has just run.
#[derive(Clone, Copy, Debug)]
pub struct Travel<'a> {
    pub input: &'a TickInput<'a>,
    pub outcome: &'a Outcome,
    /// Nobody will hear of its crossings, as in a resimulated tick.
    pub is_silent: bool,
}

/// A body's entry into a volume, or its exit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub volume: VolumeId,
    pub entered: bool,
    /// False if the body was put in or out, or the volume was switched off.
    pub travelled: bool,
    /// The share of the tick that had passed.
    pub fraction: f32,
}

/// Finds the volumes near a body, up to date and in an order that does not vary.
#[derive(Debug, Default)]
pub(super) struct Finder {
    neighborhood: Neighborhood,
    pub found: Vec<VolumeId>,
}

impl Finder {
    /// Finds the volumes that a hull could touch with its feet anywhere in `feet`.
    fn find(&mut self, scene: &mut Scene, feet: Bounds, hull: Primitive) -> Bounds {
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

/// One body's dealings with volumes. Its buffers are reused, so ticks do not allocate.
#[derive(Debug, Default)]
pub struct Tracker {
    pub memory: Memory,
    reported: Reported,
    finder: Finder,
    scratch: Scratch,
    /// Whether the tick began with the short hull.
    began_crouched: bool,
}

impl Tracker {
    /// What the volumes tell a tick that starts from `state`.
    pub fn surroundings(
        &mut self,
        scene: &mut Scene,
        host: &mut impl Host,
        state: &State,
        standing: &Hull,
        tuning: &Tuning,
    ) -> Surroundings {
        self.began_crouched = state.is_crouching();
        self.scratch.began_placed = state.placed;
        self.memory.forget_removed(scene);
        let feet = state.position;
        let stance = Stance {
            feet,
            hull: (&state.hull(standing, tuning)).into(),
            eye_height: state.eye_height(standing, tuning),
            on_ladder: state.is_on_ladder(),
        };
        self.finder.gather(
            scene,
            host,
            Bounds {
                min: feet,
                max: feet,
            },
            stance.hull,
            &self.memory,
        );
        let volumes = self.finder.found.iter().filter_map(|&id| scene.get(id));
        medium::surroundings(volumes, stance, &self.memory)
    }

    /// Applies the volumes along a tick's path to `state`. Returns whether one teleported it.
    pub fn follow(
        &mut self,
        scene: &mut Scene,
        host: &mut impl Host,
        travel: &Travel,
        state: &mut State,
    ) -> bool {
        self.scratch.crossings.clear();
        if !travel.is_silent {
            (self.reported).catch_up(scene, &self.memory, &mut self.scratch.crossings);
        }
        let hull = state.hull(travel.input.hull, travel.input.tuning);
        if self.memory.is_settled() {
            let feet = Bounds::around(
                travel
                    .outcome
                    .path
                    .points()
                    .iter()
                    .map(|point| point.position),
            );
            self.finder.find(scene, feet, (&hull).into());
            if self.finder.found.is_empty() {
                return false;
            }
        }
        let stood_up = self.began_crouched && !state.is_crouching();
        self.scratch.route.trace(travel, state, stood_up);
        let passage = Passage::new(travel.input, state, &mut self.memory, &mut self.scratch);
        let teleported = passage.run(scene, host, &mut self.finder);
        if !travel.is_silent {
            self.reported.follow(&self.memory);
        }
        teleported
    }

    /// The volumes that the body is in.
    pub fn volumes<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = VolumeId> {
        let entered = self.memory.entered();
        let present = entered.filter(|touch| {
            (touch.serial).is_none_or(|serial| scene.serial_of(touch.volume) == Some(serial))
        });
        present.filter_map(|touch| scene.find(touch.volume))
    }

    /// The last tick's crossings, in the order in which they happened.
    pub fn crossings(&self) -> &[Crossing] {
        &self.scratch.crossings
    }
}
