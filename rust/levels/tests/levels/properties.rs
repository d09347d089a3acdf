//! Seeded tests over random brushes and damaged files.

use std::time::{Duration, Instant};

use fastrand::Rng;
use glam::{DVec3, Vec3};
use surf_levels::*;

use crate::support::*;

fn random_vector(rng: &mut Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| rng.f64() * 2.0 - 1.0))
}

/// A box with corners cut off at random, some by planes a hair apart.
fn random_brush(rng: &mut Rng, center: DVec3) -> Planes {
    let mut planes = cuboid((center - 300.0).into(), (center + 300.0).into());
    for _ in 0..rng.usize(..20) {
        let (normal, distance) = (random_vector(rng).normalize(), 20.0 + 400.0 * rng.f64());
        planes.push(plane(center + normal * distance, normal));
        if rng.u8(..4) == 0 {
            planes.push(plane(
                center + normal * distance,
                normal + random_vector(rng) * 10_f64.powi(-rng.i32(3..13)),
            ));
        }
    }
    rng.shuffle(&mut planes);
    planes
}

#[test]
fn any_convex_brush_comes_out_closed_and_on_its_planes() {
    let mut rng = Rng::with_seed(1);
    for case in 0..500 {
        let center = random_vector(&mut rng) * 16000.0;
        let planes = random_brush(&mut rng, center);
        // As an entity, its corners come back relative to its origin and so keep their digits.
        let origin = format!("origin={} {} {}", center.x, center.y, center.z);
        let level = map(&entity("func_wall", &origin, &brush(&planes, "a")));
        let geometry = &level.entities[0].geometry;
        let in_source = vmf(&block(
            "entity",
            &format!("classname=func_wall;{origin}"),
            &solid(&planes, "a", ""),
        ));
        assert_eq!(
            geometry.bodies, in_source.entities[0].geometry.bodies,
            "case {case}"
        );

        let (mut leak, mut area) = (Vec3::ZERO, 0.0);
        for triangle in geometry.drawn_triangles() {
            leak += front(triangle);
            area += front(triangle).length();
            // A triangle narrower than the rounding of its corners to 32 bits has no front.
            let longest = (0..3)
                .map(|at| triangle[at].distance(triangle[(at + 1) % 3]))
                .fold(0.0, f32::max);
            let is_sliver = front(triangle).length() <= longest * 512.0 * f32::EPSILON;
            assert!(
                is_sliver || front(triangle).dot(triangle[0]) > 0.0,
                "case {case}: {triangle:?} faces inward"
            );
            for corner in
                triangle.map(|p| center + DVec3::new(p.x.into(), (-p.z).into(), p.y.into()))
            {
                let heights = planes
                    .iter()
                    .map(|&[a, b, c]| (a - b).cross(c - b).normalize().dot(corner - b));
                assert!(
                    heights.fold(f64::MIN, f64::max).abs() < 1e-4,
                    "case {case}: a corner is off the surface"
                );
            }
        }
        assert!(
            leak.length() < area * 1e-4,
            "case {case}: the surface has a hole or a double: {leak} of {area}"
        );
    }
}

const TROUBLE: [&str; 24] = [
    "{",
    "}",
    "(",
    ")",
    "[",
    "\"",
    "\\\"",
    "\n",
    "//",
    "/*",
    ";",
    "\x1b",
    "é",
    "*",
    "0",
    "-1",
    "1e308",
    "-1e-320",
    "nan",
    "1048576",
    "4294967296",
    "255",
    "patchDef2",
    "hidden",
];

fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let start = rng.usize(..=bytes.len());
    let end = bytes.len().min(start + rng.usize(..200));
    let word_length = bytes[start..]
        .iter()
        .take_while(|byte| !b" \n\")]".contains(byte))
        .count();
    let (range, replacement) = match rng.u8(..8) {
        0 => (start..end, Vec::new()),
        1 => (
            start..start,
            bytes[rng.usize(..=start)..end]
                .iter()
                .copied()
                .take(2000)
                .collect(),
        ),
        2 => (start..start, vec![rng.u8(..)]),
        3 => (
            start..start + word_length,
            TROUBLE[rng.usize(..TROUBLE.len())].into(),
        ),
        // Changed numbers keep the syntax, and so reach the geometry and the entities.
        _ => {
            let Some(digit) = bytes[start..]
                .iter()
                .position(u8::is_ascii_digit)
                .map(|offset| start + offset)
            else {
                return;
            };
            let numbers = ["0", "1", "2", "7", "99999", "1e300", "1e-300"];
            (digit..digit + 1, numbers[rng.usize(..numbers.len())].into())
        }
    };
    bytes.splice(range, replacement);
}

fn assert_sound(level: &Level) {
    let finite = |points: &[Vec3]| points.iter().all(|point| point.is_finite());
    let volume_shapes = volumes(level).into_iter().flat_map(|volume| &volume.shapes);
    for shape in geometries(level)
        .flat_map(|geometry| geometry.bodies.iter().flatten())
        .chain(volume_shapes)
    {
        assert!(
            match shape {
                Shape::Box { center, size } =>
                    finite(&[*center, *size]) && size.min_element() > 0.0,
                Shape::Hull { center, points } =>
                    center.is_finite() && finite(points) && points.len() >= 4,
                Shape::Triangles { corners, .. } => finite(corners) && corners.len() % 3 == 0,
            },
            "{shape:?}"
        );
    }
    for surface in geometries(level).flat_map(|geometry| geometry.meshes.iter().flatten()) {
        assert!(
            finite(&surface.positions)
                && finite(&surface.normals)
                && surface.uvs.iter().all(|uv| uv.is_finite())
        );
        assert!(
            surface
                .indices
                .iter()
                .all(|&index| (index as usize) < surface.positions.len())
        );
        assert!(!surface.indices.is_empty() && surface.material < level.materials.len());
    }
    for placement in level
        .entities
        .iter()
        .map(|entity| entity.placement)
        .chain(level.start)
    {
        assert!(placement.position.is_finite() && placement.rotation.is_normalized());
    }
    for behavior in behaviors(level) {
        if let Behavior::Teleport {
            destination: Some(index),
            ..
        }
        | Behavior::Arc { apex: index, .. } = behavior
        {
            assert!(index < level.entities.len());
        }
    }
}

/// Returns how many of the damaged files still gave a level.
fn read_damaged_files(seeds: impl Iterator<Item = u64>) -> usize {
    let samples = [(rich_map(), Format::Map), (rich_vmf(), Format::Vmf)];
    let games = [
        None,
        Some(Game::Quake),
        Some(Game::Quake2),
        Some(Game::GoldSrc),
        Some(Game::Source),
    ];
    let gives_a_level = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let (text, format) = &samples[rng.usize(..samples.len())];
        let mut bytes = text.clone().into_bytes();
        (0..rng.usize(1..12)).for_each(|_| damage(&mut rng, &mut bytes));
        let options = Options {
            game: games[rng.usize(..games.len())],
            ..Options::default()
        };
        let outcome =
            std::panic::catch_unwind(|| read(&bytes, *format, &options).inspect(assert_sound));
        match outcome.unwrap_or_else(|_| panic!("seed {seed}")) {
            Ok(_) => true,
            Err(error) => error
                .line
                .map(|_| false)
                .unwrap_or_else(|| panic!("seed {seed}: no line in {error}")),
        }
    };
    seeds.filter(gives_a_level).count()
}

#[test]
fn a_damaged_file_gives_a_sound_level_or_an_error_with_a_line() {
    let levels = read_damaged_files(0..3000);
    assert!(
        (300..2700).contains(&levels),
        "{levels} of 3000 is too one-sided to test both"
    );
}

#[test]
#[ignore = "takes ten minutes"]
fn fuzz() {
    let (start, first_seed) = (Instant::now(), fastrand::u64(..u64::MAX / 2));
    let mut files = 0;
    let seeds = (first_seed..).take_while(|_| start.elapsed() < Duration::from_secs(600));
    let levels = read_damaged_files(seeds.inspect(|_| files += 1));
    println!("{files} damaged files from seed {first_seed}; {levels} still gave a level");
}
