//! Files that are cut, corrupt, unknown or too large.

use std::time::{Duration, Instant};

use fastrand::Rng;
use surf_compiled::CompiledLevel;
use surf_levels::Shape;
use surf_specimens::places::{doors, stock_files, yard};
use surf_specimens::{Files, Solid, SourceMap, archives, assets};

use crate::quarry;
use crate::support::*;

fn cause(file: Vec<u8>) -> String {
    surf_compiled::read(file, &options(&[]))
        .err()
        .unwrap()
        .cause
}

fn offset_of(file: &[u8], lump: usize) -> usize {
    u32::from_le_bytes(file.as_chunks().0[2 + 4 * lump]) as usize
}

fn with(mut file: Vec<u8>, at: usize, number: u32) -> Vec<u8> {
    file[at..at + 4].copy_from_slice(&number.to_le_bytes());
    file
}

#[test]
fn each_refusal_names_its_cause() {
    let good = yard(20).write();
    let packed = SourceMap {
        lzma: Some(lzma),
        ..yard(20)
    }
    .write();
    let in_lump =
        |file: &[u8], lump, at, number| with(file.to_vec(), offset_of(file, lump) + at, number);
    let vast = with(good[..1036].to_vec(), 12, 0x7000_0000);
    for (file, expected) in [
        (Vec::new(), "the file is empty"),
        (
            b"<!DOCTYPE html><title>404".to_vec(),
            "it begins `<!DOCTYPE html><`",
        ),
        (
            with(good.clone(), 4, 17),
            "Source maps of version 17 are not supported",
        ),
        (
            b"IBSP&\0\0\0".to_vec(),
            "compiled Quake 2 maps are not supported",
        ),
        (good[..500].to_vec(), "the map's header is cut short"),
        (good[..good.len() - 1].to_vec(), "and its header needs"),
        (
            bzip2(&good)[..900].to_vec(),
            "the .bz2 is cut short or corrupt",
        ),
        (
            archives::zip(&stock_files(), None),
            "the archive holds no .bsp",
        ),
        (bzip2(&vast), "over the limit of 1536 MiB"),
        (
            in_lump(&packed, 1, 4, 600 << 20),
            "the lump of planes has 629145600 bytes, over the limit",
        ),
        (
            in_lump(&packed, 1, 4, 20_000),
            "the lump of planes cannot be unpacked",
        ),
        (
            in_lump(&good, 5, 4, 0),
            "over the limit of 8000000 steps through its tree",
        ),
        (
            in_lump(&good, 18, 0, 9999),
            "the lump of brushes' sides is cut short or corrupt",
        ),
        (
            in_lump(&good, 3, 0, f32::NAN.to_bits()),
            "has a point that is too far away",
        ),
        (
            in_lump(&good, 0, 0, 0x2121_2121),
            "in the map's entities, line 1",
        ),
        (doors(200_000).write(), "over the limit of 200000 entities"),
    ] {
        let cause = cause(file);
        assert!(cause.contains(expected), "{cause}");
    }
}

/// Appends a lump, and points the directory's entry at `entry` to it.
fn with_lump(file: Vec<u8>, entry: usize, lump: &[u8]) -> Vec<u8> {
    let at = file.len() as u32;
    let file = with(with(file, entry, at), entry + 4, lump.len() as u32);
    [&file, lump].concat()
}

fn number_at(file: &[u8], at: usize) -> usize {
    u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize
}

fn quarry_map(name: &str) -> Vec<u8> {
    let mut files = unpacked(name).into_iter();
    files.find(|file| file.0.ends_with(".bsp")).unwrap().1
}

#[test]
fn a_vast_face_is_refused_before_it_is_built() {
    const CORNERS: usize = 3_000_003;
    let (source, zeros) = (yard(25).write(), vec![0; 4 * CORNERS]);
    let count = offset_of(&source, 7) + 12;
    let source = with_lump(with(source, count, CORNERS as u32), 8 + 16 * 13, &zeros);
    let mut quake3 = with_lump(quarry_map("quarry_quake3.pk3"), 8 + 8 * 11, &zeros);
    let [faces, length] = [0, 4].map(|field| number_at(&quake3, 8 + 8 * 13 + field));
    for face in (faces..faces + length).step_by(104) {
        quake3 = with(with(quake3, face + 20, 0), face + 24, CORNERS as u32);
    }
    for file in [source, quake3] {
        let cause = cause(file);
        assert!(cause.contains("1000000 triangles to a face"), "{cause}");
    }
}

#[test]
fn a_vast_lump_is_refused_in_every_format() {
    const LENGTH: usize = 513 << 20;
    for (name, entry) in [
        ("quarry_quake.bsp.bz2", 4 + 8 * 8),
        ("quarry_quake3.pk3", 8 + 8 * 11),
    ] {
        // Zeros that nothing touches take no memory.
        let (map, mut file) = (quarry_map(name), vec![0; 2 * LENGTH]);
        file[..map.len()].copy_from_slice(&map);
        let cause = cause(with(file, entry + 4, LENGTH as u32));
        assert!(cause.contains("over the limit of 512 MiB"), "{cause}");
    }
    let mut map = doors(0);
    map.entities[0] += &format!("; message {}", "a".repeat(64 << 20));
    let cause = cause(map.write());
    assert!(cause.contains("over the limit of 64 MiB"), "{cause}");
}

#[test]
fn textures_cannot_multiply_by_sharing_their_pixels() {
    const ENTRY: usize = 4 + 8 * 2;
    const SIDE: usize = 512;
    let map = quarry_map("quarry_quake.bsp.bz2");
    let count = number_at(&map, number_at(&map, ENTRY));
    let header = |number| 4 + 4 * count + 40 * number;
    let mut lump = with(vec![0; header(count) + SIDE * SIDE], 0, count as u32);
    for number in 0..count {
        let at = header(number);
        lump[at] = b'a' + number as u8;
        let fields = [
            (4 + 4 * number, at),
            (at + 16, SIDE),
            (at + 20, SIDE),
            (at + 24, header(count) - at),
        ];
        for (at, value) in fields {
            lump = with(lump, at, value as u32);
        }
    }
    let map = surf_compiled::read(with_lump(map, ENTRY, &lump), &options(&[])).unwrap();
    assert!(map.looks().library.textures.len() <= 1);
    assert_warns(map.level(), "the texture is cut short or corrupt");
}

#[test]
fn an_archive_of_false_ends_is_not_searched_for_each() {
    let one = archives::zip(&vec![("a".into(), Vec::new())], None);
    let cause = cause(one[one.len() - 22..].repeat(20_000));
    assert!(cause.contains("its directory cannot be found"), "{cause}");
}

#[test]
fn skins_count_against_the_limit_on_models() {
    let (mut map, solid) = (doors(0), Solid::wedge([0.0; 3], [8.0; 3], "stone"));
    for name in 0..9 {
        map.files
            .extend(assets::repeated_model(&name.to_string(), &solid, 1024));
        map.entities
            .push(format!("classname prop_dynamic; model models/{name}.mdl"));
    }
    let map = read(&map);
    assert_eq!(map.looks().library.models.len(), 7);
    assert_warns(
        map.level(),
        "Skipped models/8.mdl: the map is over the limit",
    );
}

fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    const EDGES: [u32; 8] = [
        0,
        1,
        0xffff,
        0x7fff_ffff,
        0x8000_0000,
        u32::MAX,
        0x7fc0_0000,
        0x7f7f_ffff,
    ];
    for _ in 0..rng.usize(1..6) {
        if bytes.len() < 8 {
            return;
        }
        // Headers are small, and hold most of the offsets.
        let reach = if rng.u8(..5) == 0 {
            bytes.len().min(256)
        } else {
            bytes.len()
        };
        let at = rng.usize(..reach - 4);
        match rng.u8(..40) {
            0 => bytes.truncate(at),
            1..12 => bytes[at] = rng.u8(..),
            12..20 => bytes[at] ^= 1 << rng.u8(..8),
            _ => bytes[at & !3..][..4]
                .copy_from_slice(&EDGES[rng.usize(..EDGES.len())].to_le_bytes()),
        }
    }
}

/// The engine would log an error, or worse, for any of this.
fn assert_sound(map: &CompiledLevel) {
    let (level, looks) = (map.level(), map.looks());
    let parts = level
        .entities
        .iter()
        .map(|entity| &entity.geometry)
        .chain([&level.world]);
    for shape in parts.flat_map(|part| &part.bodies).flatten() {
        assert!(match shape {
            Shape::Box { center, size } => center.is_finite() && size.is_finite(),
            Shape::Hull { points, .. }
            | Shape::Triangles {
                corners: points, ..
            } => points.iter().all(|point| point.is_finite()),
        });
    }
    for batch in looks
        .entities
        .values()
        .flat_map(|entity| &entity.batches)
        .chain(&looks.world)
    {
        assert!(
            batch
                .positions
                .iter()
                .chain(&batch.normals)
                .all(|point| point.is_finite())
        );
        assert!(
            batch
                .uvs
                .iter()
                .chain(&batch.lightmap_uvs)
                .all(|uv| uv.is_finite())
        );
        assert!(
            batch
                .indices
                .iter()
                .all(|&index| (index as usize) < batch.positions.len())
        );
    }
    for mesh in looks.library.models.iter().flat_map(|model| &model.meshes) {
        assert!(mesh.positions.iter().all(|point| point.is_finite()));
        assert!(
            mesh.indices
                .iter()
                .all(|&index| (index as usize) < mesh.positions.len())
        );
    }
    assert!(
        looks
            .props
            .iter()
            .all(|prop| prop.transform.is_finite() && prop.light.is_finite())
    );
}

/// Returns how many of the damaged files still gave a level.
fn read_damaged_files(seeds: impl Iterator<Item = u64>) -> usize {
    let quarries = quarry::FILES.map(|(name, _)| unpacked(name));
    let [directory, volume] = archives::vpk(&stock_files());
    let stock = [
        ("a_dir.vpk", directory),
        ("a_000.vpk", volume),
        ("a.wad", archives::wad(&[("rock", [1; 3])])),
    ];
    let stock: Files = stock.map(|(name, bytes)| (name.to_owned(), bytes)).into();
    let gives_a_level = |&seed: &u64| {
        let rng = &mut Rng::with_seed(seed);
        let damage_one = |rng: &mut Rng, files: &mut Files| {
            let index = rng.usize(..files.len());
            damage(rng, &mut files[index].1);
        };
        let mut map = yard([19, 20, 21, 25][rng.usize(..4)]);
        // Otherwise the floor's light would be nearly all of the file.
        map.models[0][0].light.clear();
        map.models[0][12].light.clear();
        let (mut game, kind) = (None, rng.u8(..20));
        let file = match kind {
            0..2 => {
                let mut files = quarries[rng.usize(..quarries.len())].clone();
                damage_one(rng, &mut files);
                archives::zip(&files, None)
            }
            2..4 => {
                let mut files = stock.clone();
                damage_one(rng, &mut files);
                game = Some(folder(&files));
                map.write()
            }
            4..10 => {
                (0..6).for_each(|_| damage_one(rng, &mut map.files));
                map.write()
            }
            _ => {
                map.lzma = (kind == 10).then_some(lzma as _);
                let mut file = if kind == 11 {
                    bzip2(&map.write())
                } else {
                    map.write()
                };
                damage(rng, &mut file);
                file
            }
        };
        let options = options(&Vec::from_iter(game.as_ref().map(|game| game.path())));
        let outcome =
            std::panic::catch_unwind(|| surf_compiled::read(file, &options).inspect(assert_sound));
        outcome.unwrap_or_else(|_| panic!("seed {seed}")).is_ok()
    };
    seeds.filter(gives_a_level).count()
}

#[test]
fn a_damaged_file_gives_a_sound_level_or_an_error() {
    let levels = read_damaged_files(0..400);
    assert!(
        (100..360).contains(&levels),
        "{levels} of 400 is too one-sided to test both"
    );
}

#[test]
#[ignore = "takes five minutes"]
fn fuzz() {
    let (end, first_seed) = (
        Instant::now() + Duration::from_secs(300),
        fastrand::u64(..u64::MAX / 2),
    );
    let mut files = 0;
    let levels = read_damaged_files(
        (first_seed..)
            .take_while(|_| Instant::now() < end)
            .inspect(|_| files += 1),
    );
    println!("{files} damaged files from seed {first_seed}; {levels} still gave a level");
}
