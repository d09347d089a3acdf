//! The presets against published figures, and against figures computed from their games' rules.
//! docs/movement.md lists the numbered sources.

use glam::{Vec2, Vec3};
use surf_movement::{MAP_UNIT, WaterDepth};

use crate::rig::{FORWARD, Rig, near};

/// A speed that rounding leaves just short of its target has reached it.
const REACHED: f32 = 0.999_99;

fn at_1000_hz(rig: Rig) -> Rig {
    rig.with(|rig| rig.delta = 0.001)
}

fn unrounded(rig: Rig) -> Rig {
    rig.with(|rig| rig.tuning.velocity_rounding = 0.0)
}

#[test]
fn quake3_jump_matches_the_game_as_measured_by_source_2() {
    let (apex, ticks) = Rig::standing("quake3").jump();
    near(apex, 48.528, 0.001);
    near(ticks * 0.008, 0.72, 0.001);

    let mut xonotic = Rig::standing("goldsrc").with(|rig| {
        rig.tuning.gravity = 750.0 * MAP_UNIT;
        rig.tuning.jump_speed = 270.0 * MAP_UNIT;
        rig.delta = 0.008;
    });
    near(xonotic.jump().0, 48.6, 0.01);
}

#[test]
fn goldsrc_jump_matches_source_1() {
    let mut rig = at_1000_hz(Rig::standing("goldsrc"));
    near(rig.tuning.jump_speed / MAP_UNIT, 268.3, 0.05);
    let (apex, ticks) = rig.jump();
    near(apex, 45.0, 0.01);
    near(ticks * 0.001, 0.663, 0.002);
}

#[test]
fn goldsrc_jump_cap_matches_sources_1_and_6() {
    let after_jump = |x, y| {
        let mut rig = Rig::standing("goldsrc").moving(x, y, 0.0);
        rig.command.jump = true;
        rig.run(1).speed()
    };
    near(after_jump(320.0, -800.0), 131.3, 0.1);
    near(after_jump(544.0, 0.0), 544.0, 0.001);
    near(after_jump(544.01, 0.0), 353.6, 0.001);
}

#[test]
fn goldsrc_strafing_matches_source_1() {
    let ticks_to = |mut rig: Rig, speed: f32| {
        rig.aim();
        rig.ticks_until(|rig| {
            rig.aim();
            rig.speed() >= speed
        })
    };
    let air = || at_1000_hz(Rig::falling("goldsrc"));
    near(ticks_to(air().moving(320.0, 0.0, 0.0), 1000.0), 4938.0, 1.0);
    let strong = air().with(|rig| {
        rig.tuning.air_acceleration *= 10.0;
        rig.tuning.max_axis_speed = 1e4;
    });
    near(ticks_to(strong, 2000.0) * 0.001, 4.4, 0.05);
    near(air().moving(30.0, 0.0, 0.0).strafe(1), 32.89, 0.005);

    let ground = || at_1000_hz(Rig::standing("goldsrc"));
    near(
        ground()
            .moving(0.0, 0.0, -30.0)
            .holding(FORWARD)
            .run(1)
            .speed(),
        32.8,
        0.001,
    );
    near(ground().strafe(5000), 505.2, 0.05);
}

#[test]
fn goldsrc_ladder_speeds_match_source_1() {
    let climb = |keys, yaw: f32, pitch: f32| {
        let mut rig = Rig::falling("goldsrc").holding(keys);
        rig.surroundings.ladder = Some(Vec3::Z);
        (rig.command.yaw, rig.command.pitch) = (yaw.to_radians(), pitch.to_radians());
        rig.run(2).velocity().y
    };
    // The published 400 looks straight up, and the view stops a degree short of that.
    near(climb(Vec2::new(1.0, -1.0), 90.0, 90.0), 399.97, 0.01);
    near(climb(FORWARD, 0.0, 45.0), 282.843, 0.01);
}

#[test]
fn steepest_walkable_slope_matches_sources_3_and_4() {
    assert!(Rig::on_slope("source", 45.572).run(3).state.is_grounded());
    assert!(Rig::on_slope("source", 45.574).run(3).state.is_surfing());
}

#[test]
fn prestrafe_limits() {
    // The first is source 5's formula.
    near(Rig::standing("source_bhop").strafe(1000), 289.95, 0.01);
    near(Rig::standing("quakeworld").strafe(1000), 494.912, 0.05);
    near(Rig::standing("source").strafe(1000), 278.426, 0.05);
    near(
        unrounded(Rig::standing("quake3")).strafe(1000),
        409.718,
        0.05,
    );
    near(unrounded(Rig::standing("cpma")).strafe(1000), 496.545, 0.05);
}

#[test]
fn standing_jumps() {
    for (preset, apex, tolerance, ticks) in [
        ("quakeworld", 43.68, 0.05, 47.0),
        ("goldsrc", 44.992, 0.05, 67.0),
        ("source", 54.748, 0.05, 49.0),
        ("arena", 0.677, 0.002, 32.0),
    ] {
        let jump = Rig::standing(preset).jump();
        near(jump.0, apex, tolerance);
        near(jump.1, ticks, 1.0);
    }
    near(Rig::standing("source_bhop").jump().1, 74.0, 1.0);
    near(Rig::standing("simple_surf").jump().0, 0.417, 0.002);
}

#[test]
fn crouched_and_double_jumps() {
    let mut crouched = Rig::standing("source").with(|rig| rig.command.crouch = true);
    near(crouched.run(40).jump().0, 56.998, 0.05);
    for (preset, apex) in [("source", 63.248), ("goldsrc", 62.992)] {
        near(
            Rig::standing(preset)
                .jump_with(|rig| rig.command.crouch = true)
                .0,
            apex,
            0.05,
        );
    }

    let mut cpma = Rig::standing("cpma").with(|rig| rig.command.jump = true);
    cpma.run(1).command.jump = false;
    cpma.state.teleport(Vec3::ZERO);
    cpma.state.velocity = Vec3::ZERO;
    near(cpma.run(1).jump().0, 91.165, 0.05);
}

#[test]
fn ticks_to_reach_run_speed() {
    for (preset, speed, ticks) in [
        ("quakeworld", 320.0, 9.0),
        ("quake3", 320.0, 19.0),
        ("cpma", 320.0, 11.0),
        ("goldsrc", 320.0, 13.0),
        ("source", 250.0, 27.0),
        ("source_bhop", 260.0, 41.0),
        ("arena", 8.0, 5.0),
        ("simple_surf", 3.0, 9.0),
    ] {
        let mut rig = Rig::standing(preset).holding(FORWARD);
        assert_eq!(
            rig.ticks_until(|rig| rig.speed() >= speed * REACHED),
            ticks,
            "{preset}"
        );
    }
}

#[test]
fn stopping() {
    for (preset, speed, below, ticks, distance) in [
        ("quakeworld", 320.0, 1.0, 38.0, Some(63.713)),
        ("quake3", 320.0, 1.0, 44.0, None),
        ("goldsrc", 320.0, 1.0, 54.0, None),
        ("source", 250.0, 1.0, 36.0, Some(49.925)),
        ("source_bhop", 260.0, 1.0, 56.0, Some(53.4)),
        ("arena", 8.0, 1e-6, 9.0, None),
        ("arena", 20.0, 1e-6, 20.0, None),
    ] {
        let mut rig = Rig::standing(preset).moving(speed, 0.0, 0.0);
        assert_eq!(
            rig.ticks_until(|rig| rig.speed() < below * REACHED),
            ticks,
            "{preset}"
        );
        if let Some(distance) = distance {
            near(rig.position().x, distance, 0.05);
        }
    }
    let mut simple = Rig::standing("simple_surf").moving(3.0, 0.0, 0.0);
    near(simple.run(200).position().x, 0.45, 0.002);
}

#[test]
fn air_strafing() {
    near(
        Rig::falling("source_surf")
            .moving(260.0, 0.0, 0.0)
            .strafe(100),
        396.989,
        0.05,
    );
    near(
        unrounded(Rig::falling("quake3"))
            .moving(320.0, 0.0, 0.0)
            .strafe(100),
        515.349,
        0.05,
    );
    near(
        Rig::falling("simple_surf")
            .moving(3.0, 0.0, 0.0)
            .strafe(100),
        5.831,
        0.002,
    );

    let mut braking = unrounded(Rig::falling("cpma"))
        .moving(0.0, 0.0, -600.0)
        .holding(Vec2::Y);
    near(braking.run(1).speed(), 593.6, 0.01);
    let mut fixed = Rig::falling("source_surf")
        .moving(0.0, 0.0, -1000.0)
        .holding(Vec2::X);
    near(fixed.run(10).velocity().x, 30.0, 0.001);
    near(-Rig::falling("arena").run(2000).velocity().y, 56.569, 0.01);
}

#[test]
fn one_strafed_jump() {
    for (preset, speed, quarter_rule, landing) in [
        ("source", 250.0, true, 318.583),
        ("source_bhop", 260.0, true, 366.333),
        ("source", 250.0, false, 326.497),
    ] {
        let mut rig = Rig::standing(preset).moving(speed, 0.0, 0.0);
        rig.tuning.quarter_strength_rule = quarter_rule;
        rig.command.jump = true;
        rig.aim();
        rig.jump_with(Rig::aim);
        near(rig.speed(), landing, 0.1);
    }
}

#[test]
fn ramps() {
    for (degrees, slide, deflected, held) in [
        (50.0, 919.261, 766.044, 12.709),
        (60.0, 1039.235, 866.025, 9.962),
    ] {
        let ramp = || Rig::on_slope("source_surf", degrees);
        near(ramp().run(100).velocity().length(), slide, 0.5);
        let mut dropped = ramp()
            .moving(0.0, -1000.0, 0.0)
            .with(|rig| rig.tuning.gravity = 0.0);
        near(dropped.run(1).velocity().length(), deflected, 0.01);
        for quarter_rule in [true, false] {
            let mut rig = ramp().holding(Vec2::NEG_X);
            rig.tuning.quarter_strength_rule = quarter_rule;
            near(rig.run(100).velocity().y, held, 0.5);
        }
    }
    near(
        Rig::on_slope("source_surf", 50.0).run(100).speed(),
        587.93,
        0.5,
    );
    near(
        Rig::on_slope("simple_surf", 60.0)
            .run(60)
            .velocity()
            .length(),
        4.33,
        0.005,
    );
    let mut downhill = Rig::on_slope("source", 30.0).moving(400.0, -300.0, 0.0);
    near(downhill.run(1).speed(), 429.904, 0.01);
}

#[test]
fn pushes_and_water() {
    let pushed =
        |push: Vec3| Rig::falling("source").with(|rig| rig.surroundings.push = push * MAP_UNIT);
    let mut leaving = pushed(Vec3::X * 1000.0);
    leaving.run(3).surroundings.push = Vec3::ZERO;
    near(leaving.run(1).speed(), 1007.5, 0.01);
    near(pushed(Vec3::Y * 1200.0).run(100).velocity().y, 600.0, 0.05);

    let submerged =
        || Rig::falling("goldsrc").with(|rig| rig.surroundings.water = WaterDepth::Eyes);
    near(submerged().holding(FORWARD).run(300).speed(), 256.0, 0.05);
    near(-submerged().run(300).velocity().y, 48.0, 0.05);
}
