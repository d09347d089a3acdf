use fastrand::Rng;
use glam::{Vec2, Vec3};
use surf_movement::Command;
use surf_movement::runs::{Replay, Snapshot, Stored};

const TICK: f64 = 0.015;

fn at(x: f32) -> Snapshot {
    Snapshot {
        position: Vec3::X * x,
        ..Snapshot::default()
    }
}

fn facing(yaw: f32) -> Command {
    Command {
        yaw,
        ..Command::default()
    }
}

fn record(ticks: impl IntoIterator<Item = (Command, Snapshot)>) -> Replay {
    let mut replay = Replay::default();
    for (command, after) in ticks {
        assert!(replay.record(command, TICK, after));
    }
    replay
}

/// A minute of swerving at up to 100 m/s, a kilometre from the origin.
fn bytes_per_second(mut input: impl FnMut() -> Command) -> usize {
    let mut replay = record((0..4000).map(|tick| {
        let time = tick as f32 * TICK as f32;
        let position = Vec3::new(40.0 * time.sin(), 20.0 * time.cos(), 1000.0 - 90.0 * time);
        (
            input(),
            Snapshot {
                position,
                ..at(0.0)
            },
        )
    }));
    replay.header.tuning = vec![0; 400];
    replay.header.start_state = vec![0; 400];
    replay.to_bytes().len() / 60
}

#[test]
fn a_second_takes_at_most_1500_bytes_whatever_the_input() {
    let mut rng = Rng::with_seed(1);
    let mut moving = |stick: f32| Command {
        movement: Vec2::new(rng.f32(), rng.f32()) * stick,
        pitch: rng.f32(),
        ..facing(rng.f32())
    };
    assert!(bytes_per_second(Command::default) <= 360);
    assert!(bytes_per_second(|| moving(0.0)) <= 900);
    assert!(bytes_per_second(|| moving(1.0)) <= 1420);
}

#[test]
fn a_pose_blends_the_ticks_around_it_and_holds_at_both_ends() {
    let replay = record([(facing(3.0), at(1.5)), (facing(-3.0), at(3.0))]);
    let between = replay.pose_at(1.5 * TICK);
    assert!(between.position.abs_diff_eq(Vec3::X * 2.25, 1e-5));
    assert!(between.velocity.abs_diff_eq(Vec3::X * 100.0, 1e-3));
    assert!(
        (between.yaw - std::f32::consts::PI).abs() < 1e-5,
        "the short way round"
    );
    assert_eq!(replay.pose_at(-1.0).position, Vec3::ZERO);
    assert_eq!(replay.pose_at(9.0).position, Vec3::X * 3.0);
    assert_eq!(Replay::default().pose_at(1.0).position, Vec3::ZERO);
}

#[test]
fn a_pose_is_never_part_way_through_a_teleport() {
    let arrival = Snapshot {
        teleported: true,
        ..at(500.0)
    };
    let replay = record([at(1.0), arrival].map(|after| (facing(0.0), after)));
    assert_eq!(replay.pose_at(1.9 * TICK).position.x, 1.0);
    assert_eq!(replay.pose_at(2.0 * TICK).position.x, 500.0);
}

#[test]
fn verifying_names_the_first_tick_that_differs_even_by_one_bit() {
    let replay = record((0..50).map(|tick| (facing(tick as f32), at(tick as f32))));
    assert_eq!(replay.first_difference(|command, _| at(command.yaw)), None);
    let drifting = |command: Command, _| match command.yaw {
        x if x >= 20.0 => at(x.next_up()),
        x => at(x),
    };
    assert_eq!(replay.first_difference(drifting).unwrap().tick, 20);
}

#[test]
fn a_full_replay_takes_no_more_ticks_and_still_loads() {
    let mut replay = record((0..Replay::MAX_TICKS).map(|_| (facing(0.0), at(0.0))));
    assert!(!replay.record(facing(0.0), TICK, at(0.0)));
    let loaded = Replay::from_bytes(&replay.to_bytes()).unwrap();
    assert_eq!(loaded.ticks().len(), Replay::MAX_TICKS);
}
