//! The pilot on exact solids, with no engine.

#[allow(dead_code)]
#[path = "../../movement/tests/movement/planes.rs"]
mod planes;

use glam::Vec3;
use planes::{Planes, Solid};
use surf_movement::{
    Character, Command, Environment, Hit, PRESET_NAMES, Rules, State, Tuning, World,
};
use surf_pilot::{Line, Pilot, Rider, Senses, can_surf};

const DELTA: f32 = 1.0 / 66.0;

impl Environment for Planes {}

impl Senses for Planes {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        World::ray(self, from, to)
    }
}

/// A level prism, 10 m high, whose ridge runs from `top` along -Z.
fn ramp(top: Vec3, length: f32) -> Solid {
    let outline = [(0.0, 0.0), (-8.0, -10.0), (8.0, -10.0)];
    let ring = |z| outline.map(|(x, y)| top + Vec3::new(x, y, z));
    Solid::around([0.0, -length].map(ring).as_flattened())
}

fn ride(
    world: &mut Planes,
    mut pilot: Pilot,
    tuning: &Tuning,
    (feet, velocity): (Vec3, Vec3),
    seconds: f32,
) -> Vec<(Command, State)> {
    let mut character = Character::at(feet);
    character.state_mut().set_velocity(velocity);
    let tick = |_| {
        let rider = Rider {
            state: character.state(),
            tuning,
            hull: tuning.hull(),
            is_swimming: false,
            delta: DELTA,
        };
        let command = pilot.steer(&rider, world);
        assert_eq!(command.non_finite_field(), None, "{:?}", rider.state);
        character.step(&command.into(), &Rules::new(tuning), DELTA, world, &mut ());
        (command, *character.state())
    };
    (0..(seconds / DELTA) as usize).map(tick).collect()
}

const DROP: (Vec3, Vec3) = (Vec3::new(3.0, -2.0, -2.0), Vec3::new(0.0, 0.0, -30.0));

#[test]
fn a_preset_holds_a_ramp_with_one_key_if_and_only_if_it_can_surf() {
    for name in PRESET_NAMES {
        let tuning = Tuning::preset(name).unwrap();
        let mut world = Planes(vec![ramp(Vec3::ZERO, 400.0)]);
        let ticks = ride(&mut world, Pilot::default(), &tuning, DROP, 8.0);
        let holds = ticks[200..].iter().all(|(command, state)| {
            state.is_surfing() && command.movement.x == -1.0 && state.velocity.z < -30.0
        });
        assert_eq!(holds, can_surf(&tuning), "{name}");
    }
}

#[test]
fn it_flicks_only_for_a_gap_that_needs_it() {
    for (gap, needs_flick) in [(15.0, false), (42.0, true)] {
        let second = Vec3::new(0.0, -6.0, -80.0 - gap);
        let mut world = Planes(vec![ramp(Vec3::ZERO, 80.0), ramp(second, 200.0)]);
        let ticks = ride(
            &mut world,
            Pilot::default(),
            &Tuning::SOURCE_SURF,
            DROP,
            7.0,
        );
        let leaving = ticks.iter().find(|it| it.1.position.z < -80.0).unwrap().1;
        assert_eq!(leaving.velocity.y > 3.0, needs_flick, "{leaving:?}");
        assert!(ticks.last().unwrap().1.is_surfing(), "a gap of {gap}");
    }
}

#[test]
fn a_line_needs_two_places() {
    let upright = [Vec3::ZERO, Vec3::Y, Vec3::NAN, Vec3::INFINITY];
    assert!(Line::through(upright, true).is_none());
    assert!(Line::through([], true).is_none());
    assert!(Line::through([Vec3::NAN, Vec3::ZERO, Vec3::X], false).is_some());
}

#[test]
fn commands_are_finite_in_any_world_with_any_tuning() {
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tuning = Tuning::preset(PRESET_NAMES[random.usize(..9)]).unwrap();
        for setting in [
            &mut tuning.gravity,
            &mut tuning.air_acceleration,
            &mut tuning.air_speed_limit,
            &mut tuning.ground_speed_limit,
            &mut tuning.jump_speed,
        ] {
            *setting *= [0.0, 1e-6, 1.0, 1.0, 1.0, 100.0][random.usize(..6)];
        }
        let speed = [0.0, 1.0, 30.0, 1e4][random.usize(..4)];
        let mut point = |size: f32| (Vec3::from([0; 3].map(|_| random.f32())) - 0.5) * size;
        let solid = |_| Solid::around(&[0; 5].map(|_| point(40.0) - Vec3::Y * 15.0));
        let mut world = Planes((0..3).map(solid).collect());
        let mut pilot = Pilot::default();
        let line = Line::through([0; 4].map(|_| point(30.0)), seed % 2 == 0);
        pilot.follow(line.filter(|_| seed % 3 == 0));
        if tuning.validate().is_ok() {
            ride(&mut world, pilot, &tuning, (point(8.0), point(speed)), 2.0);
        }
    }
}
