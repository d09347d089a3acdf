//! Follows one body through a scene's volumes, tick by tick.

use super::bounds::Bounds;
use super::envelope::Envelope;
use super::finder::{Finder, Host};
use super::medium::{self, Stance};
use super::memory::Memory;
use super::passage::{Passage, Scratch};
use super::reported::Reported;
use super::scene::{Scene, VolumeId};
use super::travel::{Crossing, Travel};
use crate::{Hull, State, Surroundings, Tuning};

/// One body's dealings with volumes. Its buffers are reused, so ticks do not allocate.
#[derive(Debug, Default)]
pub struct Tracker {
    pub memory: Memory,
    reported: Reported,
    finder: Finder,
    scratch: Scratch,
    /// Whether the tick began with the short hull.
    began_crouched: bool,
    /// How many of the crossings only catch listeners up.
    caught_up: usize,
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
        let (feet, stance) = (state.position, Stance::new(state, standing, tuning));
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
        let mut around = medium::surroundings(volumes.clone(), stance, &self.memory);
        if let Some(envelope) = Envelope::of(state, standing, tuning) {
            let body = (stance.feet, stance.hull);
            around.push = envelope.add_pushes(around.push, volumes, body, &self.memory);
        }
        around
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
        self.caught_up = self.scratch.crossings.len();
        let teleported = self.is_involved(scene, travel, state) && {
            let resized = self.began_crouched != state.is_crouching();
            self.scratch.route.trace(travel, state, resized);
            let stance = Stance::new(state, travel.input.hull, travel.input.tuning);
            let route = self.scratch.route.bounds();
            (self.finder).gather(scene, host, route, stance.hull, &self.memory);
            let (late_fall, near) = (travel.outcome.late_fall, &self.finder.found);
            if late_fall != 0.0 && medium::is_waist_deep(scene.each(near), stance, &self.memory) {
                state.velocity.y += late_fall;
            }
            let passage = Passage::new(travel.input, state, &mut self.memory, &mut self.scratch);
            passage.run(scene, host, &mut self.finder)
        };
        if !travel.is_silent {
            self.reported.follow(&self.memory);
        }
        teleported
    }

    /// Whether any volume is near the tick's path, or has unfinished business with the body.
    fn is_involved(&mut self, scene: &mut Scene, travel: &Travel, state: &State) -> bool {
        if !self.memory.is_settled() {
            return true;
        }
        let hull = state.hull(travel.input.hull, travel.input.tuning);
        let path = travel.outcome.path.points().iter();
        let feet = Bounds::around(path.map(|point| point.position));
        self.finder.find(scene, feet, (&hull).into());
        !self.finder.found.is_empty()
    }

    /// The volumes that the body is in.
    pub fn volumes<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = VolumeId> {
        let entered = self.memory.entered();
        let present = entered.filter(|touch| {
            (touch.serial).is_none_or(|serial| scene.serial_of(touch.volume) == Some(serial))
        });
        present.filter_map(|touch| scene.find(touch.volume))
    }

    pub(crate) fn caught_up_and_crossed(&self) -> (&[Crossing], &[Crossing]) {
        self.scratch.crossings.split_at(self.caught_up)
    }

    /// The last tick's crossings, in the order in which they happened.
    pub fn crossings(&self) -> &[Crossing] {
        &self.scratch.crossings
    }
}
