//! Seeded random values of each stored kind.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use surf_movement::Command;
use surf_movement::runs::{Replay, ReplayHeader, RunTimes, Setting, Settings, Snapshot};

/// Any finite number, from the denormal to the huge.
fn any_f32(rng: &mut Rng) -> f32 {
    let number = f32::from_bits(rng.u32(..));
    if number.is_finite() { number } else { -0.0 }
}

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(..12)).map(|_| rng.char('\u{1}'..)).collect()
}

pub fn bytes(rng: &mut Rng) -> Vec<u8> {
    (0..rng.usize(..40)).map(|_| rng.u8(..)).collect()
}

fn command(rng: &mut Rng) -> Command {
    Command {
        movement: Vec2::new(any_f32(rng), any_f32(rng)),
        yaw: any_f32(rng),
        pitch: any_f32(rng),
        jump: rng.bool(),
        crouch: rng.bool(),
    }
}

fn snapshot(rng: &mut Rng) -> Snapshot {
    Snapshot {
        position: Vec3::new(any_f32(rng), rng.f32() * 100.0, -rng.f32()),
        velocity: Vec3::splat(rng.f32()),
        crouching: rng.bool(),
        teleported: rng.bool(),
    }
}

pub fn replay(rng: &mut Rng) -> Replay {
    let header = ReplayHeader {
        course: text(rng),
        physics_engine: text(rng),
        tuning: bytes(rng),
        start_state: bytes(rng),
        start_time: rng.f64(),
        run_time: rng.bool().then(|| rng.f64() * 100.0),
        practice: rng.bool(),
    };
    let (mut held, mut delta) = (command(rng), 0.015);
    let mut replay = Replay::new(header, held, snapshot(rng));
    for _ in 0..rng.usize(..20) {
        match rng.u8(..4) {
            0 => held = command(rng),
            1 => held.yaw = any_f32(rng),
            2 => delta = 1.0 - rng.f64(),
            _ => {}
        }
        assert!(replay.record(held, delta, snapshot(rng)));
    }
    replay
}

pub fn times(rng: &mut Rng) -> RunTimes {
    RunTimes {
        total: rng.f64() * 1e4,
        splits: (0..rng.usize(..8))
            .map(|_| (rng.i32(..), rng.f64()))
            .collect(),
    }
}

pub fn settings(rng: &mut Rng) -> Settings {
    let value = |rng: &mut Rng| match rng.u8(..4) {
        0 => Setting::Bool(rng.bool()),
        1 => Setting::Int(rng.i64(..) >> rng.u8(..64)),
        2 => Setting::Float(any_f32(rng).into()),
        _ => Setting::Text(text(rng)),
    };
    Settings(
        (0..rng.usize(..8))
            .map(|_| (text(rng), value(rng)))
            .collect(),
    )
}
