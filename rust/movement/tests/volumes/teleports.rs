//! Order, chains and portals.

use fastrand::Rng;
use glam::Vec3;
use surf_movement::volumes::{Aim, Behavior, Exit, Keep, Pad, Pose, Teleport};

use crate::rig::{Rig, assert_near, cuboid, gate};

fn pose(position: Vec3) -> Pose {
    Pose {
        position,
        yaw: 0.0,
        pitch: 0.0,
    }
}

pub fn teleport_to(position: Vec3) -> Teleport {
    Teleport {
        destination: pose(position),
        exit: Exit::Keep,
        align_view: true,
        landmark: None,
        turn_with_landmark: true,
    }
}

#[test]
fn the_order_of_adding_volumes_changes_nothing() {
    let pad = Pad {
        aim: Aim::Velocity(Vec3::Y * 5.0),
        keep: Keep::Horizontal,
        rearm_time: 0.0,
        continuous: false,
    };
    let mut volumes = [
        ("early", 1.0, Behavior::Impulse(Vec3::Z)),
        ("pad", 2.0, Behavior::Pad(pad)),
        ("boost", 2.0, Behavior::Impulse(Vec3::Y * 2.0)),
        ("push", 2.0, Behavior::Push(Vec3::Z * 10.0)),
        (
            "teleport",
            2.0,
            Behavior::Teleport(teleport_to(Vec3::Y * 100.0)),
        ),
        ("behind", 2.1, Behavior::Impulse(Vec3::splat(50.0))),
    ];
    let mut rng = Rng::with_seed(5);
    for _ in 0..50 {
        rng.shuffle(&mut volumes);
        let mut rig = Rig::new(Vec3::ZERO, Vec3::X * 300.0);
        for (name, x, behavior) in volumes {
            rig.add(name, gate(x), behavior);
        }
        rig.run(3);
        assert_near(
            rig.state.velocity,
            Vec3::new(300.0, 7.0, 1.0 + 10.0 * (1.0 + rig.delta / 2.0)),
            1e-4,
        );
    }
}

#[test]
fn a_higher_priority_wins_a_tie() {
    for winner in [0, 1] {
        let mut rig = Rig::new(Vec3::ZERO, Vec3::X * 300.0);
        let ends = [Vec3::Y * 100.0, Vec3::Y * 200.0];
        let ids = ends.map(|end| {
            rig.add(
                &end.to_string(),
                gate(2.0),
                Behavior::Teleport(teleport_to(end)),
            )
        });
        rig.settings(ids[winner]).priority = 1;
        rig.run(1);
        assert_eq!(rig.state.position, ends[winner]);
    }
}

#[test]
fn a_ring_of_teleports_stops_short_of_its_start() {
    for count in 1..=20_u8 {
        let mut rig = Rig::new(Vec3::ZERO, Vec3::ZERO);
        let station = |index: u8| Vec3::X * 10.0 * f32::from(index % count);
        for index in 0..count {
            let teleport = Behavior::Teleport(teleport_to(station(index + 1)));
            rig.add(
                &index.to_string(),
                cuboid(station(index), Vec3::ONE),
                teleport,
            );
        }
        rig.run(10);
        assert_eq!(
            rig.state.position,
            station((count - 1).min(8)),
            "{count} teleports"
        );
        assert_eq!(rig.teleports, 1);
    }
}

#[test]
fn a_portal_turns_the_body_and_loses_no_travel() {
    let mut rig = Rig::new(Vec3::new(0.0, 0.5, 1.0), Vec3::X * 180.0);
    let destination = Pose {
        yaw: std::f32::consts::FRAC_PI_2,
        ..pose(Vec3::Y * 100.0)
    };
    let portal = Teleport {
        destination,
        landmark: Some(pose(Vec3::X * 4.0)),
        ..teleport_to(Vec3::ZERO)
    };
    rig.add("portal", gate(4.0), Behavior::Teleport(portal));
    let beyond = rig.add(
        "beyond",
        cuboid(Vec3::new(0.0, 100.0, -1.0), Vec3::new(9.0, 9.0, 0.01)),
        Behavior::Report,
    );
    let crossings = rig.run(2);
    assert_near(rig.state.position, Vec3::new(1.0, 100.5, -2.0), 1e-3);
    assert_near(rig.state.velocity, Vec3::NEG_Z * 180.0, 1e-3);
    assert_eq!(rig.state.yaw, destination.yaw);
    assert_eq!(
        crossings
            .iter()
            .filter(|crossing| crossing.volume == beyond)
            .count(),
        2
    );
}

#[test]
fn an_endless_fall_gains_speed_as_a_free_one_does() {
    let mut rigs = [(); 2].map(|()| Rig::new(Vec3::Y * 5.0, Vec3::ZERO));
    let portal = Teleport {
        landmark: Some(pose(Vec3::ZERO)),
        ..teleport_to(Vec3::Y * 6.0)
    };
    rigs[0].add(
        "floor",
        cuboid(Vec3::ZERO, Vec3::new(9.0, 0.01, 9.0)),
        Behavior::Teleport(portal),
    );
    for rig in &mut rigs {
        rig.tuning.gravity = 20.0;
        rig.run(300);
    }
    assert_eq!(rigs[0].teleports, 41);
    assert_near(rigs[0].state.velocity, rigs[1].state.velocity, 1e-3);
}

#[test]
fn stopping_drops_a_push_too() {
    let mut rig = Rig::new(Vec3::ZERO, Vec3::ZERO);
    rig.add(
        "belt",
        cuboid(Vec3::ZERO, Vec3::splat(20.0)),
        Behavior::Push(Vec3::X * 30.0),
    );
    rig.add(
        "stop",
        gate(3.0),
        Behavior::Teleport(Teleport {
            exit: Exit::Stop,
            ..teleport_to(Vec3::Y * 100.0)
        }),
    );
    rig.run(30);
    assert_eq!(
        (rig.state.position, rig.state.velocity),
        (Vec3::Y * 100.0, Vec3::ZERO)
    );
}
