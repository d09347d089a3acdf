//! The sample's level as real compilers made it, against the `.map` that they were given.

use surf_levels::{Format, Game};
use surf_specimens::{Files, archives};

use crate::support::*;

pub const FILES: [(&str, Game); 4] = [
    ("quarry_quake.bsp.bz2", Game::Quake),
    ("quarry_bsp2.bsp.bz2", Game::Quake),
    ("quarry_goldsrc.bsp.bz2", Game::GoldSrc),
    ("quarry_quake3.pk3", Game::Quake3),
];
/// Under the sky that closes the level for the compilers.
const ROOF: f32 = 900.0;
/// Map units. Compilers store planes in 32 bits.
const PLANE_ROUNDING: f32 = 0.05;

#[test]
fn every_format_blocks_and_is_drawn_where_its_source_is() {
    let source = include_bytes!("../../../../godot_project/levels/quarry.map");
    let source = surf_levels::read(source, Format::Map, &options(&[]).level).unwrap();
    for (name, game) in FILES {
        let map = surf_compiled::read(fixture(name), &options(&[])).unwrap();
        assert_eq!(map.level().game, game);
        let (mut rng, mut above_the_floor) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..400 {
            let (x, y) = (rng.f32() * 7500.0 - 500.0, rng.f32() * 7500.0 - 700.0);
            let expected = top(&source, x, y, ROOF).unwrap();
            let found = [
                top(map.level(), x, y, ROOF),
                spot(map.looks(), x, y, ROOF).map(|spot| spot.height),
            ];
            let is_near = |height: &Option<f32>| {
                height.is_some_and(|at| (at - expected).abs() < PLANE_ROUNDING)
            };
            assert!(
                found.iter().all(is_near),
                "{name} at {x}, {y}: {found:?}, not {expected}"
            );
            above_the_floor += usize::from(expected > -2500.0);
        }
        assert!(above_the_floor > 40, "{above_the_floor}");
        let names = |level| Vec::from_iter(volumes(level).into_iter().map(|volume| volume.0));
        assert_eq!(names(map.level()), names(&source), "{name}");
    }
}

#[test]
fn every_format_has_its_textures_and_a_shadow_under_the_first_ramp() {
    for (name, _) in FILES {
        let map = surf_compiled::read(fixture(name), &options(&[])).unwrap();
        let looks = map.looks();
        let [open, shaded] =
            [(7003.3, -807.7), (1003.3, 10.7)].map(|(x, y)| spot(looks, x, y, -2400.0).unwrap());
        assert!(
            open.light.x > 0.5 && shaded.light.x < 0.5 * open.light.x,
            "{name}: {} {}",
            open.light,
            shaded.light
        );
        let material = &looks.library.materials[looks.materials[open.material].found.unwrap()];
        assert!(
            material.texture.is_some() && !looks.sky_faces.is_empty(),
            "{name}"
        );
    }
}

#[test]
fn a_quake_3_patch_blocks_and_faces_outwards() {
    let map = surf_compiled::read(fixture("quarry_quake3.pk3"), &options(&[])).unwrap();
    // The middle of the arch that `compile_quarry` adds.
    assert_eq!(top(map.level(), -1000.0, -1000.0, ROOF), Some(-2496.0));
    assert_eq!(
        spot(map.looks(), -1000.0, -1000.0, ROOF).unwrap().height,
        -2496.0
    );
}

#[test]
fn a_shader_that_is_commented_out_does_not_count() {
    let floor = |files: &Files| {
        let map = surf_compiled::read(archives::zip(files, None), &options(&[])).unwrap();
        let looks = map.looks();
        let face = &looks.materials[spot(looks, 7003.3, -807.7, -2400.0).unwrap().material];
        looks.library.materials[face.found.unwrap()].clone()
    };
    let mut files = unpacked("quarry_quake3.pk3");
    let name = floor(&files).name;
    let script = format!(
        "//*** old\n/*\n{name}\n{{\nsurfaceparm nodraw\n}}\n*/\n{name} /* new */\n{{\ncull none\n}}\n"
    );
    files.push(("scripts/a.shader".into(), script.into()));
    let material = floor(&files);
    assert!(material.is_two_sided && !material.is_hidden, "{material:?}");
}
