//! Zone files, the names that maps give their own zones, and where a player begins.

use glam::{DVec3, Vec3};
use surf_levels::*;

use crate::support::*;

const START: Zone = Zone::Start { speed_limit: 0.0 };
const BHOPTIMER: &str = r#"[
    {"type": "start", "point_a": [0, 0, 1], "point_b": [256, 256, 129], "track": 0, "id": 7},
    {"type": "stage", "data": 2, "point_a": [900, 0, 1], "point_b": [800, 256, 129]},
    {"type": "end", "point_a": [1800, 0, 1], "point_b": [2000, 256, 129], "track": 0}
]"#;
const SURFTIMER: &str = "-- A dump; it's cut short
CREATE TABLE `ck_zones` (`mapname` varchar(54) NOT NULL, `zoneid` int(12) DEFAULT '-1');
INSERT INTO `ck_maptier` VALUES ('surf_hall', 1);
INSERT INTO `ck_zones` VALUES
('surf_other', 0, 1, 0, 9000, 0, 1, 9256, 256, 129, 0, 0, 0, 'It''s (a) \\'start;', 'None', 'player', 1, 0),
('surf_hall', 0, 1, 0, 256, 0, 129, 0, 256, 1, 0, 0, 0, NULL, 'None', 'player', 1, 0),
('surf_hall', 1, 3, 0, 800, 0, 1, 900, 256, 129, 0, 0, 0, NULL, 'None', 'player', 1, 0),
('surf_hall', 2, 2, 0, 1.8e3, 0, 1, 2000, 256, 129, 0, 0, 0, NULL, 'None', 'player', 1, 350);
";
const MOMENTUM: &str = r#"{"formatVersion": 1, "tracks": {"main": {"zones": {
    "segments": [
        {"checkpoints": [{"regions": [{"points": [[0,0],[256,0],[256,256],[0,256]], "bottom": 1, "height": 128}]}]},
        {"checkpoints": [{"regions": [{"points": [[800,0],[800,256],[900,256],[900,0]], "bottom": 1, "height": 128}]}]}
    ],
    "end": {"regions": [{"points": [[1800,0],[2000,0],[2000,256],[1800,256]], "bottom": 1, "height": 128}]}
}}}}"#;

fn block_of(min: [f64; 3], max: [f64; 3]) -> String {
    brush(&cuboid(min, max), "stone")
}

fn volume(class: &str, keys: &str, min: [f64; 3], max: [f64; 3]) -> String {
    entity(class, keys, &brush(&cuboid(min, max), "trigger"))
}

/// A floor at height 0 under a roof, from x = -1000, where the spawn is, to 2048.
fn hall(brushes: &str, entities: &str) -> Level {
    let shell = block_of([-1024.0, -512.0, -64.0], [2048.0, 512.0, 0.0])
        + &block_of([-1024.0, -512.0, 512.0], [2048.0, 512.0, 576.0]);
    let spawn = entity("info_player_start", "origin=-900 0 0", "");
    map_of(
        Game::Source,
        &(world(&(shell + brushes)) + &spawn + entities),
    )
}

fn add(level: &mut Level, zones: &str) -> Result<Vec<String>, Error> {
    ZoneFile::read(zones.as_bytes(), "Surf_Hall")?.add_to(level, &options())
}

fn hall_with(zones: &str) -> Level {
    let mut level = hall("", "");
    assert_eq!(add(&mut level, zones), Ok(Vec::new()));
    level
}

fn timers(level: &Level) -> Vec<(Zone, u32)> {
    let timer = |behavior| match behavior {
        Behavior::Timer { zone, track } => Some((zone, track)),
        _ => None,
    };
    behaviors(level).into_iter().filter_map(timer).collect()
}

/// bhoptimer's start and end, and more.
fn with_more(zones: &str) -> String {
    BHOPTIMER.replace("\n]", &format!(", {zones}]"))
}

fn row(kind: u32, number: u32, x: u32, group: u32, hook: &str, prespeed: u32) -> String {
    format!(
        "('surf_hall', 0, {kind}, {number}, {x}, 0, 1, {}, 99, 99, 0, 0, {group}, NULL, '{hook}', 'player', 1, {prespeed}),\n",
        x + 99
    )
}

#[test]
fn the_three_formats_give_the_same_level() {
    let level = hall_with(BHOPTIMER);
    assert_eq!(
        timers(&level),
        [(START, 0), (Zone::Stage(2), 0), (Zone::End, 0)]
    );
    let end = level.entities.last().unwrap();
    assert_eq!(end.name, "zone_end");
    assert_near(end.placement.position, at(1900.0, 128.0, 65.0));
    let size = Vec3::new(200.0, 128.0, 256.0);
    let center = Vec3::ZERO;
    assert_eq!(volumes(&level)[2].shapes, [Shape::Box { center, size }]);
    assert_near(level.start.unwrap().position, at(128.0, 128.0, 1.5));
    assert_eq!(hall_with(SURFTIMER), level);
    assert_eq!(hall_with(MOMENTUM), level);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let level = hall_with(BHOPTIMER);
    for text in [BHOPTIMER, SURFTIMER, MOMENTUM] {
        let wide = text.encode_utf16().flat_map(u16::to_le_bytes);
        for bytes in [
            format!("\u{feff}\n {}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            [0xff, 0xfe].into_iter().chain(wide).collect(),
        ] {
            let mut other = hall("", "");
            let file = ZoneFile::read(&bytes, "surf_hall").unwrap();
            file.add_to(&mut other, &options()).unwrap();
            assert_eq!(other, level);
        }
    }
    let by_name = "replace into game.CK_ZONES /* , */ (zonetype, `PointA_X`, pointa_y, pointa_z, pointb_x,
        pointb_y, pointb_z, prespeed, zonetypeid) values ('1', '0', 0, 1, 256, 256, 129, 0, 0),
        (3, 800, 0, 1, 900, 256, 129, 0, 0); # Then the end
        INSERT IGNORE INTO \"ck_zones\" (zonetype, pointa_x, pointa_y, pointa_z, pointb_x, pointb_y, pointb_z)
        VALUES (2.0, 1800, 0, 1, 2000, 256, 129)";
    assert_eq!(hall_with(by_name), level);
}

#[test]
fn surftimer_has_bonuses_speed_limits_checkpoints_and_respawns() {
    let mut level = hall("", "");
    let rows = [
        row(1, 0, 0, 0, "None", 290),
        row(4, 1, 200, 0, "None", 0),
        row(2, 0, 400, 0, "None", 0),
        row(1, 0, 600, 2, "None", 0),
        row(3, 0, 800, 2, "None", 0),
        row(4, 0, 1000, 2, "None", 0),
        row(6, 0, 1200, 2, "None", 0),
        row(0, 0, 1400, 0, "None", 0),
    ];
    assert_eq!(
        add(&mut level, &rows.concat()).unwrap(),
        ["these have no effect: checkpoints within stages (1), stop zones (1)"]
    );
    let limited = Zone::Start { speed_limit: 290.0 };
    assert_eq!(
        timers(&level),
        [
            (limited, 0),
            (Zone::Stage(3), 0),
            (Zone::End, 0),
            (START, 2),
            (Zone::Stage(2), 2)
        ]
    );
    let Some(Behavior::Teleport {
        destination,
        exit: Exit::Stop,
        ..
    }) = behaviors(&level).pop()
    else {
        panic!("no respawn zone");
    };
    let feet = level.entities[destination.unwrap()].placement.position;
    assert_near(feet, at(649.5, 49.5, 1.5));
}

#[test]
fn bhoptimer_has_teleports_spawns_and_stages_from_one() {
    let level = hall_with(&with_more(
        r#"{"type": "stage", "data": 1.0, "point_a": [500, 0, 1], "point_b": [600, 9, 99]},
        {"type": "customspawn", "dest": [40, 50, 2]},
        {"type": "teleport", "dest": [7, 8, 9], "point_a": [300, 0, 1], "point_b": [300, 99, 99]}"#,
    ));
    assert_eq!(timers(&level)[1], (Zone::Stage(3), 0));
    assert_eq!(timers(&level)[3], (Zone::Stage(2), 0));
    assert_near(level.start.unwrap().position, at(40.0, 50.0, 2.0));
    assert_near(
        level.entities.last().unwrap().placement.position,
        at(7.0, 8.0, 9.0),
    );
}

#[test]
fn a_hook_takes_the_shape_of_a_trigger_and_replaces_the_maps_own_zone() {
    let entities = volume("trigger_multiple", "targetname=Gate", [0.0; 3], [128.0; 3])
        + &volume(
            "trigger_multiple",
            "targetname=map_end",
            [300.0, 0.0, 0.0],
            [364.0; 3],
        )
        + &entity(
            "func_button",
            "hammerid=77",
            &block_of([500.0, 0.0, 0.0], [508.0, 8.0, 8.0]),
        );
    let mut level = hall("", &entities);
    let zones = r#"[{"type": "start", "form": 1, "target": "gate"},
        {"type": "end", "form": 3, "flags": 2, "target": "77"}]"#;
    assert_eq!(add(&mut level, zones), Ok(Vec::new()));
    assert_eq!(timers(&level), [(START, 0), (Zone::End, 0)]);
    let [gate, _, start, end] = volumes(&level)[..] else {
        panic!("not four volumes")
    };
    assert_eq!(start.shapes, gate.shapes);
    assert!(matches!(end.shapes[..], [Shape::Box { size, .. }] if size == Vec3::splat(104.0)));
}

#[test]
fn an_outline_with_a_notch_leaves_the_notch_out() {
    let notched = "[[0,0],[300,0],[300,300],[200,300],[200,100],[100,100],[100,300],[0,300]]";
    let level = hall_with(&MOMENTUM.replace("[[0,0],[256,0],[256,256],[0,256]]", notched));
    let area = |shape: &Shape| {
        let Shape::Hull { points, .. } = shape else {
            panic!("not a hull")
        };
        let size = points.iter().copied().reduce(Vec3::max).unwrap()
            - points.iter().copied().reduce(Vec3::min).unwrap();
        size.x * size.z
    };
    let areas: Vec<f32> = volumes(&level)[0].shapes.iter().map(area).collect();
    assert_eq!(areas, [30_000.0, 10_000.0, 30_000.0]);
    let feet = level.start.unwrap().position;
    assert!(
        -feet.z <= 100.0 || !(100.0..200.0).contains(&feet.x),
        "{feet}"
    );
}

#[test]
fn a_file_for_another_map_says_so_and_changes_nothing() {
    let pillar = block_of([1700.0, -99.0, 0.0], [2048.0, 300.0, 512.0]);
    let mut large = cuboid([1400.0, -400.0, 0.0], [2048.0, 500.0, 512.0]);
    large.push(plane(
        DVec3::new(1500.0, 0.0, 0.0),
        DVec3::new(-1.0, -0.1, 0.0),
    ));
    let elsewhere = BHOPTIMER
        .replace("[1800, 0, 1]", "[1800, 0, 600]")
        .replace("[2000, 256, 129]", "[2000, 256, 700]");
    let hooked = row(1, 0, 0, 0, "gone", 0);
    let others = SURFTIMER.replace("surf_hall", "surf_yard");
    for (brushes, zones, cause) in [
        (
            &*pillar,
            BHOPTIMER,
            "the end zone at (1900 128 65) is inside a solid",
        ),
        (
            &brush(&large, "stone"),
            BHOPTIMER,
            "the end zone at (1900 128 65) is inside a solid",
        ),
        (
            "",
            &elsewhere,
            "the end zone at (1900 128 650) is outside the map",
        ),
        (
            "",
            &hooked,
            "the start zone needs a trigger or button `gone`, which the map lacks",
        ),
        ("", &others, "its rows are for surf_other, surf_yard"),
        ("", "[]", "it has no zones"),
    ] {
        let mut level = hall(brushes, "");
        let error = add(&mut level, zones).unwrap_err();
        assert_eq!(
            error.cause,
            format!("the zone file does not fit this map: {cause}")
        );
        assert_eq!(level, hall(brushes, ""));
    }
}

#[test]
fn one_stray_zone_is_left_out_and_a_missing_end_is_told() {
    let mut level = hall("", "");
    let rows = row(1, 0, 0, 0, "None", 0) + &row(1, 0, 9000, 1, "None", 0);
    assert_eq!(
        add(&mut level, &rows).unwrap(),
        [
            "left out zones that do not fit this map: the bonus 1 start zone at (9050 50 50) is outside the map",
            "the main route has no end zone"
        ]
    );
    assert_eq!(timers(&level), [(START, 0)]);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let many = row(1, 0, 0, 0, "None", 0).repeat(limits::MAX_ZONES + 1);
    let corners = format!("[{}[0,0]]", "[1,1],".repeat(limits::MAX_ZONE_CORNERS));
    for (text, cause) in [
        (" ".to_owned(), "line 1: the file is empty"),
        ("<html>".to_owned(), "found neither JSON nor rows"),
        (
            BHOPTIMER[..100].to_owned(),
            "line 3: not bhoptimer's zones: EOF",
        ),
        ("[".repeat(100_000), "line 1: not bhoptimer's zones"),
        (
            BHOPTIMER.replace("[900, 0, 1]", "[900, 0]"),
            "line 3: not bhoptimer's zones: invalid length 2",
        ),
        (
            BHOPTIMER.replace("900", "9e30"),
            "zone 2: the coordinate 9e30 is over the limit",
        ),
        (
            BHOPTIMER.replace("\"data\": 2", "\"data\": -2"),
            "zone 2: `data` must be a whole number",
        ),
        (
            "{}".to_owned(),
            "line 1: not Momentum Mod's zones: missing field `tracks`",
        ),
        (
            MOMENTUM.replace("Version\": 1", "Version\": 2"),
            "`formatVersion` is 2",
        ),
        (
            MOMENTUM.replace("[[0,0],[256,0],[256,256],[0,256]]", &corners),
            "from 3 to 64 points, not 65",
        ),
        (
            SURFTIMER.replace("1.8e3", "1800,5"),
            "line 8: the row has 19 values for 18 columns",
        ),
        (
            SURFTIMER.replace("1.8e3", "NaN"),
            "line 8: `pointa_x` should be a number, not `NaN`",
        ),
        (
            SURFTIMER.replace("350);", "35"),
            "line 8: the file ends in the middle of a row",
        ),
        (
            SURFTIMER.replace("350);", "'35"),
            "line 8: a quote is never closed",
        ),
        (many, "line 1025: the map is over the limit of 1024 zones"),
        (
            " ".repeat(limits::MAX_ZONE_FILE_BYTES + 1),
            "over the limit of 16 MiB",
        ),
    ] {
        let error = ZoneFile::read(text.as_bytes(), "surf_hall")
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error} lacks {cause}");
    }
}

#[test]
fn no_damage_panics_or_gives_a_start_that_is_not_finite() {
    let mut random = fastrand::Rng::with_seed(16);
    let (level, mut fitted) = (hall("", ""), 0);
    for text in [BHOPTIMER, SURFTIMER, MOMENTUM].repeat(200) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = *random.choice(b"0099e-.,'\\`()[]\xc3 ").unwrap();
        }
        let mut level = level.clone();
        let file = ZoneFile::read(&bytes, "surf_hall");
        fitted += u32::from(
            file.and_then(|it| it.add_to(&mut level, &options()))
                .is_ok(),
        );
        assert!(level.start.unwrap().position.is_finite());
    }
    assert!((70..100).contains(&fitted), "{fitted} fitted");
}

fn start_in(brushes: &str, entities: &str) -> Placement {
    let zone = volume(
        "trigger_multiple",
        "targetname=map_start",
        [0.0; 3],
        [270.0; 3],
    );
    let mut level = hall(brushes, &(zone + entities));
    move_start_into_zone(&mut level, &options()).unwrap();
    level.start.unwrap()
}

#[test]
fn the_start_leaves_the_lobby_for_where_its_teleport_leads() {
    let door = volume(
        "trigger_teleport",
        "target=in",
        [-800.0, 0.0, 0.0],
        [-700.0, 64.0, 64.0],
    );
    let above = entity(
        "info_teleport_destination",
        "targetname=in;origin=40 50 300;angles=0 90 0",
        "",
    );
    let start = start_in("", &(door + &above));
    assert_near(start.position, at(40.0, 50.0, 0.5));
    assert_near(start.rotation * Vec3::NEG_Z, at(0.0, 1.0, 0.0));
}

#[test]
fn the_start_keeps_clear_of_solids_and_teleports() {
    let pillar = block_of([100.0, 0.0, 0.0], [170.0, 270.0, 512.0]);
    let trap = volume(
        "trigger_teleport",
        "target=x",
        [170.0, 0.0, 0.0],
        [270.0; 3],
    );
    assert_near(start_in(&pillar, &trap).position, at(75.0, 135.0, 0.5));

    let mut slope = cuboid([0.0; 3], [250.0, 250.0, 100.0]);
    slope.push(plane(DVec3::ZERO, DVec3::new(-1.0, 0.0, 4.0)));
    let feet = start_in(&brush(&slope, "stone"), "").position;
    assert!((feet.y - (135.0 + 17.0) / 4.0 - 0.5).abs() < 0.02, "{feet}");
}

#[test]
fn a_start_that_is_in_its_zone_or_has_none_stays() {
    let around = volume(
        "trigger_multiple",
        "targetname=s1_start",
        [-999.0, -50.0, 0.0],
        [0.0, 99.0, 99.0],
    );
    let bonus = volume(
        "trigger_multiple",
        "targetname=b1_start",
        [0.0; 3],
        [99.0; 3],
    );
    for entities in [around, bonus] {
        let mut level = hall("", &entities);
        move_start_into_zone(&mut level, &options()).unwrap();
        assert_near(level.start.unwrap().position, at(-900.0, 0.0, 0.0));
    }
}

#[test]
fn maps_name_their_own_zones() {
    let named = |name: &str| ("trigger_multiple", format!("targetname={name}"));
    for ((class, keys), zone) in [
        (named("map_start"), Some((START, 0))),
        (named("Start_Zone"), Some((START, 0))),
        (named("zone_map_end"), Some((Zone::End, 0))),
        (named("end_zone"), Some((Zone::End, 0))),
        (named("s1_start"), Some((START, 0))),
        (named("stage12_start"), Some((Zone::Stage(12), 0))),
        (named("map_cp2"), Some((Zone::Stage(3), 0))),
        (named("b3_start"), Some((START, 3))),
        (named("bonus2_end"), Some((Zone::End, 2))),
        (named("start"), None),
        (named("s2_end"), None),
        (named("map_start_music"), None),
        (("trigger_teleport", "targetname=s2_start".into()), None),
        (
            ("func_button", "target=counter_start".into()),
            Some((START, 0)),
        ),
        (
            ("func_button", "target=counter_off".into()),
            Some((Zone::End, 0)),
        ),
        (
            ("zone_timer_start", "track_number=2".into()),
            Some((START, 2)),
        ),
        (
            ("zone_timer_stage", "stage_number=4".into()),
            Some((Zone::Stage(4), 0)),
        ),
        (
            ("zone_timer_checkpoint", "checkpoint_number=3".into()),
            Some((Zone::Stage(3), 0)),
        ),
        (("df_trigger_start", String::new()), Some((START, 0))),
        (("df_trigger_finish", String::new()), Some((Zone::End, 0))),
        (("zone_timer_end", String::new()), Some((Zone::End, 0))),
    ] {
        let level = map_of(Game::Source, &(world("") + &trigger(class, &keys)));
        assert_eq!(timers(&level), Vec::from_iter(zone), "{class} {keys}");
    }
}
