//! Reads maps, and asks questions of them in map units and axes.

use std::io::{Read, Write};
use std::path::Path;

use glam::{Vec2, Vec3, Vec3Swizzles};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use surf_compiled::looks::{Batch, Looks};
use surf_compiled::{CompiledLevel, Options};
use surf_levels::{Behavior, Kind, Level, Shape};
use surf_specimens::{Files, SourceMap};
use tempfile::TempDir;

/// One metre to the unit, so that results read as the file does.
pub fn options(game_folders: &[&Path]) -> Options {
    let mut options = Options::default();
    options.level.scale = 1.0;
    options.game_folders = game_folders.iter().map(Into::into).collect();
    options
}

pub fn read(map: &SourceMap) -> CompiledLevel {
    surf_compiled::read(map.write(), &options(&[])).unwrap()
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/compiled/fixtures/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// The files of a `.pk3`, or the map in a `.bz2`.
pub fn unpacked(name: &str) -> Files {
    let (file, mut files) = (fixture(name), Files::new());
    let mut add = |name: String, reader: &mut dyn Read| {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        files.push((name, bytes));
    };
    match zip::ZipArchive::new(std::io::Cursor::new(&file)) {
        Ok(mut zip) => (0..zip.len()).for_each(|index| {
            let mut entry = zip.by_index(index).unwrap();
            add(entry.name().to_owned(), &mut entry);
        }),
        Err(_) => add(
            "quarry.bsp".into(),
            &mut bzip2::read::BzDecoder::new(&file[..]),
        ),
    }
    files
}

pub fn folder(files: &Files) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn lzma(bytes: &[u8]) -> ([u8; 5], Vec<u8>) {
    let mut settings = LzmaOptions::with_preset(0);
    settings.dict_size = 4096;
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &settings, false).unwrap();
    writer.write_all(bytes).unwrap();
    (
        [settings.get_props(), 0, 16, 0, 0],
        writer.finish().unwrap(),
    )
}

pub fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut writer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

/// Map axes to the level's.
pub fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, z, -y)
}

/// The height of the highest thing that blocks under a point, to a hundredth of a unit.
pub fn top(level: &Level, x: f32, y: f32, below: f32) -> Option<f32> {
    let placed = level
        .entities
        .iter()
        .map(|entity| (&entity.geometry, entity.placement.position));
    let heights = placed
        .chain([(&level.world, Vec3::ZERO)])
        .flat_map(|(geometry, origin)| {
            let shapes = geometry.bodies.iter().flatten();
            shapes.flat_map(move |shape| {
                let heights = tops(shape, (at(x, y, 0.0) - origin).xz());
                heights.into_iter().map(move |height| height + origin.y)
            })
        });
    let highest = heights
        .filter(|&height| height < below)
        .max_by(f32::total_cmp);
    highest.map(|height| (height * 100.0).round() / 100.0)
}

fn tops(shape: &Shape, point: Vec2) -> Vec<f32> {
    match shape {
        Shape::Box { center, size } => {
            let is_over = (point - center.xz()).abs().cmple(size.xz() / 2.0).all();
            Vec::from_iter(is_over.then_some(center.y + size.y / 2.0))
        }
        Shape::Hull { center, points } => {
            let all = || points.iter().map(|&point| point + *center);
            let triples =
                all().flat_map(|a| all().flat_map(move |b| all().map(move |c| [a, b, c])));
            Vec::from_iter(
                triples
                    .filter_map(|triple| height_on(triple, point))
                    .max_by(f32::total_cmp),
            )
        }
        Shape::Triangles { corners, two_sided } => {
            let back = |[a, b, c]: [Vec3; 3]| height_on([a, c, b], point).filter(|_| *two_sided);
            let triangles = corners.as_chunks().0.iter();
            triangles
                .filter_map(|&triple| height_on(triple, point).or(back(triple)))
                .collect()
        }
    }
}

/// Each corner's share of a point, on a triangle that faces up.
fn shares([a, b, c]: [Vec3; 3], point: Vec2) -> Option<Vec3> {
    let areas =
        Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (q - p).xz().perp_dot(point - p.xz())));
    (areas.min_element() >= 0.0 && (b - a).xz().perp_dot((c - a).xz()) > 1.0)
        .then(|| areas / areas.element_sum())
}

fn height_on(triangle: [Vec3; 3], point: Vec2) -> Option<f32> {
    shares(triangle, point).map(|shares| shares.dot(triangle.map(|corner| corner.y).into()))
}

/// What is drawn at one point.
pub struct Spot {
    pub height: f32,
    pub material: usize,
    pub uv: Vec2,
    pub light: Vec3,
}

/// The highest of the world's faces that look up, under a point.
pub fn spot(looks: &Looks, x: f32, y: f32, below: f32) -> Option<Spot> {
    let point = Vec2::new(x, -y);
    let on = |batch: &Batch, corners: [usize; 3]| {
        let triangle = corners.map(|corner| batch.positions[corner]);
        let shares = shares(triangle, point)?;
        let mix = |values: &[Vec2]| {
            (0..3)
                .map(|at| values[corners[at]] * shares[at])
                .sum::<Vec2>()
        };
        let page = &looks.lightmaps[batch.lightmap];
        let texel = (mix(&batch.lightmap_uvs) * Vec2::new(page.width as f32, page.height as f32))
            .as_uvec2();
        let word = u32::from_le_bytes(
            page.texels.as_chunks().0[texel.y as usize * page.width + texel.x as usize],
        );
        Some(Spot {
            height: height_on(triangle, point)?,
            material: batch.material,
            uv: mix(&batch.uvs),
            light: Vec3::from([0, 9, 18].map(|shift| (word >> shift & 511) as f32))
                * 2_f32.powi((word >> 27) as i32 - 24),
        })
    };
    let spots = looks.world.iter().flat_map(|batch| {
        let triangles = batch.indices.as_chunks::<3>().0.iter();
        triangles.filter_map(|corners| on(batch, corners.map(|corner| corner as usize)))
    });
    spots
        .filter(|spot| spot.height < below)
        .max_by(|a, b| a.height.total_cmp(&b.height))
}

/// Each volume's name and behaviour, and where it is.
pub fn volumes(level: &Level) -> Vec<(&str, Behavior, Vec3)> {
    let volumes = level
        .entities
        .iter()
        .filter_map(|entity| match &entity.kind {
            Kind::Volume(volume) => Some((
                entity.name.as_str(),
                volume.behavior,
                entity.placement.position,
            )),
            _ => None,
        });
    volumes.collect()
}

#[track_caller]
pub fn assert_warns(level: &Level, text: &str) {
    assert!(
        level.warnings.iter().any(|warning| warning.contains(text)),
        "{:?}",
        level.warnings
    );
}
