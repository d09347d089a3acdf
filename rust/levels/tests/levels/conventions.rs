//! Each game's special keys, flags and materials, and references that lead nowhere.

use surf_levels::*;

use crate::support::*;

fn velocity(level: &Level) -> glam::Vec3 {
    match behaviors(level)[0] {
        Behavior::Launch(velocity) | Behavior::Push(velocity) | Behavior::Impulse(velocity) => {
            velocity
        }
        other => panic!("{other:?}"),
    }
}

fn source_brush(class: &str, keys: &str, material: &str) -> Level {
    let keys = format!("classname={class};{keys}");
    vmf(&block("entity", &keys, &solid(&cube(), material, "")))
}

#[test]
fn a_pad_points_up_unless_it_says_otherwise() {
    for (keys, expected) in [
        ("", at(0.0, 0.0, 600.0)),
        ("angles=0 0 0", at(600.0, 0.0, 0.0)),
        ("angle=90", at(0.0, 600.0, 0.0)),
    ] {
        assert_near(
            velocity(&map(&(world("") + &trigger("surf_jump_pad", keys)))),
            expected,
        );
    }
}

#[test]
fn a_yaw_of_minus_one_or_two_is_up_or_down_under_either_key() {
    for (keys, up) in [
        ("angle=-1", 1.0),
        ("angles=0 -1 0", 1.0),
        ("angles=0 -2 0", -1.0),
    ] {
        let text = world("") + &trigger("trigger_push", &format!("speed=50;{keys}"));
        assert_near(
            velocity(&map_of(Game::GoldSrc, &text)),
            at(0.0, 0.0, 50.0 * up),
        );
    }
}

#[test]
fn a_target_push_aims_from_itself() {
    let text = world("")
        + &trigger("trigger_multiple", "target=push")
        + &entity(
            "target_push",
            "targetname=push;target=top;origin=512 0 100",
            "",
        )
        + &entity("target_position", "targetname=top;origin=512 300 500", "");
    assert_near(
        velocity(&map_of(Game::Quake3, &text)),
        at(0.0, 300.0, 800.0),
    );
}

#[test]
fn momentums_push_takes_angles_or_a_vector() {
    for direction in ["-90 0 0", "0 0 1"] {
        let keys = format!("pushdir={direction};force=600");
        let level = vmf(&source_trigger("trigger_momentum_push", &keys, ""));
        assert_near(velocity(&level), at(0.0, 0.0, 600.0));
    }
}

#[test]
fn momentums_teleports_stop_and_redirect() {
    for (class, keys, expected) in [
        ("trigger_momentum_teleport", "mode=1", Exit::Stop),
        ("trigger_teleport", "VelocityMode=1", Exit::Stop),
        (
            "trigger_teleport",
            "VelocityMode=3;SetSpeed=400",
            Exit::Redirect(400.0),
        ),
        ("trigger_teleport", "mode=1", Exit::Keep),
    ] {
        let found = behaviors(&vmf(&source_trigger(class, keys, "")))[0];
        assert!(
            matches!(found, Behavior::Teleport { exit, .. } if exit == expected),
            "{keys}"
        );
    }
}

#[test]
fn everyone_passes_what_is_no_filter_and_gravity_has_none() {
    let nobody = source_entity("filter_activator_class", "targetname=f;filterclass=npc");
    for (class, keys, other) in [
        (
            "trigger_multiple",
            "",
            source_entity("info_target", "targetname=f"),
        ),
        (
            "trigger_multiple",
            "",
            source_entity("filter_activator_name", "targetname=f;filtername=!player"),
        ),
        ("trigger_gravity", "spawnflags=0", nobody),
    ] {
        let level = vmf(&(source_trigger(class, &format!("filtername=f;{keys}"), "") + &other));
        let volume = volumes(&level)[0];
        assert!(
            !volume.is_disabled && volume.filter == Filter::default(),
            "{other}"
        );
    }
}

#[test]
fn the_trigger_material_blocks_on_what_is_known_to_be_no_trigger() {
    for (class, expected) in [
        ("func_brush", true),
        ("func_detail", true),
        ("func_door", true),
        ("func_mystery", false),
    ] {
        let level = source_brush(class, "", "TOOLS/TOOLSTRIGGER");
        assert_eq!(
            (blocks(&level), is_drawn(&level)),
            (expected, false),
            "{class}"
        );
    }
}

#[test]
fn each_movers_flag_makes_it_passable() {
    for (class, keys) in [
        ("func_movelinear", "spawnflags=8"),
        ("func_tracktrain", "spawnflags=8"),
        ("func_rot_button", "spawnflags=1"),
        ("func_lod", "Solid=1"),
    ] {
        let [plain, flagged] = ["", keys].map(|keys| blocks(&source_brush(class, keys, "A")));
        assert!(plain && !flagged, "{class}");
    }
}

#[test]
fn a_lost_number_in_a_texture_matrix_is_a_warning() {
    for lost in ["nan", "-nan(ind)", "1.#QNAN", "inf"] {
        let matrix = raw_brush(
            &cube(),
            &format!("( ( {lost} 0 0 ) ( 0 1 {lost} ) ) stone 0 0 0"),
        );
        let level = map(&world(&format!("{{\nbrushDef\n{matrix}}}\n")));
        assert!(blocks(&level) && !level.warnings.is_empty(), "{lost}");
    }
}
