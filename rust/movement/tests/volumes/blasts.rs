//! Each game's rocket, in map units.

use glam::Vec3;
use surf_movement::MAP_UNIT;
use surf_movement::volumes::{Blast, BlastRule, BlastTarget};

use crate::rig::assert_near;

fn knockback(rule: BlastRule, origin: Vec3, speed: f32, radius: f32, crouching: bool) -> Vec3 {
    let target = BlastTarget {
        feet: Vec3::ZERO,
        size: Vec3::new(30.0, 56.0, 30.0) * MAP_UNIT,
        eye_height: 50.0 * MAP_UNIT,
        crouching,
    };
    Blast {
        origin: origin * MAP_UNIT,
        speed: speed * MAP_UNIT,
        radius: radius * MAP_UNIT,
        rule,
    }
    .knockback(&target)
        / MAP_UNIT
}

#[test]
fn quake3_measures_to_the_hull_and_aims_high() {
    let rocket = |origin| knockback(BlastRule::Quake3, origin, 500.0, 120.0, false);
    assert_near(rocket(Vec3::ZERO), Vec3::Y * 500.0, 0.01);
    // 49 units from the hull is 59 whole points of damage.
    assert_near(
        rocket(Vec3::X * -64.0),
        Vec3::new(0.8, 0.6, 0.0) * 295.0,
        0.01,
    );
    assert_eq!(rocket(Vec3::X * 136.0), Vec3::ZERO);
}

#[test]
fn quakeworld_measures_to_the_centre() {
    let rocket = |origin| knockback(BlastRule::QuakeWorld, origin, 960.0, 160.0, false);
    assert_near(
        rocket(Vec3::ZERO),
        Vec3::Y * 8.0 * (120.0 - 28.0 / 2.0),
        0.01,
    );
    assert_near(
        rocket(Vec3::new(-45.0, 0.0, 0.0)),
        Vec3::new(45.0, 24.0, 0.0) / 51.0 * 8.0 * (120.0 - 53.0 / 2.0),
        0.01,
    );
    assert_eq!(rocket(Vec3::Y * 189.0), Vec3::ZERO);
}

#[test]
fn goldsrc_doubles_a_crouch_up_to_a_limit() {
    let blast =
        |speed, crouching| knockback(BlastRule::GoldSrc, Vec3::ZERO, speed, 280.0, crouching);
    assert_near(blast(500.0, false), Vec3::Y * 450.0, 0.01);
    assert_near(blast(500.0, true), Vec3::Y * 900.0, 0.01);
    assert_near(blast(900.0, true), Vec3::Y * 1000.0, 0.01);
}

#[test]
fn unsound_blasts_do_nothing() {
    for rule in (0..).map_while(BlastRule::from_index) {
        for (origin, speed, radius) in [
            (Vec3::NAN, 1.0, 100.0),
            (Vec3::ZERO, f32::INFINITY, 100.0),
            (Vec3::ZERO, 1.0, 0.0),
            (Vec3::ZERO, 1.0, f32::NAN),
        ] {
            assert_eq!(
                knockback(rule, origin, speed, radius, false),
                Vec3::ZERO,
                "{rule:?}"
            );
        }
    }
}
