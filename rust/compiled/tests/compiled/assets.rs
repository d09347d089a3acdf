//! Textures and materials, from the map and from the game folders.

use surf_compiled::CompiledLevel;
use surf_compiled::library::{Blend, Encoding, Material, Texture};
use surf_specimens::places::{doors, stock_files, yard};
use surf_specimens::{Files, Solid, SourceMap, archives, assets};

use crate::support::*;

/// A map whose one material is `stone`.
fn with_files(files: Files) -> CompiledLevel {
    read(&SourceMap { files, ..doors(0) })
}

fn stone(level: &CompiledLevel) -> (&Material, &Texture) {
    let looks = level.looks();
    let material = &looks.library.materials[looks.materials[0].found.unwrap()];
    (material, &looks.library.textures[material.texture.unwrap()])
}

#[test]
fn texture_formats_give_the_same_colour() {
    let half = |bits: [u16; 4]| bits.map(u16::to_le_bytes).concat();
    for (format, unit) in [
        (0, vec![255, 0, 0, 255]),
        (1, vec![255, 0, 0, 255]),
        (3, vec![0, 0, 255]),
        (12, vec![0, 0, 255, 255]),
        (17, vec![0, 0xf8]),
        (24, half([0x3c00, 0, 0, 0x3c00])),
    ] {
        let mut files = assets::paint("stone", "LightmappedGeneric", "", [0; 4]);
        files[1].1 = assets::vtf(4, format, &unit);
        assert_eq!(
            stone(&with_files(files)).1.bytes,
            [255, 0, 0, 255].repeat(16 + 4 + 1),
            "{format}"
        );
    }
    let mut files = assets::paint("stone", "LightmappedGeneric", "", [0; 4]);
    files[1].1 = assets::vtf(8, 15, &[7; 16]);
    let level = with_files(files);
    assert_eq!(
        (stone(&level).1.encoding, stone(&level).1.bytes.len()),
        (Encoding::Dxt5, 16 * 7)
    );
}

#[test]
fn a_material_as_authors_save_it_reads_as_a_clean_one() {
    for text in [
        "\u{feff}LightmappedGeneric\r\n{\r\n$BaseTexture \"Stone\"\r\n$Translucent 1\r\n}",
        "// A wall {\nlightmappedgeneric { $basetexture \"materials\\stone.vtf\" // this one\n $translucent \"1\"",
        "LightmappedGeneric\n{\n$basetexture stone\n$translucent 1\n$translucent 0 [$X360]\n}\n}\0",
        "LightmappedGeneric { $envmaptint \"[1 1 1}\" $basetexture stone $translucent 1 }",
        "LightmappedGeneric { $envmaptint \"{9 9 9\" $basetexture stone $translucent 1 }",
        "patch { include \"materials/base.vmt\" insert { $translucent 1 } }",
    ] {
        let mut files = assets::paint("stone", "", "", [1, 2, 3, 4]);
        files[0].1 = text.into();
        files.push(assets::vmt(
            "base",
            "LightmappedGeneric",
            "$basetexture stone",
        ));
        let level = with_files(files);
        assert_eq!(level.level().warnings, [""; 0], "{text}");
        assert_eq!(
            (stone(&level).0.blend, stone(&level).1.bytes[0]),
            (Blend::Translucent, 1),
            "{text}"
        );
    }
}

#[test]
fn a_bad_texture_material_or_model_costs_only_itself() {
    let huge = assets::vtf(8, 0, &[0; 4]).into_iter().enumerate();
    let huge = huge
        .map(|(at, byte)| if at == 17 { 0x7f } else { byte })
        .collect();
    for (path, bytes, cause) in [
        ("materials/yard/blue.vtf", b"VTF\0".to_vec(), "cut short"),
        (
            "materials/yard/blue.vtf",
            huge,
            "a side must be from 1 to 8192",
        ),
        (
            "materials/yard/blue.vmt",
            b"patch { include yard/blue }".to_vec(),
            "include each other",
        ),
        (
            "materials/yard/blue.vmt",
            b"a {".repeat(100_000),
            "Skipped materials/yard/blue.vmt",
        ),
        (
            "models/ramp.vvd",
            b"IDSV".to_vec(),
            "Skipped the meshes of models/ramp.mdl",
        ),
    ] {
        let mut map = yard(20);
        map.files.iter_mut().find(|file| file.0 == path).unwrap().1 = bytes;
        let level = read(&map);
        assert_warns(level.level(), cause);
        assert_eq!(
            top(level.level(), -100.0, -550.0, 1000.0),
            Some(75.0),
            "{cause}"
        );
        assert!(
            level
                .looks()
                .library
                .textures
                .iter()
                .any(|texture| texture.bytes[..2] == [255, 0])
        );
    }
}

#[test]
fn game_folders_supply_what_a_map_does_not_pack() {
    let [directory, volume] = archives::vpk(&stock_files());
    let packed = |folder: &str| {
        vec![
            (format!("{folder}a_dir.vpk"), directory.clone()),
            (format!("{folder}a_000.vpk"), volume.clone()),
        ]
    };
    let shouting = stock_files()
        .into_iter()
        .map(|(name, bytes)| (name.to_uppercase(), bytes));
    let mixed = stock_files().into_iter().enumerate();
    let mixed =
        mixed.map(|(at, (name, bytes))| (name.replace("stock", ["stock", "Stock"][at % 2]), bytes));
    for (files, entry) in [
        (stock_files(), ""),
        (shouting.collect(), ""),
        (mixed.collect(), ""),
        (
            vec![
                ("A_DIR.VPK".into(), directory.clone()),
                ("A_000.VPK".into(), volume.clone()),
            ],
            "",
        ),
        (packed(""), ""),
        (packed(""), "a_dir.vpk"),
        (packed("cstrike/"), ""),
        (
            vec![("a.pk3".into(), archives::zip(&stock_files(), None))],
            "",
        ),
    ] {
        let game = folder(&files);
        let level =
            surf_compiled::read(yard(20).write(), &options(&[&game.path().join(entry)])).unwrap();
        assert_eq!(
            top(level.level(), 820.0, -580.0, 1000.0),
            Some(50.0),
            "{}",
            files[0].0
        );
        let concrete = spot(level.looks(), 216.0, 16.0, 1000.0).unwrap().material;
        assert!(
            level.looks().materials[concrete].found.is_some(),
            "{}",
            files[0].0
        );
    }
}

#[test]
fn a_game_folder_that_is_missing_is_named() {
    let level = surf_compiled::read(yard(20).write(), &options(&["no/such/game".as_ref()]));
    assert_warns(
        level.unwrap().level(),
        "Skipped no/such/game: there is no such folder or archive",
    );
}

#[test]
fn no_name_leads_out_of_the_game_folders() {
    let outside = assets::paint("secret", "UnlitGeneric", "", [9; 4]);
    let disk = folder(&[outside, vec![("game/materials/empty".into(), Vec::new())]].concat());
    let (game, secret) = (
        disk.path().join("game"),
        disk.path().join("materials/secret"),
    );
    #[cfg(unix)]
    std::os::unix::fs::symlink(disk.path().join("materials"), game.join("materials/link")).unwrap();
    let is_found = |name: &str, folder| {
        let mut map = doors(0);
        map.models[0][0].material = name.to_owned();
        let level = surf_compiled::read(map.write(), &options(&[folder])).unwrap();
        level.looks().materials[0].found.is_some()
    };
    assert!(is_found("secret", disk.path()));
    for name in [
        "../../materials/secret",
        "..\\..\\materials\\secret",
        "link/secret",
        secret.to_str().unwrap(),
    ] {
        assert!(!is_found(name, &game), "{name}");
    }
}

#[test]
fn names_that_are_not_utf_8_find_their_own_files() {
    // Only names are respelled, since a file's contents have a checksum.
    let respelled = |mut file: Vec<u8>| {
        for at in 0..file.len() - 5 {
            match &file[at..at + 5] {
                b"wall1" => file[at + 4] = 0xe4,
                b"wall2" => file[at + 4] = 0xf6,
                _ => {}
            }
        }
        file
    };
    let mut map = doors(1);
    map.models[0][0].material = "wall1".into();
    map.models[1][0].material = "wall2".into();
    map.entities
        .push("classname prop_dynamic; model models/wall1.mdl; origin 500 0 0".into());
    map.files = assets::model("wall1", &Solid::cuboid([0.0; 3], [50.0; 3], "stone"));
    map.files.push(assets::vmt("wall1", "UnlitGeneric", ""));
    map.files
        .push(assets::vmt("wall2", "LightmappedGeneric", ""));
    let level = surf_compiled::read(respelled(map.write()), &options(&[])).unwrap();
    let looks = level.looks();
    let is_unlit =
        |face: usize| looks.library.materials[looks.materials[face].found.unwrap()].is_unlit;
    assert_eq!([0, 1].map(is_unlit), [true, false]);
    assert_eq!(top(level.level(), 520.0, 20.0, 1000.0), Some(50.0));
}

#[cfg(unix)]
#[test]
fn a_link_to_an_archive_elsewhere_is_followed_only_if_it_is_listed() {
    let [directory, volume] = archives::vpk(&stock_files());
    let disk = folder(&vec![
        ("a.pk3".into(), archives::zip(&stock_files(), None)),
        ("a_000.vpk".into(), volume),
        ("game/a_dir.vpk".into(), directory),
    ]);
    let game = disk.path().join("game");
    for name in ["a.pk3", "a_000.vpk"] {
        std::os::unix::fs::symlink(disk.path().join(name), game.join(name)).unwrap();
    }
    let with = |entry| surf_compiled::read(yard(20).write(), &options(&[entry])).unwrap();
    let rock = |map: &CompiledLevel| top(map.level(), 820.0, -580.0, 1000.0);
    let unlisted = with(&game);
    assert_eq!(rock(&unlisted), Some(0.0));
    assert_warns(
        unlisted.level(),
        "a.pk3: it is a link that leads out of its folder",
    );
    assert_warns(unlisted.level(), "a_000.vpk is missing");
    assert_eq!(rock(&with(&game.join("a.pk3"))), Some(50.0));
}
