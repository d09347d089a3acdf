//! Writes levels, and asks questions of them in map units and axes.

use glam::{DVec3, Vec3};
use surf_levels::*;

pub type Planes = Vec<[DVec3; 3]>;

/// One metre to the unit, so that results read as the file does.
pub fn options() -> Options {
    Options {
        scale: 1.0,
        ..Options::default()
    }
}

pub fn map(text: &str) -> Level {
    read(text.as_bytes(), Format::Map, &options()).unwrap()
}

pub fn map_of(game: Game, text: &str) -> Level {
    read(
        text.as_bytes(),
        Format::Map,
        &Options {
            game: Some(game),
            ..options()
        },
    )
    .unwrap()
}

pub fn vmf(entities: &str) -> Level {
    read(
        format!("world {{ }}\n{entities}").as_bytes(),
        Format::Vmf,
        &options(),
    )
    .unwrap()
}

/// Map axes to the level's.
pub fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, z, -y)
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(
        actual.abs_diff_eq(expected, 1e-3),
        "{actual} is not {expected}"
    );
}

/// Three points of the plane through `point` that faces along `normal`.
pub fn plane(point: DVec3, normal: DVec3) -> [DVec3; 3] {
    let (right, up) = normal.normalize().any_orthonormal_pair();
    [point + right * 64.0, point, point + up * 64.0]
}

/// The last face is the top.
pub fn cuboid(min: [f64; 3], max: [f64; 3]) -> Planes {
    DVec3::AXES
        .into_iter()
        .flat_map(|axis| [plane(min.into(), -axis), plane(max.into(), axis)])
        .collect()
}

pub fn cube() -> Planes {
    cuboid([0.0; 3], [64.0; 3])
}

pub fn points(face: &[DVec3; 3], [open, close]: [&str; 2]) -> String {
    face.map(|p| format!("{open}{} {} {}{close}", p.x + 0.0, p.y + 0.0, p.z + 0.0))
        .join(" ")
}

/// `rest` follows each face's three points.
pub fn raw_brush(planes: &Planes, rest: &str) -> String {
    let faces: String = planes
        .iter()
        .map(|face| format!("{} {rest}\n", points(face, ["( ", " )"])))
        .collect();
    format!("{{\n{faces}}}\n")
}

pub fn brush(planes: &Planes, material: &str) -> String {
    raw_brush(planes, &format!("{material} 0 0 0 1 1"))
}

/// `keys` is `key=value;key=value`.
fn quoted(keys: &str) -> String {
    let pairs = keys.split(';').filter_map(|pair| pair.split_once('='));
    pairs
        .map(|(key, value)| format!("\"{key}\" \"{value}\"\n"))
        .collect()
}

pub fn entity(class: &str, keys: &str, body: &str) -> String {
    format!("{{\n\"classname\" \"{class}\"\n{}{body}}}\n", quoted(keys))
}

pub fn world(body: &str) -> String {
    entity("worldspawn", "", body)
}

pub fn trigger(class: &str, keys: &str) -> String {
    entity(class, keys, &brush(&cube(), "trigger"))
}

pub fn block(name: &str, keys: &str, body: &str) -> String {
    format!("{name}\n{{\n{}{body}}}\n", quoted(keys))
}

/// `on_top` goes inside the last side.
pub fn solid(planes: &Planes, material: &str, on_top: &str) -> String {
    let side = |(index, face)| {
        let plane = points(face, ["(", ")"]);
        let keys =
            format!("plane={plane};material={material};uaxis=[1 0 0 8] 0.25;vaxis=[0 -1 0 0] 0.5");
        block(
            "side",
            &keys,
            if index + 1 == planes.len() {
                on_top
            } else {
                ""
            },
        )
    };
    block(
        "solid",
        "id=1",
        &planes.iter().enumerate().map(side).collect::<String>(),
    )
}

pub fn source_entity(class: &str, keys: &str) -> String {
    block("entity", &format!("classname={class};{keys}"), "")
}

pub fn source_trigger(class: &str, keys: &str, outputs: &str) -> String {
    let body = block("connections", outputs, "") + &solid(&cube(), "TOOLS/TOOLSTRIGGER", "");
    block(
        "entity",
        &format!("classname={class};spawnflags=1;{keys}"),
        &body,
    )
}

/// A 5 by 5 grid that begins at the cube's corner (0, 0), raised by 10 a row and 1 a column.
pub fn displacement(keys: &str) -> String {
    let rows = |name, cell: fn(usize, usize) -> String| {
        let row = |row| {
            format!(
                "row{row}={};",
                (0..5)
                    .map(|column| cell(row, column))
                    .collect::<Vec<_>>()
                    .join(" ")
            )
        };
        block(name, &(0..5).map(row).collect::<String>(), "")
    };
    let grids = rows("normals", |_, _| "0 0 1".into())
        + &rows("distances", |row, column| (10 * row + column).to_string());
    block(
        "dispinfo",
        &format!("power=2;startposition=[0 0 64];{keys}"),
        &grids,
    )
}

/// An arch along X from 0 to 256, 128 wide and 64 high, facing up.
pub fn arch(material: &str) -> String {
    let row = |x, z| format!("( ( {x} 0 {z} 0 0 ) ( {x} 64 {z} 0 0.5 ) ( {x} 128 {z} 0 1 ) )\n");
    format!(
        "{{\npatchDef2\n{{\n{material}\n( 3 3 0 0 0 )\n(\n{}{}{})\n}}\n}}\n",
        row(0, 0),
        row(128, 128),
        row(256, 0)
    )
}

/// A `.map` with one of everything.
pub fn rich_map() -> String {
    let mut ramp = cuboid([0.0, 0.0, 0.0], [512.0, 256.0, 400.0]);
    ramp.push(plane(DVec3::new(0.0, 0.5, 0.0), DVec3::new(0.0, -5.0, 4.0)));
    let matrix = raw_brush(
        &cube(),
        "( ( 0.015625 0 0 ) ( 0 0.015625 0 ) ) base/tile 0 0 0",
    );
    let body = [
        brush(&ramp, "base/ramp"),
        raw_brush(&cube(), "{fence [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"),
        brush(&cube(), "*water"),
        format!("{{\nbrushDef\n{matrix}}}\n"),
        arch("base/arch"),
    ];
    [
        world(&body.concat()),
        entity(
            "func_group",
            "_tb_type=_tb_layer;_tb_id=1;_tb_layer_omit_from_export=1",
            &brush(&cube(), "draft"),
        ),
        entity("info_player_start", "origin=0 0 100;angle=90", ""),
        entity("target_position", "origin=100 0 300;targetname=7", ""),
        entity("target_relay", "targetname=relay;target=clock", ""),
        entity("target_startTimer", "targetname=clock", ""),
        trigger("trigger_teleport", "target=7"),
        trigger("trigger_push", "target=7"),
        trigger("trigger_multiple", "target=relay"),
    ]
    .concat()
}

/// A `.vmf` with one of everything.
pub fn rich_vmf() -> String {
    let solids = solid(&cube(), "DEV/FLOOR", "")
        + &solid(&cube(), "NATURE/DIRT", &displacement("elevation=1"));
    let outputs = "OnTrigger=!activator,AddOutput,targetname late,0.09,-1;OnEndTouch=!activator,AddOutput,basevelocity 0 0 800,0,-1";
    [
        block("world", "classname=worldspawn", &solids),
        source_entity(
            "info_player_terrorist",
            "origin=0 0 100;angles=0 90 0;targetname=7",
        ),
        source_entity(
            "filter_activator_name",
            "targetname=is_late;filtername=late",
        ),
        source_entity(
            "filter_multi",
            "targetname=either;filtertype=1;Filter01=is_late",
        ),
        source_trigger("trigger_teleport", "target=7;filtername=either", ""),
        source_trigger("trigger_push", "pushdir=-90 0 0;speed=1000", ""),
        source_trigger(
            "trigger_multiple",
            "targetname=mod_zone_bonus_2_start;wait=0.1",
            outputs,
        ),
    ]
    .concat()
}

pub fn volumes(level: &Level) -> Vec<&Volume> {
    let found = level
        .entities
        .iter()
        .filter_map(|entity| match &entity.kind {
            Kind::Volume(volume) => Some(&**volume),
            _ => None,
        });
    found.collect()
}

pub fn behaviors(level: &Level) -> Vec<Behavior> {
    volumes(level)
        .iter()
        .map(|volume| volume.behavior)
        .collect()
}

pub fn geometries(level: &Level) -> impl Iterator<Item = &Geometry> {
    level
        .entities
        .iter()
        .map(|entity| &entity.geometry)
        .chain([&level.world])
}

pub fn blocks(level: &Level) -> bool {
    geometries(level).any(|geometry| !geometry.bodies.is_empty())
}

pub fn is_drawn(level: &Level) -> bool {
    geometries(level).any(|geometry| !geometry.meshes.is_empty())
}

pub fn has_warning(level: &Level, text: &str) -> bool {
    level.warnings.iter().any(|warning| warning.contains(text))
}

/// Twice the area, along the front of a clockwise triangle.
pub fn front([a, b, c]: [Vec3; 3]) -> Vec3 {
    (c - a).cross(b - a)
}
