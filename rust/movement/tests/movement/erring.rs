//! A world whose sweeps overlook a solid, as an engine's can.

use glam::Vec3;
use surf_movement::{
    Collider, Command, Hit, Hull, State, Surroundings, Sweep, TickInput, Tuning, World, tick,
};

use crate::planes::{Planes, Solid};

const STEP: f32 = 0.2;

/// A floor with a step on it, which sweeps miss and rays do not reach.
struct Erring {
    seen: Planes,
    whole: Planes,
}

impl World for Erring {
    fn sweep(&mut self, hull: &Hull, from: Vec3, motion: Vec3, _: Option<Collider>) -> Sweep {
        self.seen.sweep(hull, from, motion, None)
    }

    fn missed(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> Option<Sweep> {
        let sweep = self.whole.sweep(hull, from, motion, None);
        (sweep.hit.is_some_and(|hit| hit.collider == Collider(1))).then_some(sweep)
    }

    fn errs_anywhere(&mut self) -> bool {
        true
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.seen.ray(from, to)
    }
}

#[test]
fn a_walker_is_not_snapped_down_through_what_a_sweep_overlooked() {
    let floor = || Solid::behind(Vec3::Y);
    let step = Solid::block(Vec3::new(-2.0, 0.0, -2.0), Vec3::new(2.0, STEP, 2.0));
    let mut world = Erring {
        seen: Planes(vec![floor()]),
        whole: Planes(vec![floor(), step]),
    };
    let mut state = State::default();
    state.position.y = STEP;
    let run = |state: &mut State, world: &mut dyn World| {
        let input = TickInput {
            command: &Command::default(),
            tuning: &Tuning::SOURCE_SURF,
            hull: &Tuning::SOURCE_SURF.hull(),
            surroundings: &Surroundings::default(),
            delta: 0.015,
        };
        tick(state, &input, world);
    };
    run(&mut state, &mut world.whole);
    assert!(state.is_grounded());
    run(&mut state, &mut world);
    assert!((state.position.y - STEP).abs() < 1e-3, "{}", state.position);
}
