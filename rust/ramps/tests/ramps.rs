#![cfg(test)]

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::{Mat3A, Vec2, Vec3};
use surf_ramps::{Design, FlawKind, Mesh, Point, Ramp, Refusal, Sides, Start};

const STEEPEST_FLOOR: f32 = 0.795_4;

fn starting(start: Start) -> Design {
    let mut design = Design::default();
    (design.points, design.is_closed) = (start.points(), start.is_closed());
    design
}

fn through(positions: &[[f32; 3]]) -> Design {
    let point = |&at: &[f32; 3]| Point::new(at.into(), Vec3::ZERO, Vec3::ZERO, 0.0);
    let mut design = Design::default();
    design.points = positions.iter().map(point).collect();
    design
}

fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

/// Any settings, on a curve that turns, dips and banks.
fn random_design(seed: u64) -> Design {
    let random = &mut Rng::with_seed(seed);
    let mut design = Design::default();
    let (mut at, mut heading) = (Vec3::ZERO, 0.0_f32);
    for _ in 0..random.usize(2..6) {
        let tilt = between(random, -0.15, 0.15);
        (design.points).push(Point::new(at, Vec3::ZERO, Vec3::ZERO, tilt));
        let way = Vec3::new(heading.sin(), between(random, -0.3, 0.15), -heading.cos());
        at += way * between(random, 30.0, 60.0);
        heading += between(random, -0.7, 0.7);
    }
    design.height = between(random, 4.0, 16.0);
    design.slope_angle = between(random, 55.0, 70.0).to_radians();
    design.sides = [Sides::Both, Sides::Left, Sides::Right][random.usize(..3)];
    design.top_width = between(random, -4.0, 6.0).max(0.0);
    design.thickness = between(random, -2.0, 3.0).max(0.0);
    if random.bool() {
        design.height_scales = (0..4).map(|_| between(random, 0.05, 1.0)).collect();
    }
    design
}

fn mesh(design: &Design) -> Mesh {
    Ramp::new(design).unwrap().mesh()
}

fn flaws(design: &Design, basis: Mat3A) -> Vec<FlawKind> {
    let flaws = Ramp::new(design).unwrap().flaws(basis, STEEPEST_FLOOR);
    flaws.iter().map(|flaw| flaw.kind).collect()
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [usize; 3]> {
    let triples = mesh.indices.as_chunks::<3>().0.iter();
    triples.map(|triple| triple.map(|index| index as usize))
}

/// Outward, and twice as long as the area.
fn cross(mesh: &Mesh, triangle: [usize; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|index| mesh.positions[index]);
    (c - a).cross(b - a)
}

fn volume(mesh: &Mesh) -> f32 {
    let cone = |triangle: [usize; 3]| cross(mesh, triangle).dot(mesh.positions[triangle[0]]) / 6.0;
    triangles(mesh).map(cone).sum()
}

/// The edges that no other triangle runs back along.
fn open_edges(mesh: &Mesh) -> usize {
    let key = |index: usize| (mesh.positions[index] + 0.0).to_array().map(f32::to_bits);
    let mut balance = BTreeMap::new();
    for [a, b, c] in triangles(mesh) {
        for (from, to) in [(a, b), (b, c), (c, a)].map(|(from, to)| (key(from), key(to))) {
            let count = balance.entry((from.min(to), from.max(to))).or_insert(0);
            *count += if from < to { 1 } else { -1 };
        }
    }
    balance.values().filter(|&&count| count != 0).count()
}

#[test]
fn each_profile_has_the_volume_that_its_settings_say() {
    // 10 m high at 45°, so each face is 10 m wide and a wall of √2 m takes 2 m of its foot.
    let wall = 2.0_f32.sqrt();
    for (sides, top_width, thickness, area) in [
        (Sides::Both, 0.0, 0.0, 100.0),
        (Sides::Left, 0.0, 0.0, 50.0),
        (Sides::Both, 4.0, 0.0, 140.0),
        (Sides::Right, 4.0, 0.0, 90.0),
        (Sides::Both, 0.0, wall, 100.0 - 64.0),
        (Sides::Right, 0.0, wall, 50.0 - 32.0),
        (Sides::Both, 4.0, wall, 140.0 - (100.0 - 2.0)),
        (Sides::Both, 0.0, 50.0, 100.0),
    ] {
        let mut design = starting(Start::Straight);
        (design.height, design.slope_angle) = (10.0, 45.0_f32.to_radians());
        (design.sides, design.top_width, design.thickness) = (sides, top_width, thickness);
        let found = volume(&mesh(&design)) / 80.0;
        assert!((found - area).abs() < 1e-3, "{found} for {design:?}");
    }
}

#[test]
fn a_ramp_is_watertight_unless_its_caps_are_off() {
    let designs = (0..60).map(random_design).chain(Start::ALL.map(starting));
    for (index, mut design) in designs.enumerate() {
        assert_eq!(open_edges(&mesh(&design)), 0, "design {index}");
        assert!(volume(&mesh(&design)) > 0.0, "design {index}");
        design.end_caps = false;
        assert_eq!(open_edges(&mesh(&design)) == 0, design.is_closed);
    }
}

#[test]
fn normals_and_tangents_agree_with_the_triangles_and_their_uvs() {
    for seed in 0..40 {
        let mut design = random_design(seed);
        // A kink in the height is a crease in the sole, which is shaded smooth.
        design.height_scales.truncate(2);
        let mesh = mesh(&design);
        for triangle in triangles(&mesh) {
            let flat = cross(&mesh, triangle).normalize();
            let [a, b, c] = triangle.map(|index| mesh.uvs[index]);
            let turn = (b - a).perp_dot(c - a);
            for index in triangle {
                let (normal, tangent) = (mesh.normals[index], mesh.tangents[index]);
                let is_face = normal.y > 0.17 && normal.y < 0.7;
                let allowed: f32 = if is_face { 2.0 } else { 12.0 };
                let error = normal.angle_between(flat).to_degrees();
                assert!(error < allowed, "seed {seed}: {error}° at {normal}");
                assert!(tangent.truncate().dot(normal).abs() < 1e-4, "seed {seed}");
                assert!(turn * tangent.w > -1e-4, "seed {seed}");
            }
        }
    }
}

#[test]
fn uvs_are_metres_along_the_ridge_and_down_the_face() {
    let mut design = starting(Start::Straight);
    (design.top_width, design.end_caps) = (2.0, false);
    let mesh = mesh(&design);
    let on_faces = (0..mesh.uvs.len()).filter(|&index| (0.1..0.9).contains(&mesh.normals[index].y));
    assert!(on_faces.clone().count() >= 8);
    for index in on_faces {
        let at = mesh.positions[index];
        let expected = Vec2::new(-at.z, Vec2::new(at.x.abs() - 1.0, at.y).length());
        assert!(mesh.uvs[index].distance(expected) < 1e-4, "{at}");
    }
}

#[test]
fn no_two_triangles_share_a_lightmap_texel_centre() {
    for seed in 0..8 {
        let mesh = mesh(&random_design(seed));
        let size = mesh.lightmap_size.as_vec2();
        let mut taken = vec![false; mesh.lightmap_size.element_product() as usize];
        for triangle in triangles(&mesh) {
            let [a, b, c] = triangle.map(|index| mesh.lightmap_uvs[index] * size);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            assert!(low.min_element() > 1.9 && (size - high).min_element() > 1.9);
            for y in low.y as usize..=high.y as usize {
                for x in low.x as usize..=high.x as usize {
                    let centre = Vec2::new(x as f32, y as f32) + 0.5;
                    let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (q - p).perp_dot(centre - p));
                    if sides.iter().all(|&it| it > 0.01) || sides.iter().all(|&it| it < -0.01) {
                        let texel = &mut taken[y * size.x as usize + x];
                        assert!(!std::mem::replace(texel, true), "seed {seed}");
                    }
                }
            }
        }
        let used = taken.iter().filter(|&&it| it).count();
        assert!(4 * used > taken.len(), "seed {seed} uses {used} texels");
    }
    let longest = mesh(&through(&[[0.0; 3], [0.0, 0.0, -9999.0]]));
    assert!(longest.lightmap_size.max_element() <= 4096);
}

/// Corners, changes of bank and changes of radius would each leave a crease that no cutting removes.
#[test]
fn no_crease_in_a_face_is_much_over_two_degrees() {
    let designs = (0..60).map(random_design).chain(Start::ALL.map(starting));
    // A steep left turn that goes straight into a right one.
    let mut s_bend = starting(Start::Turn);
    let last = s_bend.points[1];
    let end = Point::new(2.0 * last.position, Vec3::Z * 33.0, Vec3::ZERO, 0.0);
    s_bend.points.push(end);
    for point in &mut s_bend.points {
        (point.position.y, point.handle_in.y) = (5.0 * point.position.y, 10.5);
        point.handle_out.y = -10.5;
    }
    for (number, design) in designs.chain([s_bend]).enumerate() {
        let mesh = mesh(&design);
        let mut beside = BTreeMap::new();
        let is_face = |triangle: &[usize; 3]| (0.17..0.8).contains(&mesh.normals[triangle[0]].y);
        for triangle @ [a, b, c] in triangles(&mesh).filter(is_face) {
            let normal = cross(&mesh, triangle).normalize();
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let other = beside.insert((from.min(to), from.max(to)), normal);
                let crease = other.map_or(0.0, |other| other.distance(normal).to_degrees());
                assert!(crease < 2.25, "design {number}: {crease}°");
            }
        }
    }
}

#[test]
fn a_straight_ramp_is_a_few_triangles() {
    assert!(mesh(&starting(Start::Straight)).indices.len() / 3 < 100);
}

#[test]
fn each_flaw_is_found_and_the_starting_shapes_have_none() {
    for start in Start::ALL {
        assert_eq!(flaws(&starting(start), Mat3A::IDENTITY), [], "{start:?}");
    }
    let changed = |start, change: &dyn Fn(&mut Design)| {
        let mut design = starting(start);
        change(&mut design);
        flaws(&design, Mat3A::IDENTITY)
    };
    let sloped = |degrees: f32| move |it: &mut Design| it.slope_angle = degrees.to_radians();
    assert_eq!(
        changed(Start::Straight, &sloped(45.0)),
        [FlawKind::Standable]
    );
    assert_eq!(changed(Start::Straight, &sloped(46.0)), []);
    let banked = |sides| {
        move |it: &mut Design| {
            it.sides = sides;
            it.points[1].tilt = 0.7;
        }
    };
    assert_eq!(
        changed(Start::Straight, &banked(Sides::Left)),
        [FlawKind::Standable]
    );
    assert_eq!(
        changed(Start::Straight, &banked(Sides::Right)),
        [FlawKind::Overhangs]
    );
    assert_eq!(
        changed(Start::Bowl, &|it| it.height = 60.0),
        [FlawKind::Folds]
    );
    let outside = |it: &mut Design| (it.height, it.sides) = (60.0, Sides::Right);
    assert_eq!(changed(Start::Bowl, &outside), []);

    let kinked = |rise| through(&[[0.0; 3], [0.0, rise, -4.0], [0.0, 0.0, -8.0]]);
    assert_eq!(flaws(&kinked(-2.0), Mat3A::IDENTITY), [FlawKind::Sharp]);
    assert_eq!(flaws(&kinked(2.0), Mat3A::IDENTITY), []);
}

#[test]
fn flaws_follow_the_ramp_s_place_and_say_where_they_are() {
    let mut design = starting(Start::Straight);
    let scaled = |scale| flaws(&design, Mat3A::from_diagonal(scale));
    assert_eq!(scaled(Vec3::new(-1.0, 1.0, 1.0)), []);
    assert_eq!(scaled(Vec3::new(2.0, 1.0, 1.0)), [FlawKind::Standable]);
    assert_eq!(
        flaws(&design, Mat3A::from_rotation_z(0.3)),
        [FlawKind::Standable]
    );

    // The left face passes 45.57° when the bank reaches 9.43°, which is 47% of the way.
    design.points[1].tilt = 20.0_f32.to_radians();
    let found = Ramp::new(&design)
        .unwrap()
        .flaws(Mat3A::IDENTITY, STEEPEST_FLOOR);
    assert!(
        found[0].to_string().contains("between 37 and 80 m"),
        "{}",
        found[0]
    );
}

#[test]
fn bad_designs_are_refused_by_name() {
    let refusal = |design: &Design| Ramp::new(design).err().unwrap();
    assert_eq!(refusal(&through(&[])), Refusal::NoLength);
    assert_eq!(refusal(&through(&[[1.0; 3]; 3])), Refusal::NoLength);
    let upright = through(&[[0.0; 3], [0.0, 9.0, 0.0]]);
    assert_eq!(refusal(&upright), Refusal::Vertical(0.0));
    assert_eq!(refusal(&through(&[[0.0; 3], [9e4; 3]])), Refusal::TooLong);
    let zigzag = (0..2000).map(|step| [(step % 2) as f32, (step % 3) as f32 / 9.0, step as f32]);
    assert_eq!(
        refusal(&through(&Vec::from_iter(zigzag))),
        Refusal::TooIntricate
    );

    type Change = fn(&mut Design, f32);
    let changes: [(&str, Change); 7] = [
        ("`height`", |it, bad| it.height = bad),
        ("`height_curve`", |it, bad| it.height_scales = vec![bad]),
        ("`slope_angle`", |it, bad| it.slope_angle = bad),
        ("`top_width`", |it, bad| it.top_width = bad),
        ("`thickness`", |it, bad| it.thickness = bad),
        ("points", |it, bad| it.points[0].handle_out.y = bad),
        ("points", |it, bad| it.points[1].tilt = bad),
    ];
    for (name, change) in changes {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e9] {
            let mut design = starting(Start::Straight);
            change(&mut design, bad);
            assert!(refusal(&design).to_string().contains(name), "{name} {bad}");
        }
    }
}

/// Points on a tiny grid repeat, double back, line up and stand on each other.
#[test]
fn degenerate_curves_are_refused_or_finite() {
    let mut built = 0;
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let mut design = random_design(seed);
        let size = [0.006, 0.5, 2.0][random.usize(..3)];
        let mut vector =
            || Vec3::from_array([2, 1, 2].map(|most| random.i8(0..=most).into())) * size;
        let mut point = |index| match (seed + index) % 3 {
            0 => Point::new(vector(), vector(), -vector(), vector().x),
            _ => Point::new(vector().with_y(0.0), Vec3::ZERO, Vec3::ZERO, 0.0),
        };
        design.points = (0..seed % 5).map(&mut point).collect();
        design.is_closed = seed % 2 == 0;
        let Ok(ramp) = Ramp::new(&design) else {
            continue;
        };
        let mesh = ramp.mesh();
        let is_fine = (mesh.positions.iter()).all(|it| it.is_finite())
            && mesh.normals.iter().all(|it| it.is_normalized())
            && mesh.tangents.iter().all(|it| it.truncate().is_normalized())
            && mesh.lightmap_uvs.iter().all(|it| it.is_finite())
            && !mesh.indices.is_empty()
            && ramp.tallest_section().frame.is_finite();
        assert!(is_fine, "seed {seed}");
        ramp.flaws(Mat3A::ZERO, STEEPEST_FLOOR);
        built += 1;
    }
    assert!(built > 100, "only {built} were built");
}
