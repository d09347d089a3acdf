//! What holds for any input. Every test is seeded.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use surf_movement::{Command, PRESET_NAMES, Tuning, WaterDepth, accelerate, clip};

use crate::planes::Solid;
use crate::rig::Rig;

/// The share of a speed that 32-bit rounding may add to it.
const ROUNDING: f32 = 1e-5;

fn vector(rng: &mut Rng, size: f32) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * size
}

fn direction(rng: &mut Rng) -> Vec3 {
    vector(rng, 1.0).normalize_or(Vec3::Y)
}

fn command(rng: &mut Rng) -> Command {
    Command {
        movement: Vec2::new(rng.i8(-1..=1).into(), rng.i8(-1..=1).into()),
        yaw: rng.f32() * 7.0,
        pitch: rng.f32() * 3.0 - 1.5,
        jump: rng.u8(..4) == 0,
        crouch: rng.u8(..4) == 0,
    }
}

/// A bowl of random slopes with blocks in it, and the body above them.
fn in_a_bowl(preset: &str, rng: &mut Rng) -> Rig {
    let mut rig = Rig::falling(preset);
    for _ in 0..3 {
        let normal = direction(rng).with_y(0.2 + rng.f32()).normalize();
        rig.world.0.push(Solid::behind(normal));
        let corner = vector(rng, 3.0);
        rig.world
            .0
            .push(Solid::block(corner, corner + 0.2 + vector(rng, 1.5).abs()));
    }
    rig.state.position.y = 8.0;
    rig.state.velocity = vector(rng, 20.0);
    rig
}

#[test]
fn acceleration_never_takes_the_projection_past_the_limit() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let (velocity, wish) = (vector(&mut rng, 30.0), direction(&mut rng));
        let (limit, gain) = (rng.f32() * 20.0, rng.f32() * 50.0);
        let (before, after) = (velocity.dot(wish), accelerate(velocity, wish, limit, gain));
        let slack = 100.0 * ROUNDING;
        assert!(after.dot(wish) <= limit.max(before) + slack);
        assert!(after.dot(wish) >= (before + gain).min(limit).max(before) - slack);
        assert!((after - velocity).reject_from(wish).length() <= slack);
    }
}

#[test]
fn clipping_never_adds_energy_or_enters_the_plane() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20_000 {
        let (velocity, normal) = (vector(&mut rng, 100.0), direction(&mut rng));
        let clipped = clip(velocity, normal);
        assert!(clipped.length() <= velocity.length() * (1.0 + ROUNDING));
        assert!(clipped.dot(normal) >= -velocity.length() * ROUNDING);
    }
}

#[test]
fn no_tick_of_collisions_adds_speed() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let mut rig = in_a_bowl("source_surf", &mut rng);
        rig.tuning.gravity = 0.0;
        rig.state.velocity.y = -15.0;
        for _ in 0..80 {
            let before = rig.state.velocity.length();
            rig.step();
            assert!(rig.state.velocity.length() <= before * (1.0 + ROUNDING));
            // A walker keeps its horizontal speed up a slope, which is not a collision.
            if rig.state.is_grounded() {
                break;
            }
        }
    }
}

#[test]
fn any_play_stays_finite_and_out_of_solids_and_allocates_nothing() {
    let mut rng = Rng::with_seed(4);
    for preset in PRESET_NAMES.repeat(12) {
        let mut rig = in_a_bowl(preset, &mut rng);
        rig.delta = [1.0 / 15.0, 1.0 / 60.0, 1.0 / 240.0][rng.usize(..3)];
        // The list of events is made once, by the first that happens.
        rig.ticks_until(|rig| !rig.character.events().is_empty());
        let allocations = allocation_counter::measure(|| {
            for tick in 0..400 {
                if tick % 8 == 0 {
                    rig.command = command(&mut rng);
                }
                let outcome = rig.step();
                assert!(rig.state.position.is_finite() && rig.state.velocity.is_finite());
                let end = outcome
                    .path
                    .points()
                    .last()
                    .map(|end| (end.position, end.fraction));
                assert_eq!(end, Some((rig.state.position, 1.0)));
                let hull = rig.state.hull(&rig.tuning.hull(), &rig.tuning);
                let depth = rig.world.depth(&hull, rig.state.position);
                assert!(
                    depth < 2.0 * hull.skin(),
                    "{preset} is {depth} deep on tick {tick}"
                );
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn extreme_settings_and_surroundings_stay_finite() {
    let mut rng = Rng::with_seed(5);
    for round in 0..400 {
        let mut rig = in_a_bowl(PRESET_NAMES[round % PRESET_NAMES.len()], &mut rng);
        macro_rules! push_to_extremes {
            ($($(@$group:tt)? $(#[$doc:meta])* $name:ident: $type:ident
                $([$lowest:tt, $highest:tt; $($slider:tt)*])?,)*) => {$(
                if rng.u8(..4) == 0 {
                    rig.tuning.$name = extreme!($type $($lowest $highest)?);
                }
            )*};
        }
        macro_rules! extreme {
            (bool) => {
                rng.bool()
            };
            ($rule:ident) => {
                surf_movement::$rule::ALL[rng.usize(..surf_movement::$rule::ALL.len())]
            };
            (f32 $lowest:tt $highest:tt) => {
                if rng.bool() { $lowest } else { $highest }
            };
        }
        surf_movement::with_settings!(push_to_extremes);
        assert_eq!(Tuning::validate(&rig.tuning), Ok(()));
        rig.delta = [1e-9, 0.01, 1.0 / 15.0][rng.usize(..3)];
        rig.state.velocity *= [1.0, 1e30][rng.usize(..2)];
        for _ in 0..30 {
            rig.command = command(&mut rng);
            rig.command.movement *= [1.0, 1e-30, 1e38][rng.usize(..3)];
            rig.surroundings.water =
                [WaterDepth::Dry, WaterDepth::Feet, WaterDepth::Waist][rng.usize(..3)];
            rig.surroundings.ladder = (rng.u8(..8) == 0).then(|| direction(&mut rng));
            rig.surroundings.gravity_scale = rng.f32() * 3.0 - 1.0;
            rig.step();
            let state = rig.state;
            assert!(
                state.position.is_finite() && state.velocity.is_finite(),
                "{state:?}"
            );
        }
    }
}

#[test]
fn a_state_from_bytes_continues_bit_for_bit() {
    let mut rng = Rng::with_seed(6);
    for preset in PRESET_NAMES.repeat(3) {
        let mut rig = in_a_bowl(preset, &mut rng);
        rig.tuning.input_ease_time = 0.05;
        for _ in 0..200 {
            rig.command = command(&mut rng);
            rig.step();
            let bytes = rig.state.to_bytes(b"extra");
            assert_eq!(
                surf_movement::State::from_bytes(&bytes),
                Ok((rig.state, &b"extra"[..]))
            );
        }
    }
}
