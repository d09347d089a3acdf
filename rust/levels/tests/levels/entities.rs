use glam::Vec3;
use surf_levels::*;

use crate::support::*;

const START: Zone = Zone::Start { speed_limit: 0.0 };

/// Where the feet arrive, the velocity's rule, and whether the view is set.
fn teleport(level: &Level) -> (Vec3, Exit, bool) {
    let Behavior::Teleport {
        destination: Some(index),
        exit,
        sets_view,
        ..
    } = behaviors(level)[0]
    else {
        panic!("{level:?}")
    };
    (level.entities[index].placement.position, exit, sets_view)
}

#[test]
fn the_game_is_told_from_the_file() {
    let cases = [
        (world(&brush(&cube(), "a")), Game::Quake),
        (
            entity(
                "worldspawn",
                "wad=base.wad",
                &raw_brush(&cube(), "a 0 0 0 1 1 0 0 0"),
            ),
            Game::Quake,
        ),
        (
            world(&raw_brush(&cube(), "a 0 0 0 1 1 0 0 0")),
            Game::Quake2,
        ),
        (world(&brush(&cube(), "common/caulk")), Game::Quake3),
        (world(&arch("a")), Game::Quake3),
        (
            entity("worldspawn", "wad=c:\\valve\\halflife.wad", ""),
            Game::GoldSrc,
        ),
        (format!("// Game: Half-Life\n{}", world("")), Game::GoldSrc),
    ];
    for (text, game) in cases {
        assert_eq!(map(&text).game, game, "{text}");
    }
}

#[test]
fn spawns_stand_on_their_feet_and_face_their_way() {
    for (game, feet) in [
        (Game::Quake, 76.0),
        (Game::Quake3, 76.0),
        (Game::GoldSrc, 64.0),
        (Game::Source, 100.0),
    ] {
        let level = map_of(
            game,
            &entity("info_player_deathmatch", "origin=1 2 100;angle=90", ""),
        );
        let Entity {
            kind, placement, ..
        } = &level.entities[0];
        assert_eq!((kind, level.start), (&Kind::Spawn, Some(*placement)));
        assert_near(placement.position, at(1.0, 2.0, feet));
        assert_near(placement.rotation * Vec3::NEG_Z, at(0.0, 1.0, 0.0));
    }
}

#[test]
fn each_game_teleports_in_its_own_way() {
    let cases = [
        (Game::Quake, 103.0, Exit::Redirect(300.0)),
        (Game::Quake3, 77.0, Exit::Redirect(400.0)),
        (Game::GoldSrc, 101.0, Exit::Stop),
        (Game::Source, 100.0, Exit::Keep),
    ];
    for (game, feet, exit) in cases {
        for class in ["info_teleport_destination", "info_target"] {
            let text = trigger("trigger_teleport", "target=THERE")
                + &entity(class, "targetname=there;origin=0 0 100", "");
            assert_eq!(
                teleport(&map_of(game, &text)),
                (at(0.0, 0.0, feet), exit, true),
                "{game:?} {class}"
            );
        }
    }
}

#[test]
fn quake_2_teleports_from_a_pad() {
    let text = entity("misc_teleporter", "target=a;origin=0 0 0", "")
        + &entity("misc_teleporter_dest", "targetname=a;origin=0 0 100", "");
    assert_eq!(
        teleport(&map_of(Game::Quake2, &text)),
        (at(0.0, 0.0, 86.0), Exit::Stop, true)
    );
}

#[test]
fn source_keeps_the_view_by_flag_or_landmark() {
    let places = source_entity("info_target", "targetname=1")
        + &source_entity("info_target", "targetname=01;origin=5 0 0");
    let with = |keys| vmf(&(source_trigger("trigger_teleport", keys, "") + &places));
    assert_eq!(
        teleport(&with("target=01;spawnflags=33")),
        (at(5.0, 0.0, 0.0), Exit::Keep, false)
    );
    let portal = behaviors(&with("target=1;landmark=01"))[0];
    assert!(matches!(
        portal,
        Behavior::Teleport {
            destination: Some(1),
            landmark: Some(2),
            sets_view: false,
            turns: false,
            ..
        }
    ));
}

#[test]
fn a_teleport_to_nowhere_is_kept_with_a_warning() {
    let level = map(&trigger("trigger_teleport", "target=gone"));
    assert!(matches!(
        behaviors(&level)[..],
        [Behavior::Teleport {
            destination: None,
            ..
        }]
    ));
    assert_eq!(
        level.warnings,
        ["line 1: the target `gone` of a trigger_teleport does not exist"]
    );
}

#[test]
fn triggers_that_ignore_players_start_disabled() {
    let is_disabled = |level: Level| volumes(&level)[0].is_disabled;
    let named = trigger("trigger_teleport", "targetname=monsters");
    assert!(!is_disabled(map(&named)));
    let button = entity("func_button", "target=Monsters", "");
    assert!(is_disabled(map(&(named + &button))));
    assert!(is_disabled(vmf(&source_trigger(
        "trigger_push",
        "StartDisabled=1",
        ""
    ))));
    assert!(is_disabled(vmf(&source_trigger(
        "trigger_push",
        "spawnflags=8",
        ""
    ))));
    assert!(!is_disabled(vmf(&source_trigger(
        "trigger_push",
        "targetname=named;StartDisabled=0",
        ""
    ))));
}

#[test]
fn each_game_pushes_in_its_own_way() {
    let push = |game, keys| {
        behaviors(&map_of(
            game,
            &(trigger("trigger_push", keys) + &entity("info_null", "targetname=top", "")),
        ))[0]
    };
    assert!(
        matches!(push(Game::Quake, "angle=-1;speed=50"), Behavior::Launch(v) if v.abs_diff_eq(at(0.0, 0.0, 500.0), 0.01))
    );
    assert!(
        matches!(push(Game::Quake, "angle=180"), Behavior::Launch(v) if v.abs_diff_eq(at(-1e4, 0.0, 0.0), 0.01))
    );
    assert!(
        matches!(push(Game::GoldSrc, "angles=0 90 0;speed=70"), Behavior::Push(v) if v.abs_diff_eq(at(0.0, 70.0, 0.0), 0.01))
    );
    assert!(
        matches!(push(Game::Source, "pushdir=-90 0 0;speed=900"), Behavior::Push(v) if v.abs_diff_eq(at(0.0, 0.0, 900.0), 0.01))
    );
    assert_eq!(
        push(Game::Source, "speed=900;spawnflags=129"),
        Behavior::Impulse(at(900.0, 0.0, 0.0))
    );
    assert_eq!(
        push(Game::Quake3, "target=top"),
        Behavior::Arc {
            apex: 1,
            from_center: true
        }
    );
}

#[test]
fn source_gravity_is_kept() {
    let level = vmf(&source_trigger("trigger_gravity", "gravity=.25", ""));
    assert_eq!(
        behaviors(&level),
        [Behavior::Gravity {
            scale: 0.25,
            is_kept: true
        }]
    );
}

#[test]
fn timer_zones_follow_bhoptimer_and_momentum() {
    let cases = [
        ("trigger_multiple", "targetname=mod_zone_start", START, 0),
        ("trigger_multiple", "targetname=MOD_ZONE_END", Zone::End, 0),
        (
            "trigger_multiple",
            "targetname=mod_zone_checkpoint_2",
            Zone::Stage(3),
            0,
        ),
        (
            "trigger_multiple",
            "targetname=mod_zone_bonus_3_end",
            Zone::End,
            3,
        ),
        ("trigger_multiple", "targetname=climb_startzone", START, 0),
        ("func_button", "targetname=climb_endbutton", Zone::End, 0),
        (
            "trigger_momentum_timer_start",
            "track_number=1;speed_limit=350",
            Zone::Start { speed_limit: 350.0 },
            1,
        ),
        (
            "trigger_momentum_timer_stage",
            "zone_number=4",
            Zone::Stage(4),
            0,
        ),
        (
            "trigger_momentum_timer_checkpoint",
            "checkpoint=1",
            Zone::Stage(2),
            0,
        ),
        (
            "trigger_momentum_timer_stop",
            "track_number=-1",
            Zone::End,
            0,
        ),
    ];
    for (class, keys, zone, track) in cases {
        assert_eq!(
            behaviors(&vmf(&source_trigger(class, keys, ""))),
            [Behavior::Timer { zone, track }],
            "{keys}"
        );
    }
}

#[test]
fn a_defrag_trigger_does_all_that_its_targets_do() {
    let text = [
        trigger("trigger_multiple", "target=go"),
        trigger("trigger_multiple", "target=half"),
        entity("target_relay", "targetname=go;target=go", ""),
        entity("target_checkpoint", "targetname=half", ""),
        entity("target_push", "targetname=half;speed=5", ""),
    ];
    let level = map_of(Game::Quake3, &text.concat());
    let stage = Behavior::Timer {
        zone: Zone::Stage(2),
        track: 0,
    };
    assert_eq!(
        behaviors(&level),
        [Behavior::Plain, stage, Behavior::Launch(at(5.0, 0.0, 0.0))]
    );
    assert!(behaviors(&map(&rich_map())).contains(&Behavior::Timer {
        zone: START,
        track: 0
    }));
}

#[test]
fn other_entities_keep_their_keys_and_are_summed_up_once() {
    let entities = [
        source_entity("light", "_light=187,5 0 0"),
        source_entity("light", ""),
        source_entity("prop_static", "model=models/ramp.mdl;solid=6"),
        source_entity("prop_static", "model=models/fern.mdl;solid=0"),
    ];
    let level = vmf(&entities.concat());
    assert!(
        level.entities[0]
            .keys
            .contains(&("_light".into(), "187,5 0 0".into()))
    );
    let [summary] = &level.warnings[..] else {
        panic!("{:?}", level.warnings)
    };
    assert!(
        summary.starts_with("Solid props")
            && summary.contains("ramp.mdl (1)")
            && summary.contains("light (2)")
    );
    assert!(!summary.contains("fern"));
}

#[test]
fn every_class_in_the_fgd_is_understood() {
    let fgd = include_str!("../../../../addons/surf/trenchbroom/Surf/Surf.fgd");
    let declarations: Vec<&str> = fgd
        .lines()
        .filter(|line| line.starts_with("@Solid") || line.starts_with("@Point"))
        .collect();
    assert!(declarations.len() > 10);
    for line in declarations {
        let class = line.split(" = ").nth(1).unwrap().split(' ').next().unwrap();
        let body = if line.starts_with("@Solid") {
            brush(&cube(), "a")
        } else {
            String::new()
        };
        let level = map(&(entity(class, "target=there", &body)
            + &entity("surf_destination", "targetname=there", "")));
        // These act only through a circuit, which `read` does not make.
        let is_logic = [
            "func_door",
            "func_button",
            "func_plat",
            "trigger_multiple",
            "trigger_hurt",
        ]
        .contains(&class);
        assert_eq!(
            level.warnings.is_empty(),
            !is_logic,
            "{class}: {:?}",
            level.warnings
        );
    }
}
