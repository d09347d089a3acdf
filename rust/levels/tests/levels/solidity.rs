//! Collision follows solidity, not visibility.

use surf_levels::*;

use crate::support::*;

/// Whether it is drawn, whether it blocks, and its volumes.
fn nature(level: &Level) -> (bool, bool, Vec<Behavior>) {
    (is_drawn(level), blocks(level), behaviors(level))
}

#[test]
fn materials_decide_in_a_map() {
    use {Behavior::*, Game::*};
    let cases = [
        (Quake, "CLIP 0 0 0 1 1", false, true, None),
        (Quake, "skip 0 0 0 1 1", false, true, None),
        (Quake, "sky4 0 0 0 1 1", false, true, None),
        (Quake, "hint 0 0 0 1 1", false, false, None),
        (Quake, "*water1 0 0 0 1 1", true, false, Some(Water)),
        (Quake, "waterway 0 0 0 1 1", true, true, None),
        (GoldSrc, "!blue 0 0 0 1 1", true, false, Some(Water)),
        (Quake2, "e1u1/skip 0 0 0 1 1", false, false, None),
        (
            Quake2,
            "e1u1/blue 0 0 0 1 1 32 0 0",
            true,
            false,
            Some(Water),
        ),
        (
            Quake2,
            "e1u1/rungs 0 0 0 1 1 536870912 0 0",
            true,
            true,
            Some(Ladder),
        ),
        (Quake2, "e1u1/clip 0 0 0 1 1 131072 0 0", false, false, None),
        (Quake3, "base/tile 0 0 0 1 1 32 0 0", true, true, None),
        (Quake3, "common/caulk 0 0 0 1 1", false, true, None),
        (
            Quake3,
            "textures/common/slickclip 0 0 0 1 1",
            false,
            true,
            None,
        ),
        (Quake3, "base_trim/bevel 0 0 0 1 1", true, true, None),
        (Quake3, "sfx/hellfog 0 0 0 1 1", false, false, None),
        (Quake3, "sfx/beam 0 0 0 1 1", false, false, None),
        (Quake3, "base_trim/beam 0 0 0 1 1", true, true, None),
        (Quake3, "gothic/lava_block 0 0 0 1 1", true, true, None),
        (GoldSrc, "CONTENTWATER 0 0 0 1 1", true, false, Some(Water)),
        (GoldSrc, "NULL 0 0 0 1 1", false, true, None),
        (Quake3, "common/botclip 0 0 0 1 1", false, false, None),
        (Quake3, "liquids/calm 0 0 0 1 1", true, false, Some(Water)),
    ];
    for (game, face, drawn, solid, volume) in cases {
        let level = map_of(game, &world(&raw_brush(&cube(), face)));
        assert_eq!(
            nature(&level),
            (drawn, solid, Vec::from_iter(volume)),
            "{game:?} {face}"
        );
    }
}

#[test]
fn materials_decide_in_a_vmf() {
    let cases = [
        ("TOOLS/TOOLSPLAYERCLIP", false, true, None),
        ("tools\\toolsnodraw", false, true, None),
        ("TOOLS/TOOLSSKYBOX", false, true, None),
        ("TOOLS/TOOLSNPCCLIP", false, false, None),
        ("TOOLS/TOOLSSKIP", false, false, None),
        ("TOOLS/TOOLSBLACK", true, true, None),
        (
            "TOOLS/TOOLSINVISIBLELADDER",
            false,
            true,
            Some(Behavior::Ladder),
        ),
        ("NATURE/WATER_CANALS01", true, false, Some(Behavior::Water)),
        ("CONCRETE/WATERSTAINED_WALL", true, true, None),
    ];
    for (material, drawn, solid_, volume) in cases {
        let level = vmf(&block("world", "", &solid(&cube(), material, "")));
        assert_eq!(
            nature(&level),
            (drawn, solid_, Vec::from_iter(volume)),
            "{material}"
        );
    }
}

#[test]
fn classes_overrule_materials() {
    let cases = [
        ("func_detail", "", true, true),
        ("func_door", "", true, true),
        ("func_door", "spawnflags=8", true, false),
        ("func_illusionary", "", true, false),
        ("func_detail_illusionary", "", true, false),
        ("func_brush", "Solidity=0", true, true),
        ("func_brush", "Solidity=1", true, false),
        ("func_brush", "Solidity=0;StartDisabled=1", true, false),
        ("func_buyzone", "", false, false),
        ("func_water_analog", "", true, false),
        ("trigger_hurt", "", false, false),
    ];
    for (class, keys, drawn, solid_) in cases {
        let level = vmf(&block(
            "entity",
            &format!("classname={class};{keys}"),
            &solid(&cube(), "BRICK/RED", ""),
        ));
        assert_eq!(
            (is_drawn(&level), blocks(&level)),
            (drawn, solid_),
            "{class} {keys}"
        );
    }
}

#[test]
fn a_hidden_face_is_dropped_and_its_brush_still_blocks() {
    let level = map(&world(
        &brush(&cube(), "stone").replacen("stone", "skip", 1),
    ));
    assert_eq!(level.world.drawn_triangles().count(), 10);
    assert!(blocks(&level));
}

#[test]
fn guesses_about_water_are_reported_and_can_be_overruled() {
    let load = |material: &str, options: Options| {
        read(
            block("world", "", &solid(&cube(), material, "")).as_bytes(),
            Format::Vmf,
            &options,
        )
        .unwrap()
    };
    assert!(has_warning(&load("A/WATER", options()), "a/water"));
    assert!(blocks(&load(
        "A/WATER",
        Options {
            solid_materials: vec!["a/Water".into()],
            ..options()
        }
    )));
    assert_eq!(
        behaviors(&load(
            "A/GOO",
            Options {
                water_materials: vec!["a/goo".into()],
                ..options()
            }
        )),
        [Behavior::Water]
    );
    assert!(is_drawn(&load(
        "TOOLS/TOOLSCLIP",
        Options {
            draw_clip_brushes: true,
            ..options()
        }
    )));
}

#[test]
fn goldsrc_keys_make_water_ladders_and_passable_brushes() {
    let cases = [
        ("func_illusionary", "skin=-3", Some(Behavior::Water)),
        ("func_illusionary", "skin=-16", Some(Behavior::Ladder)),
        ("func_detail", "zhlt_noclip=1", None),
    ];
    for (class, keys, volume) in cases {
        // Only the sun tells which game this is.
        let sun = entity("light_environment", "", "");
        let level = map(&(entity(class, keys, &brush(&cube(), "a")) + &sun));
        assert_eq!(
            nature(&level),
            (true, false, Vec::from_iter(volume)),
            "{keys}"
        );
    }
}

#[test]
fn a_listed_material_is_passable() {
    let options = Options {
        passable_materials: vec!["LEAVES".into()],
        ..options()
    };
    let text = world(&brush(&cube(), "leaves"));
    let level = read(text.as_bytes(), Format::Map, &options).unwrap();
    assert_eq!(nature(&level), (true, false, vec![]));
}
