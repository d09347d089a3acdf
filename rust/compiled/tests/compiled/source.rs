//! Source maps that are written from code.

use glam::{Vec2, Vec3};
use surf_compiled::library::Blend;
use surf_levels::{Action, Behavior, Kind};
use surf_specimens::places::{doors, town, yard};
use surf_specimens::{Solid, SourceMap, archives, assets};

use crate::support::*;

/// Under the sky's brush.
const ROOF: f32 = 1000.0;
/// Half a step of the lightmap's nine bits, for light up to 2.
const LIGHT_ROUNDING: f32 = 0.004;

fn every_kind() -> impl Iterator<Item = (String, Vec<u8>)> {
    [19, 20, 21, 25].into_iter().flat_map(|version| {
        let packed = SourceMap {
            lzma: Some(lzma),
            is_hdr_only: true,
            ..yard(version)
        };
        let plain = yard(version).write();
        let kinds = [
            ("bz2", bzip2(&plain)),
            ("plain", plain),
            ("LZMA and HDR", packed.write()),
        ];
        kinds.map(|(kind, file)| (format!("{version}, {kind}"), file))
    })
}

#[test]
fn every_version_and_packing_gives_the_same_level() {
    let expected = read(&yard(20));
    for (kind, file) in every_kind() {
        let level = surf_compiled::read(file, &options(&[])).unwrap();
        assert!(level.detailed() == expected.detailed(), "{kind}");
        let (looks, expected) = (level.looks(), expected.looks());
        assert!(looks.library == expected.library, "{kind}");
        assert!(
            looks.lightmaps[0].texels == expected.lightmaps[0].texels,
            "{kind}"
        );
        assert_eq!(looks.skybox.as_ref().unwrap().batches.len(), 1, "{kind}");
    }
}

#[test]
fn brushes_clips_displacements_entities_and_props_block_where_they_are() {
    let map = read(&yard(20));
    for (what, x, y, height) in [
        ("a brush", 32.0, 32.0, 8.0),
        ("a player clip", 332.0, 32.0, 32.0),
        ("a monster clip", 432.0, 32.0, 0.0),
        ("water", 532.0, 32.0, 0.0),
        ("a ladder", 632.0, 32.0, 56.0),
        ("a ramp", 100.0, 350.0, 200.0),
        ("a displacement's peak", -400.0 + 192.0, 264.0, 255.0),
        ("the diagonal from that peak", -400.0 + 160.0, 296.0, 131.5),
        (
            "a displacement that lets players through",
            -700.0 + 192.0,
            264.0,
            0.0,
        ),
        ("a turned door", 800.0, 90.0, 72.0),
        ("where that door would be unturned", 890.0, 0.0, 0.0),
        ("a trigger", -800.0, -200.0, 0.0),
        ("a turned prop", -100.0, -550.0, 75.0),
        ("a prop that is not solid", 350.0, -500.0, 0.0),
        ("a prop that blocks by its box", 550.0, -590.0, 150.0),
        ("a dynamic prop", -550.0, -800.0, 75.0),
    ] {
        assert_eq!(top(map.level(), x, y, ROOF), Some(height), "{what}");
    }
    let kicker = map
        .level()
        .entities
        .iter()
        .position(|entity| entity.name == "kicker");
    assert_eq!(
        map.level().entities[kicker.unwrap()].geometry.bodies.len(),
        1
    );
    assert_eq!(map.looks().props.last().unwrap().entity, kicker);
}

#[test]
fn a_bevel_counts_only_where_it_cuts_off_more_than_rounding() {
    for (distance, height) in [(399.5, 399.6), (390.0, 390.0)] {
        let mut map = yard(20);
        map.models[0][12].bevels.push([0.0, 0.0, 1.0, distance]);
        assert_eq!(top(read(&map).level(), 100.0, 499.7, ROOF), Some(height));
    }
}

#[test]
fn a_flat_piece_of_a_prop_blocks() {
    let mut map = yard(20);
    let mut sheet = Solid::wedge([0.0; 3], [100.0, 200.0, 150.0], "stone");
    sheet.faces.truncate(1);
    map.files = assets::model("ramp", &sheet);
    assert_eq!(top(read(&map).level(), -100.0, -550.0, ROOF), Some(75.0));
}

#[test]
fn entities_act_as_in_a_vmf() {
    let map = read(&yard(21));
    let level = map.level();
    let found = volumes(level);
    assert_eq!(found[0], ("water", Behavior::Water, at(532.0, 32.0, 24.0)));
    assert_eq!(
        found[1],
        ("ladder", Behavior::Ladder, at(632.0, 32.0, 28.0))
    );
    let Behavior::Teleport {
        destination: Some(far),
        ..
    } = found[2].1
    else {
        panic!("{found:?}");
    };
    assert_eq!(
        level.entities[far].placement.position,
        at(900.0, 900.0, 1.0)
    );
    let trigger = level
        .entities
        .iter()
        .find(|entity| entity.name == "trigger_teleport");
    let Kind::Volume(volume) = &trigger.unwrap().kind else {
        panic!()
    };
    assert_eq!(volume.effects[0].action, Action::SetGravity(0.5));
    assert_eq!(level.start.unwrap().position, at(0.0, -200.0, 1.0));
}

#[test]
fn a_missing_solid_prop_is_the_first_warning() {
    let first = &read(&yard(20)).level().warnings[0].clone();
    assert!(
        first.starts_with("Solid props are missing") && first.ends_with(": models/stock/rock.mdl."),
        "{first}"
    );
}

#[test]
fn faces_have_their_materials_and_their_light() {
    let map = read(&yard(20));
    let looks = map.looks();
    let face = |x| &looks.materials[spot(looks, x, 16.0, ROOF).unwrap().material];
    let material = |x| &looks.library.materials[face(x).found.unwrap()];
    let dim = spot(looks, 16.0, 32.0, ROOF).unwrap();
    assert!(
        dim.light.abs_diff_eq(Vec3::splat(0.25), LIGHT_ROUNDING),
        "{}",
        dim.light
    );
    assert!(
        dim.uv.abs_diff_eq(Vec2::new(0.25, -0.5), 1e-6),
        "{}",
        dim.uv
    );
    assert_eq!(
        looks.library.textures[material(16.0).texture.unwrap()].bytes[..4],
        [255, 0, 0, 255]
    );
    assert_eq!(face(116.0).name, "yard/blue", "a cube map's patch");
    assert_eq!(
        (face(216.0).found, face(216.0).average),
        (None, Some(SourceMap::AVERAGE.into()))
    );
    assert_eq!(
        spot(looks, 316.0, 16.0, ROOF).unwrap().height,
        0.0,
        "a clip is not drawn"
    );
    assert!(material(516.0).water.is_some() && material(-284.0).is_unlit);
    let blends = [-84.0, -184.0, -384.0].map(|x| material(x).blend);
    assert_eq!(
        blends,
        [Blend::Translucent, Blend::Additive, Blend::Cutout(0.5)]
    );
    assert_eq!(
        spot(looks, -208.0, 264.0, ROOF).unwrap().height,
        255.0,
        "a displacement"
    );
    assert!(
        looks
            .sky
            .as_ref()
            .unwrap()
            .faces
            .iter()
            .all(Option::is_some)
    );
}

#[test]
fn styles_add_up_unless_their_lamp_starts_off() {
    for (flags, lamp, expected) in [(0, 0, 1.5), (Solid::BUMPED, 0, 1.5), (0, 1, 0.5)] {
        let mut map = yard(20);
        map.models[0][1].flags = flags;
        map.models[0][1].light = vec![(0, [255, 255, 255, 255]), (32, [255, 255, 255, 0])];
        map.entities
            .push(format!("classname light; style 32; spawnflags {lamp}"));
        let light = spot(read(&map).looks(), 16.0, 32.0, ROOF).unwrap().light;
        assert!(
            light.abs_diff_eq(Vec3::splat(expected), LIGHT_ROUNDING),
            "{light}"
        );
    }
}

#[test]
fn light_that_fills_several_pages_stays_with_its_faces() {
    let mut map = doors(0);
    let slab = |index: u8| {
        let x = f32::from(index) * 8000.0 - 16000.0;
        let mut slab = Solid::cuboid([x, 0.0, -1.0], [x + 8000.0, 30000.0, 0.0], "stone");
        slab.light = vec![(0, [50 * index + 50, 0, 0, 0])];
        slab
    };
    map.models[0] = (0..4).map(slab).collect();
    let level = read(&map);
    assert!(level.looks().lightmaps.len() > 1);
    for index in 0..4 {
        let light = spot(
            level.looks(),
            index as f32 * 8000.0 - 15000.0,
            29000.0,
            ROOF,
        )
        .unwrap()
        .light;
        assert!(
            (light.x - (index + 1) as f32 * 50.0 / 255.0).abs() < LIGHT_ROUNDING,
            "{light}"
        );
    }
}

#[test]
fn a_map_that_leaks_into_its_skybox_is_drawn_whole() {
    let mut map = yard(20);
    map.entities[5] = "classname sky_camera; origin 0 0 500".into();
    assert!(read(&map).looks().skybox.is_none());
}

#[test]
fn loading_in_steps_reports_rising_progress() {
    let options = options(&[]);
    let mut task = surf_compiled::start(bzip2(&town(4).write()), &options);
    let mut seen = vec![0.0];
    while task.step().is_none() {
        seen.push(task.progress());
    }
    let largest_rise = seen
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .fold(0.0, f32::max);
    assert!(seen.is_sorted() && largest_rise < 0.1, "{seen:?}");
    assert_eq!(task.progress(), 1.0);
}

#[test]
fn an_archive_opens_the_map_of_its_name_or_else_the_first() {
    let files = [
        ("__MACOSX/maps/._run_1.0.bsp", b"\0\x05\x16\x07".to_vec()),
        ("maps/run_1.0.bsp", doors(1).write()),
        ("maps/run_1.1.bsp", doors(2).write()),
    ];
    let files = files.map(|(name, bytes)| (name.to_owned(), bytes)).into();
    for (name, count) in [("Run_1.1.pk3", 2), ("pack.pk3", 1), ("", 1)] {
        let mut options = options(&[]);
        options.file_name = name.to_owned();
        let map = surf_compiled::read(archives::zip(&files, None), &options).unwrap();
        assert_eq!(map.looks().entities.len(), count, "{name}");
    }
}
