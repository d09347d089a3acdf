//! Sweeps against every kind of shape, checked against independent arithmetic.

use fastrand::Rng;
use glam::{Affine3A, DVec3, Quat, Vec3};
use surf_movement::HullShape;
use surf_movement::volumes::{Behavior, Form, Mesh, Primitive, Shape};

use crate::rig::{Rig, cuboid, gate};

/// Entering takes a millimetre of overlap, and leaving a millimetre of gap.
const MARGIN: f64 = 1e-3;

fn point(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * reach))
}

pub fn corners(half: Vec3) -> Vec<Vec3> {
    let sign = |index: u8, bit: u8| if index & bit == 0 { -1.0 } else { 1.0 };
    (0..8)
        .map(|index| half * Vec3::new(sign(index, 1), sign(index, 2), sign(index, 4)))
        .collect()
}

pub fn box_mesh(half: Vec3) -> Vec<Vec3> {
    let quads = [
        [0, 1, 3, 2],
        [4, 6, 7, 5],
        [0, 4, 5, 1],
        [2, 3, 7, 6],
        [0, 2, 6, 4],
        [1, 5, 7, 3],
    ];
    quads
        .iter()
        .flat_map(|[a, b, c, d]| [a, b, c, a, c, d])
        .map(|&index| corners(half)[index])
        .collect()
}

/// When a moving box overlaps a placed one, by the separating axis theorem.
fn overlap_times(
    half: Vec3,
    placement: Affine3A,
    hull: DVec3,
    from: Vec3,
    to: Vec3,
) -> Option<(f64, f64)> {
    let edges =
        [0, 1, 2].map(|axis| placement.matrix3.col(axis).as_dvec3() * f64::from(half[axis]));
    let all = [edges, DVec3::AXES].concat();
    let (mut start, mut end) = (0.0_f64, 1.0_f64);
    for axis in all
        .iter()
        .flat_map(|a| all.iter().filter_map(|b| a.cross(*b).try_normalize()))
    {
        let reach =
            hull.dot(axis.abs()) + edges.iter().map(|edge| edge.dot(axis).abs()).sum::<f64>();
        let offset = axis.dot(from.as_dvec3() - placement.translation.as_dvec3());
        let rate = axis.dot(to.as_dvec3() - from.as_dvec3());
        let (a, b) = ((-reach - offset) / rate, (reach - offset) / rate);
        (start, end) = (start.max(a.min(b)), end.min(a.max(b)));
    }
    (start <= end).then_some((start, end))
}

#[test]
fn boxes_hulls_and_meshes_agree_with_separating_axes() {
    let mut rng = Rng::with_seed(1);
    let mut hits = 0;
    for round in 0..6000 {
        let reach = [0.05, 3.0, 300.0][round % 3];
        let half = point(&mut rng, reach).abs() + 0.001;
        let turn = if round % 4 == 0 {
            Quat::IDENTITY
        } else {
            Quat::from_scaled_axis(point(&mut rng, 3.0))
        };
        let placement = Affine3A::from_scale_rotation_translation(
            point(&mut rng, 1.0).abs() + 0.5,
            turn,
            point(&mut rng, 50.0),
        );
        let form = match round / 12 % 3 {
            0 => Form::Primitive(Primitive::Box { half_size: half }),
            1 => Form::Points(corners(half)),
            _ => Form::Mesh(Mesh::new(&box_mesh(half))),
        };
        let near_surface =
            placement.transform_point3(point(&mut rng, 2.0).clamp(Vec3::NEG_ONE, Vec3::ONE) * half);
        let from = near_surface + point(&mut rng, 3.0);
        let mut rig = Rig::new(
            from - Vec3::Y,
            (near_surface + point(&mut rng, 2.0) - from) * 120.0,
        );
        rig.add("box", vec![Shape::new(form, placement)], Behavior::Report);
        let crossings = rig.run(1);

        let to = rig.state.position + Vec3::Y;
        let times = |margin: f64| {
            overlap_times(
                half,
                placement,
                DVec3::new(0.5, 1.0, 0.5) + margin,
                from,
                to,
            )
        };
        // Rounding may move a surface by this much either way.
        let slack = 1e-4;
        let Some(deep) = times(-MARGIN - slack) else {
            assert!(
                times(-MARGIN + slack).is_some() || crossings.is_empty(),
                "round {round}: a false hit"
            );
            continue;
        };
        hits += 1;
        let [shallow, near, far] =
            [-MARGIN + slack, MARGIN - slack, MARGIN + slack].map(|margin| times(margin).unwrap());
        let fractions: Vec<_> = crossings
            .iter()
            .map(|crossing| f64::from(crossing.fraction))
            .collect();
        assert!(
            matches!(fractions.len(), 1 | 2),
            "round {round}: {crossings:?}"
        );
        assert!(
            (shallow.0 - 1e-6..=deep.0 + 1e-6).contains(&fractions[0]),
            "round {round}: entry"
        );
        let exit = fractions.get(1).copied().unwrap_or(1.0);
        assert!(
            (near.1 - 1e-6..=far.1 + 1e-6).contains(&exit),
            "round {round}: exit"
        );
    }
    assert!((2000..5800).contains(&hits), "{hits} hits");
}

#[test]
fn round_shapes_and_hulls_meet_where_circles_do() {
    let mut rng = Rng::with_seed(2);
    for round in 0..1200 {
        let radius = 0.1 + 20.0 * rng.f32().powi(3);
        let form = match round % 3 {
            0 => Primitive::Capsule {
                radius,
                half_height: radius,
            },
            1 => Primitive::Capsule {
                radius,
                half_height: radius + 2.0,
            },
            _ => Primitive::Cylinder {
                radius,
                half_height: 1.0,
            },
        };
        let reach = radius + 0.5 - MARGIN as f32;
        let aside = reach * rng.f32() * 1.2;
        let mut rig = Rig::new(Vec3::new(-30.0, -1.0, aside), Vec3::X * 3600.0);
        rig.hull.shape = [HullShape::Capsule, HullShape::Cylinder][round % 2];
        rig.add(
            "round",
            vec![Shape::new(Form::Primitive(form), Affine3A::IDENTITY)],
            Behavior::Report,
        );
        let crossings = rig.run(1);
        if aside > reach + 5e-4 {
            assert_eq!(crossings, [], "round {round}");
        } else if aside < reach - 5e-4 {
            assert_eq!(crossings.len(), 2, "round {round}");
            let met_at = (crossings[0].fraction * 60.0 - 30.0).hypot(aside);
            assert!(
                (met_at - reach).abs() < 3e-4,
                "round {round}: {met_at} for {reach}"
            );
        }
    }
}

#[test]
fn a_thin_gate_fires_once_at_any_speed_and_tick_rate() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..500 {
        let (speed, rate) = (2.0 * 2000_f32.powf(rng.f32()), rng.u16(15..300));
        let mut rig = Rig::new(Vec3::X * -(1.0 + rng.f32()), Vec3::X * speed);
        rig.delta = 1.0 / f32::from(rate);
        let expected = (-rig.state.position.x - 0.509) / speed;
        rig.add("gate", gate(0.0), Behavior::Report);
        let crossings = rig.run((3.0 / speed * f32::from(rate)) as u16 + 1);
        assert_eq!(
            crossings
                .iter()
                .map(|crossing| crossing.entered)
                .collect::<Vec<_>>(),
            [true, false]
        );
        assert!((crossings[0].fraction * rig.delta - expected).abs() * speed < 2e-4);
    }
}

#[test]
fn a_volumes_shapes_join_up_but_its_gaps_count() {
    let mut rig = Rig::new(Vec3::X * -5.0, Vec3::X * 3000.0);
    rig.add(
        "gates",
        [gate(0.0), gate(0.9), gate(1.8), gate(10.0)].concat(),
        Behavior::Report,
    );
    let entered: Vec<_> = rig.run(1).iter().map(|crossing| crossing.entered).collect();
    assert_eq!(entered, [true, false, true, false]);
}

#[test]
fn an_open_mesh_is_only_its_triangles() {
    let mut rig = Rig::new(Vec3::new(-20.0, 0.0, 0.0), Vec3::X * 3000.0);
    let without_floor = [
        &box_mesh(Vec3::splat(5.0))[..12],
        &box_mesh(Vec3::splat(5.0))[18..],
    ]
    .concat();
    rig.add(
        "open",
        vec![Shape::new(
            Form::Mesh(Mesh::new(&without_floor)),
            Affine3A::IDENTITY,
        )],
        Behavior::Report,
    );
    assert_eq!(rig.run(1).len(), 4);
}

#[test]
fn a_half_space_is_endless() {
    let mut rig = Rig::new(Vec3::new(4000.0, 0.0, 0.0), Vec3::NEG_Y * 600.0);
    let floor = Form::HalfSpace {
        normal: Vec3::Y,
        distance: -10.0,
    };
    rig.add(
        "floor",
        vec![Shape::new(
            floor,
            Affine3A::from_translation(Vec3::NEG_Y * 15.0),
        )],
        Behavior::Report,
    );
    let crossings = rig.run(50);
    assert_eq!(crossings.len(), 1);
    assert!((crossings[0].fraction - 2.5).abs() < 1e-3);
}

#[test]
fn unsound_shapes_touch_nothing() {
    let mut rig = Rig::new(Vec3::X * -5.0, Vec3::X * 600.0);
    let unit = || {
        Form::Primitive(Primitive::Box {
            half_size: Vec3::ONE,
        })
    };
    let shapes = vec![
        Shape::new(unit(), Affine3A::from_scale(Vec3::ZERO)),
        Shape::new(unit(), Affine3A::from_translation(Vec3::NAN)),
        Shape::new(
            Form::Primitive(Primitive::Box {
                half_size: Vec3::new(1.0, f32::NAN, 1.0),
            }),
            Affine3A::IDENTITY,
        ),
        Shape::new(Form::Points(Vec::new()), Affine3A::IDENTITY),
        Shape::new(
            Form::Points(vec![Vec3::ONE, Vec3::NAN, Vec3::NEG_ONE]),
            Affine3A::IDENTITY,
        ),
        Shape::new(Form::Mesh(Mesh::new(&[Vec3::NAN; 4])), Affine3A::IDENTITY),
        Shape::new(
            Form::HalfSpace {
                normal: Vec3::ZERO,
                distance: 0.0,
            },
            Affine3A::IDENTITY,
        ),
    ];
    rig.add("unsound", shapes, Behavior::Report);
    assert_eq!(rig.run(2), []);
}

#[test]
fn the_index_finds_volumes_that_are_added_moved_and_removed() {
    let mut rng = Rng::with_seed(4);
    let mut rig = Rig::new(Vec3::ZERO, Vec3::ZERO);
    let mut placed: Vec<(usize, Vec3)> = Vec::new();
    let mut visits = 0;
    for round in 0..4000 {
        let center = point(&mut rng, 30.0).round();
        match rng.u8(..10) {
            _ if placed.len() < 60 => placed.push((
                rig.add(
                    &round.to_string(),
                    cuboid(center, Vec3::splat(12.5)),
                    Behavior::Report,
                ),
                center,
            )),
            0 if round < 1000 => rig.scene.remove(placed.swap_remove(rng.usize(..60)).0),
            _ => {
                let moved = &mut placed[rng.usize(..60)];
                moved.1 = center;
                rig.scene.edit_shapes(moved.0, |shapes| {
                    *shapes = cuboid(center, Vec3::splat(12.5))
                });
            }
        }
        if round % 3 == 0 {
            rig.state.teleport(point(&mut rng, 30.0).round());
        }
        rig.character.respawn(rig.state.position);
        rig.step();
        let mut found: Vec<_> = rig.character.volumes(&rig.scene).collect();
        let reaches = |center: Vec3| {
            (rig.state.position + Vec3::Y - center)
                .abs()
                .cmplt(Vec3::new(6.75, 7.25, 6.75))
                .all()
        };
        let mut expected: Vec<_> = placed
            .iter()
            .filter(|entry| reaches(entry.1))
            .map(|entry| entry.0)
            .collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "round {round}");
        visits += found.len();
    }
    assert!(visits > 1000);
}
