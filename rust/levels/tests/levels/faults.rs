use glam::DVec3;
use surf_levels::*;

use crate::support::*;

fn error(text: &str, format: Format) -> String {
    read(text.as_bytes(), format, &options())
        .unwrap_err()
        .to_string()
}

#[test]
fn a_malformed_map_names_its_line_and_cause() {
    let good = world(&brush(&cube(), "a"));
    let cases = [
        (String::new(), "line 1: the file is empty"),
        (
            good.replacen("a 0 0 0 1 1", "a 0 0 0 1,5 1", 1),
            "line 4: expected a number, found `1,5`",
        ),
        (
            good.replacen("( 0", "( nan", 1),
            "line 4: expected a number, found `nan`",
        ),
        (good.replacen("classname\"", "classname", 1), "line 2: "),
        (
            good.replacen(" \"worldspawn\"", "", 1),
            "line 2: the key `classname` lacks a value",
        ),
        (format!("{good}}}"), "line 12: expected `{`, found `}`"),
        (
            format!("{good}/* {good}"),
            "line 12: expected `{`, found the end of the file",
        ),
        (
            world("{\nterrainDef\n"),
            "line 4: `terrainDef` is not supported",
        ),
        (
            world(&arch("a").replace("( 3 3", "( 4 3")),
            "line 7: a patch's side must be an odd number",
        ),
        (
            world(&arch("a").replace("( 3 3", "( 1000000001 3")),
            "line 7: a patch's side must be an odd number from 3 to 255",
        ),
        ("{".repeat(100_000), "line 1: expected a face or `}`"),
        ("VBSP\n\0\0\x14".into(), "line 2: found a zero byte"),
    ];
    for (text, expected) in cases {
        let found = error(&text, Format::Map);
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_malformed_vmf_names_its_line_and_cause() {
    let good = block("world", "", &solid(&cube(), "A", &displacement("")));
    let cases = [
        (
            "versioninfo\n{\n}\n".into(),
            "line 3: the file ends without a `world` block",
        ),
        (
            "hello there".into(),
            "line 1: expected a block, found `hello`",
        ),
        (
            good.replacen("\"(", "\"(x ", 1),
            "line 8: `plane` needs 9 numbers, but has `x`",
        ),
        (
            good.replacen("\"plane\"", "\"plain\"", 1),
            "line 6: `side` has no `plane`",
        ),
        (
            good.replace("\"power\" \"2\"", "\"power\" \"30\""),
            "line 47: a displacement's power must be 1 to 4",
        ),
        (
            good.replace("\"0 1 2 3 4\"", "\"0 1\""),
            "line 61: `row0` needs 5 numbers, but has 2",
        ),
        (
            "a {\n".repeat(100_000),
            "line 101: blocks are nested deeper than 100 levels",
        ),
    ];
    for (text, expected) in cases {
        let found = error(&text, Format::Vmf);
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_file_cut_inside_any_entity_is_an_error() {
    let whole = [
        (world(&(brush(&cube(), "a") + &arch("a"))), Format::Map),
        (block("world", "", &solid(&cube(), "A", "")), Format::Vmf),
    ];
    for (text, format) in whole {
        for length in 0..text.trim_end().len() {
            let error = read(&text.as_bytes()[..length], format, &options()).unwrap_err();
            assert!(
                error
                    .line
                    .is_some_and(|line| line <= text[..length].split('\n').count()),
                "{error}"
            );
        }
    }
}

#[test]
fn a_degenerate_brush_is_skipped_with_its_line() {
    let open: Planes = cube()[..5].into();
    for bad in [
        open,
        cube()[..3].into(),
        cuboid([0.0; 3], [64.0, 64.0, 0.0]),
        cuboid([64.0; 3], [0.0; 3]),
        cuboid([0.0; 3], [1e30; 3]),
    ] {
        let in_map = map(&world(&(brush(&cube(), "a") + &brush(&bad, "a"))));
        let in_vmf = vmf(&block(
            "world",
            "",
            &(solid(&cube(), "A", "") + &solid(&bad, "A", "")),
        ));
        for (level, line) in [(in_map, 11), (in_vmf, 50)] {
            assert_eq!(level.world.bodies[0].len(), 1);
            assert!(
                has_warning(&level, &format!("line {line}: skipped a degenerate brush")),
                "{:?}",
                level.warnings
            );
        }
    }
}

#[test]
fn limits_refuse_by_name() {
    let faces = vec![plane(DVec3::ZERO, DVec3::Z); limits::MAX_BRUSH_FACES + 1];
    let too_many = "line 3: the brush is over the limit of 2048 faces";
    assert_eq!(error(&world(&brush(&faces, "a")), Format::Map), too_many);
    assert_eq!(
        error(&block("world", "", &solid(&faces, "A", "")), Format::Vmf),
        too_many
    );
    assert!(error(&"{}".repeat(limits::MAX_ENTITIES + 1), Format::Map).contains("200000 entities"));
    assert!(
        read(
            &vec![0; limits::MAX_FILE_BYTES + 1],
            Format::Map,
            &options()
        )
        .unwrap_err()
        .cause
        .contains("256 MiB")
    );
    let looped = entity(
        "func_group",
        "_tb_id=1;_tb_group=1;_tb_layer_omit_from_export=1",
        "",
    );
    assert!(error(&looped, Format::Map).contains("nested deeper than 100"));
}

#[test]
fn a_small_file_cannot_ask_for_endless_triangles() {
    let row = |row: usize| {
        format!(
            "({})",
            (0..255)
                .map(|column| format!("(0 0 {} 0 0)", (row + column) % 2 * 999))
                .collect::<String>()
        )
    };
    let patch = format!(
        "{{ patchDef2 {{ a ( 255 255 0 0 0 ) ({}) }} }}",
        (0..255).map(row).collect::<String>()
    );
    assert_eq!(
        error(&world(&patch), Format::Map),
        "line 3: the level is over the limit of 8000000 triangles"
    );
}

#[test]
fn a_bad_scale_is_named() {
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let error = read(
            world("").as_bytes(),
            Format::Map,
            &Options { scale, ..options() },
        )
        .unwrap_err();
        assert!(error.cause.ends_with(&format!("not {scale}")));
    }
}

#[test]
fn messages_stay_short_and_plain_whatever_the_file_holds() {
    let noisy: String = (0..500)
        .map(|n| {
            trigger(
                "trigger_teleport",
                &format!("target=\x1b[2J{n}{}", "x".repeat(999)),
            )
        })
        .collect();
    let level = map(&noisy);
    assert_eq!(
        level.warnings.last().unwrap(),
        "450 more warnings are not listed"
    );
    assert!(
        level
            .warnings
            .iter()
            .all(|warning| warning.len() < 200 && !warning.contains('\x1b'))
    );
}

#[test]
fn a_stray_brace_or_quote_cannot_hide_an_entity() {
    let spawn = source_entity("info_player_start", "");
    let nested = error(&block("world", "", &spawn), Format::Vmf);
    assert!(nested.starts_with("line 3: `entity` is inside"), "{nested}");
    let sign = source_entity("info_null", "message=5\" gap");
    let quoted = error(&format!("world {{ }}\n{sign}{spawn}{sign}"), Format::Vmf);
    assert!(quoted.contains("stray quote"), "{quoted}");
}

#[test]
fn a_lost_texture_number_is_only_a_warning() {
    for lost in ["nan", "-1.#IND", "-nan(ind)", "inf"] {
        let face = format!("a [ 1 0 0 {lost} ] [ 0 1 0 0 ] 0 1 1");
        let sides = solid(&cube(), "A", "").replace("[1 0 0 8]", &format!("[1 0 0 {lost}]"));
        for level in [
            map(&world(&raw_brush(&cube(), &face))),
            vmf(&block("entity", "classname=func_detail", &sides)),
        ] {
            assert!(blocks(&level) && is_drawn(&level), "{lost}");
            assert_eq!(level.warnings.len(), 6, "{:?}", level.warnings);
        }
    }
}
