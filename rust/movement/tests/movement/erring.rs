//! Worlds whose sweeps overlook a solid, as an engine's can.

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
    errs_anywhere: bool,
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
        self.errs_anywhere
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.seen.ray(from, to)
    }
}

fn run(state: &mut State, hull: &Hull, world: &mut dyn World) {
    let input = TickInput {
        command: &Command::default(),
        tuning: &Tuning::SOURCE_SURF,
        hull,
        surroundings: &Surroundings::default(),
        delta: 0.015,
    };
    tick(state, &input, world);
}

#[test]
fn a_walker_is_not_snapped_down_through_what_a_sweep_overlooked() {
    let floor = || Solid::behind(Vec3::Y);
    let step = Solid::block(Vec3::new(-2.0, 0.0, -2.0), Vec3::new(2.0, STEP, 2.0));
    let mut world = Erring {
        seen: Planes(vec![floor()]),
        whole: Planes(vec![floor(), step]),
        errs_anywhere: true,
    };
    let mut state = State::default();
    state.position.y = STEP;
    let hull = Tuning::SOURCE_SURF.hull();
    run(&mut state, &hull, &mut world.whole);
    assert!(state.is_grounded());
    run(&mut state, &hull, &mut world);
    assert!((state.position.y - STEP).abs() < 1e-3, "{}", state.position);
}

#[test]
fn a_leg_that_began_with_a_small_push_is_checked_too() {
    let hull = Tuning::SOURCE_SURF.hull();
    let ceiling = || Solid::behind_at(Vec3::NEG_Y, Vec3::Y * (hull.size.y - 0.005));
    let wall = Solid::behind_at(Vec3::NEG_X, Vec3::X * 0.6);
    let mut world = Erring {
        seen: Planes(vec![ceiling()]),
        whole: Planes(vec![ceiling(), wall]),
        errs_anywhere: false,
    };
    let mut state = State::default();
    run(&mut state, &hull, &mut Planes::default());
    (state.position, state.velocity) = (Vec3::ZERO, Vec3::X * 50.0);
    run(&mut state, &hull, &mut world);
    assert!(state.position.x < 0.2, "{}", state.position);
}

/// A slope under a ceiling. Its sweeps push the hull out of the ceiling, and name only the slope.
struct Wedge(Planes);

impl World for Wedge {
    fn sweep(&mut self, hull: &Hull, from: Vec3, motion: Vec3, _: Option<Collider>) -> Sweep {
        let excess = from.y + hull.size.y - hull.skin() - CEILING;
        let feet = from - Vec3::Y * excess.max(0.0);
        let toe = feet + Vec3::X * (hull.half_size().x - hull.skin()) + Vec3::Y * hull.skin();
        let depth = -toe.dot(SLOPE);
        if depth <= 0.0 {
            return Planes(vec![Solid::behind(SLOPE)]).sweep(hull, from, motion, None);
        }
        let hit = Hit {
            point: toe,
            normal: SLOPE,
            collider: Collider(0),
        };
        Sweep {
            fraction: 0.0,
            recovery: feet - from,
            hit: Some(hit),
            depth,
        }
    }

    fn errs_anywhere(&mut self) -> bool {
        true
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.0.ray(from, to)
    }
}

const SLOPE: Vec3 = Vec3::new(-0.28, 0.96, 0.0);
const CEILING: f32 = 2.0;

#[test]
fn a_walker_who_was_let_too_far_into_a_wedge_slides_along_it() {
    let hull = Tuning::SOURCE_SURF.hull();
    let mut state = State::default();
    state.position.y = CEILING - hull.size.y - 0.0066;
    state.position.x = state.position.y * SLOPE.y / -SLOPE.x - hull.half_size().x;
    run(&mut state, &hull, &mut Planes(vec![Solid::behind(SLOPE)]));
    assert!(state.is_grounded());
    let ceiling = Solid::behind_at(Vec3::NEG_Y, Vec3::Y * CEILING);
    let mut world = Wedge(Planes(vec![Solid::behind(SLOPE), ceiling]));
    state.velocity = Vec3::new(5.0, 0.0, 5.0);
    run(&mut state, &hull, &mut world);
    assert!(state.position.y + hull.size.y > CEILING + 0.01);
    let before = state.position.z;
    run(&mut state, &hull, &mut world);
    assert!(state.position.z - before > 0.06, "{}", state.position);
}
