//! Circuits come from strangers' maps: any at all must run, stay small and roll back.

use std::rc::Rc;

use fastrand::Rng;
use glam::{Affine3A, Vec3};
use surf_movement::logic::*;
use surf_movement::volumes::Name;
use surf_movement::*;

const PARTS: u32 = 8;
/// What the network takes in one correction.
const LARGEST_STATE: usize = 1 << 16;

/// Nothing but logic.
struct Void(Rc<Works>);

impl World for Void {
    fn sweep(&mut self, _: &Hull, _: Vec3, _: Vec3, _: Option<Collider>) -> Sweep {
        Sweep::FREE
    }

    fn ray(&mut self, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }
}

impl Environment for Void {
    fn site(&mut self) -> Option<&mut dyn Site> {
        Some(self)
    }
}

impl Site for Void {
    fn works(&self) -> Rc<Works> {
        self.0.clone()
    }

    fn arrange(&mut self, playthrough: &Playthrough, _: Vec3) {
        for id in playthrough.touched() {
            assert!(playthrough.look(&self.0, id, 0.5).motion.is_finite());
        }
    }

    fn part_of(&mut self, _: Collider) -> Option<PartId> {
        None
    }

    fn frame_of(&self, _: PartId) -> Affine3A {
        Affine3A::IDENTITY
    }
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn number(rng: &mut Rng) -> f32 {
    pick(
        rng,
        &[0.0, 0.0, 0.01, 0.2, 1.0, 3.0, -1.0, 1e6, -1e6, 1e-30],
    )
}

/// One more than there are, for the one that is missing.
fn index(rng: &mut Rng) -> u32 {
    rng.u32(..=PARTS)
}

fn wire(rng: &mut Rng) -> Wire {
    use {On::*, Order::*};
    let (value, at) = (rng.bool().then(|| number(rng)), [number(rng); 3]);
    let speed = number(rng);
    let changes = [
        Change::Hazard,
        Change::TimeScale(speed),
        Change::Throw { at, speed },
        Change::AddVelocity(at),
    ];
    let player = Player(pick(rng, &changes));
    let orders = [
        Trigger,
        Trigger,
        Trigger,
        Enable,
        Disable,
        Toggle,
        Lock,
        Kill,
        Open,
        Close,
        Reverse,
        Cancel,
        Fire,
        SetSpeed(value),
        SetPosition(value),
        Add(value),
        Multiply(value),
        Divide(value),
        SetValue(value),
        player,
    ];
    let events = [
        Start,
        Start,
        Triggered,
        Triggered,
        Opening,
        Opened,
        Closed,
        Value,
        Passed,
        Failed,
        Case(0),
        Equal,
    ];
    let mut wire = Wire::new(
        pick(rng, &events),
        vec![index(rng), index(rng)],
        pick(rng, &orders),
    );
    wire.times = (rng.u8(..8) == 0).then_some(2);
    wire.after(number(rng))
}

fn part(rng: &mut Rng) -> Part {
    let [a, b] = [number(rng), number(rng)];
    let kinds = [
        Kind::Door {
            wait: Some(a),
            toggles: rng.bool(),
            start: 0.0,
        },
        Kind::Runner {
            pace: a,
            starts_moving: rng.bool(),
        },
        Kind::Relay,
        Kind::Timer {
            shortest: a,
            longest: b,
        },
        Kind::Counter {
            start: a,
            limits: rng.bool().then_some((a, b)),
        },
        Kind::Case {
            values: vec![Some(a)],
        },
        Kind::Compare {
            start: a,
            against: b,
        },
        Kind::Filter {
            test: Test::All(vec![index(rng), index(rng)]),
            is_negated: rng.bool(),
        },
    ];
    let mut part = Part::new(pick(rng, &kinds));
    part.wires = (0..6).map(|_| wire(rng)).collect();
    let end = Key {
        halts: rng.bool(),
        tells: Some(index(rng)),
        ..Key::new(b.abs(), Vec3::splat(a), b)
    };
    part.route = Route::to(end).about(Vec3::ONE, Vec3::Y);
    part.route.loops_to = rng.bool().then_some(0.0);
    part.parent = rng.bool().then(|| index(rng));
    part
}

#[test]
fn any_circuit_runs_within_bounds_and_rolls_back() {
    let rules = Rules::new(&Tuning::SOURCE_SURF);
    let (mut loops, mut hazards) = (0, 0);
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let parts = (0..PARTS).map(|_| part(rng)).collect();
        let mut works = Works::default();
        works.install(
            Name::default(),
            Circuit {
                parts,
                ..Circuit::default()
            },
        );
        let world = &mut Void(Rc::new(works));
        let [mut first, mut second] = [Character::default(), Character::default()];
        for tick in 0..40 {
            let state = first.save(&mut ());
            assert!(state.len() < LARGEST_STATE);
            second.restore(&state, &mut ()).unwrap();
            second.step(&Input::default(), &rules, 0.015, world, &mut ());
            let events = first.step(&Input::default(), &rules, 0.015, world, &mut ());
            loops += usize::from(events.iter().any(|it| matches!(it, Event::LogicLooped(_))));
            hazards += usize::from(events.contains(&Event::Hazard));
            assert_eq!(
                first.save(&mut ()),
                second.save(&mut ()),
                "seed {seed}, tick {tick}"
            );
        }
    }
    assert!(loops > 0 && hazards > 0, "{loops} loops, {hazards} hazards");
}
