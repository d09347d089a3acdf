//! Each switch does what its help says, on a preset that does not have it by default.

use glam::{Vec2, Vec3};
use surf_movement::{PRESET_NAMES, State, WaterDepth};

use crate::planes::Solid;
use crate::rig::{FORWARD, Rig, near};

fn jumps_in(rig: &mut Rig, ticks: u32) -> usize {
    (0..ticks).filter(|_| rig.step().jumped).count()
}

#[test]
fn holding_jump_hops_again_only_with_auto_bunnyhop_and_escapes_friction() {
    for (auto, jumps) in [(false, 1), (true, 3)] {
        let mut rig = Rig::standing("quakeworld").moving(400.0, 0.0, 0.0);
        rig.tuning.auto_bunnyhop = auto;
        rig.command.jump = true;
        assert_eq!(jumps_in(&mut rig, 120), jumps);
        near(rig.speed(), if auto { 400.0 } else { 0.0 }, 0.001);
    }
}

#[test]
fn coyote_time_allows_one_late_jump() {
    for (coyote_time, wait, jumps) in [(0.1, 4, 1), (0.1, 8, 0), (0.0, 0, 0)] {
        let mut rig = Rig::falling("source").holding(FORWARD);
        rig.tuning.coyote_time = coyote_time;
        rig.world
            .0
            .push(Solid::block(Vec3::splat(-1.0), Vec3::new(1.0, 0.0, 1.0)));
        rig.ticks_until(|rig| !rig.state.is_grounded());
        rig.run(wait).command.jump = true;
        assert_eq!(jumps_in(&mut rig, 1), jumps);
        rig.command.jump = false;
        rig.run(1).command.jump = true;
        assert_eq!(jumps_in(&mut rig, 1), 0);
    }
}

#[test]
fn a_buffered_press_jumps_on_landing() {
    for (buffer_time, pressed_at, jumps) in [(0.1, 45, 1), (0.1, 35, 0), (0.0, 45, 0)] {
        let mut rig = Rig::standing("source").with(|rig| rig.command.jump = true);
        rig.tuning.jump_buffer_time = buffer_time;
        rig.run(1).command.jump = false;
        rig.run(pressed_at - 1).command.jump = true;
        rig.run(1).command.jump = false;
        assert_eq!(jumps_in(&mut rig, 30), jumps);
    }
}

#[test]
fn easing_starts_a_key_weak_and_ends_at_full_speed() {
    let mut eased = Rig::standing("arena").holding(FORWARD);
    eased.tuning.input_ease_time = 0.05;
    near(eased.run(1).speed(), 100.0 / 60.0 / 9.0, 1e-4);
    near(eased.run(10).speed(), 8.0, 1e-4);
}

#[test]
fn above_a_total_speed_limit_air_input_only_slows_whatever_the_heading() {
    for yaw in [0.0, 0.7, 2.0] {
        for (keys, speed) in [
            (FORWARD, 10.0),
            (Vec2::X, 10.0),
            (Vec2::Y, 10.0 - 10.0 / 60.0),
        ] {
            let mut rig = Rig::falling("arena").holding(keys);
            rig.tuning.air_drag = 0.0;
            rig.command.yaw = yaw;
            rig.state.velocity = surf_movement::view_direction(yaw, 0.0) * 10.0;
            near(rig.run(1).speed(), speed, 1e-4);
        }
    }
}

#[test]
fn slide_friction_replaces_friction_above_run_speed() {
    let mut rig = Rig::standing("source").moving(1000.0, 0.0, 0.0);
    rig.tuning.slide_friction = 1.0;
    near(rig.run(1).speed(), 985.0, 0.01);
}

#[test]
fn cpma_steers_with_forward_and_strafes_with_a_side_key() {
    let flying = || {
        Rig::falling("cpma")
            .with(|rig| rig.tuning.velocity_rounding = 0.0)
            .moving(0.0, 0.0, -600.0)
    };
    let mut steering = flying().holding(FORWARD).with(|rig| rig.command.yaw = 0.5);
    near(steering.run(1).speed(), 600.0, 0.01);
    let pull = 4800.0 * 0.008 * 0.5_f32.cos().powi(2);
    let turn = (pull * 0.5_f32.sin()).atan2(600.0 + pull * 0.5_f32.cos());
    near(-steering.velocity().x, 600.0 * turn.sin(), 0.01);
    near(
        flying().holding(Vec2::X).run(1).velocity().x,
        70.0 * 30.0 * 0.008,
        0.001,
    );
}

#[test]
fn holding_jump_weakens_quake3_air_input() {
    let mut rig = Rig::falling("quake3").holding(FORWARD);
    rig.tuning.velocity_rounding = 0.0;
    rig.command.jump = true;
    near(rig.run(1).speed(), 320.0 * 0.008 * 0.5_f32.sqrt(), 0.001);
}

#[test]
fn a_cpma_jump_up_a_slope_adds_the_climb() {
    let mut rig = Rig::on_slope("cpma", 30.0).holding(Vec2::NEG_X);
    rig.tuning.velocity_rounding = 0.0;
    near(rig.run(100).velocity().y, 160.0, 0.01);
    rig.command.jump = true;
    near(rig.run(1).velocity().y, 160.0 + 270.0 - 6.4, 0.01);
}

#[test]
fn running_into_a_slide_adds_speed_only_without_consistent_landings() {
    let slope = 25_f32.to_radians();
    for (is_consistent, gain) in [(true, 0.0), (false, 0.0708)] {
        let mut rig = Rig::standing("source_surf").moving(-1000.0, 0.0, 0.0);
        (rig.tuning.consistent_landings, rig.tuning.ground_friction) = (is_consistent, 0.0);
        let normal = Vec3::new(slope.sin(), slope.cos(), 0.0);
        rig.world.0.push(Solid::behind_at(normal, Vec3::NEG_X));
        rig.ticks_until(|rig| !rig.state.is_grounded());
        near(rig.velocity().length() / 1000.0 - 1.0, gain, 0.003);
    }
}

#[test]
fn a_crouch_that_does_not_slow_air_input_does_not_slow_a_takeoff() {
    let mut rig = Rig::standing("source_surf").with(|rig| rig.command.crouch = true);
    rig.tuning.crouch_slows_air_input = false;
    rig.run(60).command.jump = true;
    near(
        rig.moving(0.0, 0.0, 400.0)
            .holding(FORWARD)
            .run(1)
            .velocity()
            .z,
        -30.0,
        0.01,
    );
}

#[test]
fn a_goldsrc_crouch_tap_pops_the_body_up() {
    let mut rig = Rig::standing("goldsrc").with(|rig| rig.command.crouch = true);
    rig.run(3).command.crouch = false;
    near(rig.run(1).position().y, 18.0, 0.05);
}

#[test]
fn a_gentle_jump_or_impulse_still_leaves_the_ground() {
    let mut rig = Rig::standing("source").with(|rig| rig.tuning.jump_speed = 1.5);
    assert!(rig.jump().1 >= 4.0);
    rig.state.apply_impulse(Vec3::Y);
    assert!(!rig.run(2).state.is_grounded());
}

#[test]
fn a_pitch_past_the_views_limit_swims_and_climbs_as_the_limit_does() {
    for (water, ladder) in [(WaterDepth::Eyes, None), (WaterDepth::Dry, Some(Vec3::Z))] {
        for sign in [1.0, -1.0] {
            let [past, at_limit] = [3.0, State::PITCH_LIMIT].map(|pitch| {
                let mut rig = Rig::falling("source").holding(FORWARD);
                (rig.surroundings.water, rig.surroundings.ladder) = (water, ladder);
                rig.command.pitch = pitch * sign;
                rig.run(30).velocity()
            });
            assert_eq!(past, at_limit);
            assert!(past.y * sign > 90.0, "{past}");
        }
    }
}

#[test]
fn an_updraft_lifts_an_idle_swimmer_whatever_the_sinking_and_swimming_speeds() {
    for preset in PRESET_NAMES {
        let rise = |sink_speed, swim_speed_scale| {
            let mut rig = Rig::falling(preset);
            (rig.tuning.sink_speed, rig.tuning.swim_speed_scale) = (sink_speed, swim_speed_scale);
            (rig.surroundings.water, rig.surroundings.push) = (WaterDepth::Eyes, Vec3::Y * 4.0);
            rig.run(30).state.velocity.y
        };
        assert!(rise(0.0, 0.8) > 0.2, "{preset}");
        assert_eq!([rise(5.0, 0.8), rise(1.0, 0.0)], [rise(0.0, 0.8); 2]);
    }
}
