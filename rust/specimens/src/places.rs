//! Whole maps.

use std::path::Path;
use std::{fs, io};

use crate::{Files, Prop, Solid, SourceMap, Terrain, archives, assets};

const LIT: &str = "LightmappedGeneric";
/// A quarter of full light.
const DIM: [u8; 4] = [255, 255, 255, -2_i8 as u8];

/// One of everything, on a floor at zero.
pub fn yard(version: usize) -> SourceMap {
    let pad = |x: f32, top, material| Solid::cuboid([x, 0.0, 0.0], [x + 64.0, 64.0, top], material);
    let world = vec![
        Solid::cuboid([-1024.0, -1024.0, -16.0], [1024.0, 1024.0, 0.0], "yard/red"),
        pad(0.0, 8.0, "yard/red").lit_by(DIM),
        pad(100.0, 16.0, "maps/yard/yard/blue_10_-20_30"),
        pad(200.0, 24.0, "stock/concrete"),
        pad(300.0, 32.0, "tools/toolsplayerclip").holding(Solid::PLAYER_CLIP, Solid::NO_DRAW),
        pad(400.0, 40.0, "tools/toolsnpcclip").holding(Solid::MONSTER_CLIP, Solid::NO_DRAW),
        pad(500.0, 48.0, "yard/pool").holding(Solid::WATER, Solid::WARPS),
        pad(600.0, 56.0, "tools/toolsinvisibleladder").holding(Solid::LADDER, Solid::NO_DRAW),
        pad(-100.0, 8.0, "yard/glass"),
        pad(-200.0, 8.0, "yard/glow"),
        pad(-300.0, 8.0, "yard/sign").lit_by([0; 4]),
        pad(-400.0, 8.0, "yard/grate"),
        Solid::wedge([0.0, 200.0, 0.0], [600.0, 500.0, 400.0], "stock/ramp"),
        Solid::cuboid(
            [-1024.0, -1024.0, 2000.0],
            [1024.0, 1024.0, 2016.0],
            "tools/toolsskybox",
        )
        .holding(1, Solid::SKY),
        Solid::cuboid([-8.0, -8.0, -7900.0], [8.0, 8.0, -7890.0], "yard/blue"),
    ];
    let door = Solid::cuboid([0.0, -8.0, 0.0], [100.0, 8.0, 72.0], "yard/blue");
    let trigger = Solid::cuboid([-32.0; 3], [32.0; 3], "tools/toolstrigger");
    let mut heights = [[8.0; 5]; 5];
    heights[1][3] = 255.0;
    let terrain = |x: f32, is_solid| Terrain {
        base: Solid::cuboid([x, 200.0, -1.0], [x + 256.0, 456.0, 0.0], "yard/blend"),
        heights,
        is_solid,
    };
    let prop = |model: &str, x, yaw, solidity| Prop {
        model: format!("models/{model}.mdl"),
        origin: [x, -600.0, 0.0],
        yaw,
        solidity,
    };
    let entities = [
        "classname worldspawn; skyname yard",
        "classname info_player_terrorist; origin 0 -200 1; angles 0 90 0",
        "classname info_teleport_destination; targetname far; origin 900 900 1",
        "classname func_door; model *1; targetname door; origin 800 0 0; angles 0 90 0",
        "classname trigger_teleport; model *2; origin -800 -200 32; target far; spawnflags 1; \
         OnEndTouch !activator,AddOutput,gravity 0.5,0,-1",
        "classname sky_camera; origin 0 0 -8000; scale 16",
        "classname prop_dynamic; targetname kicker; model models/ramp.mdl; solid 6; origin -600 -900 0",
    ];
    SourceMap {
        version,
        models: vec![world, vec![door], vec![trigger]],
        terrain: vec![terrain(-400.0, true), terrain(-700.0, false)],
        props: vec![
            prop("ramp", 0.0, 90.0, 6),
            prop("ramp", 300.0, 0.0, 0),
            prop("ramp", 500.0, 0.0, 2),
            prop("stock/rock", 800.0, 0.0, 6),
        ],
        entities: entities.map(String::from).into(),
        files: yard_files(),
        ..SourceMap::default()
    }
}

fn yard_files() -> Files {
    let blue = [0, 0, 255, 255];
    let sides = ["rt", "lf", "bk", "ft", "up", "dn"];
    let sky = sides
        .map(|side| assets::paint(&format!("skybox/yard{side}"), "Sky", "", [255, 255, 0, 255]));
    let rest = [
        assets::paint("Yard/Red", LIT, "", [255, 0, 0, 255]),
        assets::paint("yard/blue", LIT, "", blue),
        assets::paint("yard/glass", LIT, "$translucent 1", [0, 0, 255, 128]),
        assets::paint("yard/glow", "UnlitGeneric", "$additive 1", blue),
        assets::paint("yard/sign", "UnlitGeneric", "", blue),
        assets::paint("yard/grate", LIT, "$alphatest 1", [0, 0, 255, 0]),
        vec![
            assets::vmt("yard/pool", "Water", "$fogcolor \"{0 90 160}\""),
            assets::vmt(
                "yard/blend",
                "WorldVertexTransition",
                "$basetexture yard/red\n$basetexture2 yard/blue",
            ),
        ],
        assets::model(
            "ramp",
            &Solid::wedge([0.0; 3], [100.0, 200.0, 150.0], "yard/blue"),
        ),
    ];
    [sky.concat(), rest.concat()].concat()
}

/// What the yard does not pack.
pub fn stock_files() -> Files {
    let rock = Solid::cuboid([0.0; 3], [50.0; 3], "stock/concrete");
    [
        assets::paint("stock/concrete", LIT, "", [0, 255, 255, 255]),
        assets::model("stock/rock", &rock),
    ]
    .concat()
}

/// About a megabyte for each of `size`, most of it textures and light, as in a modern map.
pub fn town(size: usize) -> SourceMap {
    const BRUSHES: usize = 40;
    const PROPS: usize = 5;
    const DXT1: usize = 13;
    let side = (size * BRUSHES).isqrt() + 1;
    let place =
        |index: usize| [index % side, index / side, index * 7 % 4].map(|cell| cell as f32 * 256.0);
    let brush = |index: usize| {
        let ([x, y, z], material) = (place(index), format!("town/{}", index / BRUSHES));
        let far = [x + 192.0 + (index % 5) as f32 * 64.0, y + 256.0, z + 192.0];
        [Solid::wedge, Solid::cuboid, Solid::cuboid][index % 3]([x, y, z], far, &material)
    };
    let prop = |index: usize| Prop {
        model: "models/ramp.mdl".to_owned(),
        origin: place(index * BRUSHES / PROPS),
        yaw: index as f32,
        solidity: 6,
    };
    let material = |index| {
        let name = format!("town/{index}");
        let texture = (
            format!("materials/{name}.vtf"),
            assets::vtf(1024, DXT1, &[0x55; 8]),
        );
        [
            assets::vmt(&name, LIT, &format!("$basetexture {name}")),
            texture,
        ]
    };
    let ramp = assets::model(
        "ramp",
        &Solid::wedge([0.0; 3], [100.0, 200.0, 150.0], "town/0"),
    );
    SourceMap {
        version: 25,
        models: vec![(0..size * BRUSHES).map(brush).collect()],
        props: (0..size * PROPS).map(prop).collect(),
        entities: vec![
            "classname worldspawn".into(),
            "classname info_player_start".into(),
        ],
        files: (0..size).flat_map(material).chain(ramp).collect(),
        ..SourceMap::default()
    }
}

/// A field of doors, each 32 units wide, 64 apart and 8 high.
pub fn doors(count: usize) -> SourceMap {
    let door = |index| {
        format!(
            "classname func_door; model *1; origin {} {} 0",
            index % 200 * 64,
            index / 200 * 64
        )
    };
    let floor = Solid::cuboid([-128.0, -128.0, -16.0], [-64.0, -64.0, 0.0], "stone");
    SourceMap {
        version: 20,
        models: vec![
            vec![floor],
            vec![Solid::cuboid([0.0; 3], [32.0, 32.0, 8.0], "stone")],
        ],
        entities: std::iter::once("classname worldspawn".to_owned())
            .chain((0..count).map(door))
            .collect(),
        ..SourceMap::default()
    }
}

/// Writes what the suites in Godot load. The large towns are for the benchmarks.
pub fn write_all(folder: &Path, with_large_towns: bool) -> io::Result<()> {
    let [directory, volume] = archives::vpk(&stock_files());
    let mut foggy = yard(20);
    (foggy.entities)
        .push("classname env_fog_controller; fogenable 1; fogcolor 0 255 0; fogend 100".into());
    fs::create_dir_all(folder.join("game"))?;
    fs::write(folder.join("game/stock_dir.vpk"), directory)?;
    fs::write(folder.join("game/stock_000.vpk"), volume)?;
    fs::write(
        folder.join("game/stock.wad"),
        archives::wad(&[("stone", [0, 255, 255])]),
    )?;
    fs::write(folder.join("yard.bsp"), yard(20).write())?;
    fs::write(folder.join("foggy.bsp"), foggy.write())?;
    fs::write(folder.join("doors.bsp"), doors(20_000).write())?;
    let sizes: &[usize] = if with_large_towns {
        &[8, 30, 300]
    } else {
        &[8]
    };
    (sizes.iter()).try_for_each(|&size| {
        fs::write(folder.join(format!("town_{size}.bsp")), town(size).write())
    })
}
