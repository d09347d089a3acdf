//! Effects, tags and the saved state that holds them.

use fastrand::Rng;
use glam::{Affine3A, Vec3};
use surf_movement::volumes::{
    Action, Aim, Behavior, Effect, Event, Form, Keep, Memory, Mesh, Name, Pad, Shape,
};
use surf_movement::{DecodeError, State};

use crate::geometry::{box_mesh, corners};
use crate::rig::{Rig, assert_near, cuboid, gate};
use crate::teleports::teleport_to;

fn set_tag(tag: &str) -> Action {
    Action::SetTag {
        slot: 0,
        tag: Name::new(tag.chars()),
    }
}

fn add_bunnyhop_block(rig: &mut Rig) {
    let top = || cuboid(Vec3::ZERO, Vec3::new(4.0, 0.1, 4.0));
    let namer = rig.add("namer", top(), Behavior::Report);
    let event = Event::Stay { interval: 0.2 };
    rig.settings(namer).effects = vec![
        Effect {
            event,
            delay: 0.1,
            action: set_tag(""),
        },
        Effect {
            event,
            delay: 0.09,
            action: set_tag("late"),
        },
    ];
    let drop = rig.add(
        "drop",
        top(),
        Behavior::Teleport(teleport_to(Vec3::Y * 100.0)),
    );
    rig.settings(drop).required_tags = vec![Name::new("late".chars())];
}

#[test]
fn a_bunnyhop_block_drops_only_those_who_linger_at_any_tick_rate() {
    for rate in [15_u16, 20, 60, 66, 100, 128, 240] {
        for (stay, teleports) in [(0.085, 0), (0.095, 1)] {
            let speed = 5.0 / stay;
            let mut rig = Rig::new(Vec3::X * -4.0, Vec3::X * speed);
            rig.delta = 1.0 / f32::from(rate);
            add_bunnyhop_block(&mut rig);
            rig.run(rate);
            assert_eq!(rig.teleports, teleports, "{stay} s at {rate} Hz");
        }
    }
}

#[test]
fn a_repeating_effect_keeps_its_pace_between_ticks() {
    for (interval, firings) in [(0.07, 15.0), (0.0, 60.0)] {
        let mut rig = Rig::new(Vec3::ZERO, Vec3::ZERO);
        let id = rig.add(
            "room",
            cuboid(Vec3::ZERO, Vec3::splat(500.0)),
            Behavior::Report,
        );
        rig.settings(id).effects = vec![Effect {
            event: Event::Stay { interval },
            delay: 0.0,
            action: Action::AddVelocity(Vec3::X),
        }];
        rig.run(60);
        assert_near(rig.state.velocity, Vec3::X * firings, 1e-4);
    }
}

#[test]
fn effects_that_undo_each_other_cannot_hang_a_tick() {
    let mut rig = Rig::new(Vec3::ZERO, Vec3::ZERO);
    for (name, delay) in [("a", 0.0), ("b", 1e-30), ("c", 1e9)] {
        let id = rig.add(name, cuboid(Vec3::ZERO, Vec3::ONE), Behavior::Report);
        rig.settings(id).effects = vec![Effect {
            event: Event::Stay { interval: 0.0 },
            delay,
            action: set_tag(name),
        }];
    }
    assert_eq!(rig.run(1000).len(), 3);
    assert!(saved(&rig).len() < 4096);
}

/// The volumes' part of a saved state.
fn saved(rig: &Rig) -> Vec<u8> {
    let bytes = rig.character.save(&mut ());
    State::from_bytes(&bytes).map_or(Vec::new(), |(_, memory)| memory.to_vec())
}

fn busy_rig() -> Rig {
    let mut rig = Rig::new(Vec3::X * -30.0, Vec3::X * 40.0);
    rig.tuning.gravity = 0.2;
    let pad = Pad {
        aim: Aim::Velocity(Vec3::Y * 0.1),
        keep: Keep::Horizontal,
        rearm_time: 0.3,
        continuous: false,
    };
    rig.add(
        "pad",
        [gate(-25.0), gate(-20.0)].concat(),
        Behavior::Pad(pad),
    );
    rig.add("push", gate(-15.0), Behavior::Push(Vec3::X * 5.0));
    rig.add(
        "heavy",
        gate(-12.0),
        Behavior::Gravity {
            scale: 1.5,
            kept: true,
        },
    );
    let id = rig.add("later", gate(-10.0), Behavior::Report);
    let actions = [
        Action::AddVelocity(Vec3::Z),
        Action::SetGravity(0.5),
        set_tag("other"),
    ];
    rig.settings(id).effects = actions
        .map(|action| Effect {
            event: Event::Exit,
            delay: 0.5,
            action,
        })
        .to_vec();
    add_bunnyhop_block(&mut rig);
    rig
}

#[test]
fn a_restore_at_any_tick_into_another_scene_repeats_exactly() {
    let mut whole = busy_rig();
    whole.run(80);
    assert_eq!(whole.teleports, 1);
    for split in 0..80 {
        let (mut first, mut second) = (busy_rig(), busy_rig());
        first.run(split);
        second.state = first.state;
        let bytes = first.character.save(&mut ());
        second.character.restore(&bytes, &mut ()).unwrap();
        second.run(80 - split);
        assert_eq!(
            (second.state, saved(&second)),
            (whole.state, saved(&whole)),
            "saved at {split}"
        );
    }
}

#[test]
fn cut_and_damaged_memories_are_refused_or_harmless() {
    let mut rig = busy_rig();
    rig.run(42);
    let bytes = saved(&rig);
    assert!(
        bytes.len() > 150,
        "the memory should hold some of everything"
    );
    for length in 0..bytes.len() {
        assert_eq!(
            Memory::from_bytes(&bytes[..length]),
            Err(DecodeError::CutShort)
        );
    }
    assert_eq!(Memory::from_bytes(&[2]), Err(DecodeError::NewerVersion(2)));

    let mut rng = Rng::with_seed(6);
    for _ in 0..1000 {
        let mut damaged = bytes.clone();
        damaged[rng.usize(..bytes.len())] = rng.u8(..);
        let (mut other, bytes) = (busy_rig(), rig.state.to_bytes(&damaged));
        if other.character.restore(&bytes, &mut ()).is_ok() {
            other.state = rig.state;
            other.run(30);
            assert!(other.state.position.is_finite());
        }
    }
}

#[test]
fn ticks_allocate_nothing_once_their_buffers_have_grown() {
    let mut rig = busy_rig();
    let place = |form| {
        vec![Shape::new(
            form,
            Affine3A::from_translation(Vec3::X * -22.0),
        )]
    };
    rig.add(
        "pool",
        place(Form::Mesh(Mesh::new(&box_mesh(Vec3::splat(0.8))))),
        Behavior::Water,
    );
    rig.add(
        "ladder",
        place(Form::Points(corners(Vec3::ONE))),
        Behavior::Ladder { normal: None },
    );
    let start = rig.state;
    let counts = [(); 3].map(|()| {
        rig.state = start;
        allocation_counter::measure(|| (0..120).for_each(|_| rig.step())).count_total
    });
    assert!(counts[0] > 0 && counts[2] == 0, "{counts:?}");
    assert_eq!(rig.teleports, 3);
}
