//! The material at a contact.

use glam::{Affine3A, DVec3, Quat, Vec3};
use surf_levels::*;

use crate::support::*;

/// Metres. An engine reports a contact about this far off its face.
const SKIN: f32 = 0.001;

fn detailed(text: &str, format: Format) -> DetailedLevel {
    read_detailed(text.as_bytes(), format, &Options::default()).unwrap()
}

fn metres(x: f32, y: f32, z: f32) -> Vec3 {
    at(x, y, z) * Options::default().scale as f32
}

fn triangle(body: &[Shape], is_two_sided: bool, index: usize) -> Option<[Vec3; 3]> {
    body.iter().find_map(|shape| match shape {
        Shape::Triangles { corners, two_sided } if *two_sided == is_two_sided => {
            corners.as_chunks().0.get(index).copied()
        }
        _ => None,
    })
}

/// The point and the normal are in the body's space, and the body stands at `place`.
fn name<'t>(
    table: &'t FaceTable,
    body: &[Shape],
    place: Affine3A,
    point: Vec3,
    normal: Vec3,
) -> Option<&'t str> {
    let normal = (place.matrix3.inverse().transpose() * normal).normalize();
    let point = place.transform_point3(point) + normal * SKIN;
    let index = material_at(table.words(), place, point, normal, |sides, index| {
        triangle(body, sides, index)
    })?;
    Some(&table.names()[index])
}

fn in_world(level: &DetailedLevel, point: Vec3, normal: Vec3) -> Option<&str> {
    let body = &level.level().world.bodies[0];
    name(
        &level.world_faces()[0],
        body,
        Affine3A::IDENTITY,
        point,
        normal,
    )
}

/// A brush whose faces are called `{prefix}0`, `{prefix}1` and so on.
fn painted(planes: &Planes, prefix: &str) -> String {
    (0..planes.len()).fold(brush(planes, "~"), |text, face| {
        text.replacen('~', &format!("{prefix}{face}"), 1)
    })
}

#[test]
fn every_face_of_any_brush_names_its_own_material_wherever_the_body_is() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut checked = 0;
    for round in 0..60 {
        let mut vector = || DVec3::from_array([(); 3].map(|()| rng.f64() * 2.0 - 1.0));
        // Boxes, hulls, and brushes so large that they become triangles.
        let (center, reach) = (vector() * 3000.0, [30.0, 100.0, 700.0][round % 3]);
        let mut planes = cuboid((center - reach).into(), (center + reach).into());
        for _ in 0..round % 7 {
            let normal = vector().normalize();
            planes.push(plane(center + normal * reach * 0.8, normal));
        }
        let scale = [Vec3::ONE, Vec3::new(2.0, 0.5, -1.0)][round % 2];
        let turn = Quat::from_scaled_axis(vector().as_vec3() * 3.0);
        let place =
            Affine3A::from_scale_rotation_translation(scale, turn, vector().as_vec3() * 50.0);
        let text = world("")
            + &entity("light", "", "")
            + &entity("func_wall", "origin=5 6 7", &painted(&planes, "m"));
        let level = detailed(&text, Format::Map);
        let (geometry, table) = (
            &level.level().entities[1].geometry,
            &level.entity_faces(1)[0],
        );
        for surface in &geometry.meshes[0] {
            let expected = level.level().materials[surface.material].name.as_str();
            let middle = surface.positions.iter().sum::<Vec3>() / surface.positions.len() as f32;
            for &point in surface.positions.iter().chain([&middle]) {
                let found = name(table, &geometry.bodies[0], place, point, surface.normals[0]);
                assert_eq!(found, Some(expected), "round {round}");
                checked += 1;
            }
        }
    }
    assert!(checked > 2000);
}

#[test]
fn tiles_of_one_floor_are_told_apart_in_every_body() {
    let corner = |tile: usize| [tile % 20, tile / 20].map(|step| step as f64 * 16.0);
    let tiles = (0..300).map(|tile| {
        let [x, y] = corner(tile);
        brush(
            &cuboid([x, y, -8.0], [x + 16.0, y + 16.0, 0.0]),
            &format!("t{tile}"),
        )
    });
    let level = detailed(
        &world(&(tiles.collect::<String>() + &arch("arch"))),
        Format::Map,
    );
    let bodies = level.level().world.bodies.iter().zip(level.world_faces());
    let shapes =
        bodies.flat_map(|(body, table)| body.iter().map(move |shape| (shape, body, table)));
    let mut tile = 0;
    for (shape, body, table) in shapes {
        if let Shape::Box { center, .. } = shape {
            let point = *center + metres(7.9, -7.9, 4.0);
            let found = name(table, body, Affine3A::IDENTITY, point, Vec3::Y);
            assert_eq!(found, Some(format!("t{tile}").as_str()));
            tile += 1;
        }
    }
    assert_eq!((tile, level.world_faces().len()), (300, 3));
}

#[test]
fn a_clip_brush_has_a_name_unless_it_lies_flush_on_a_drawn_one() {
    let clip = brush(&cuboid([0.0; 3], [128.0, 64.0, 64.0]), "CLIP");
    let level = detailed(&world(&(clip + &brush(&cube(), "Base/Ramp"))), Format::Map);
    assert_eq!(
        in_world(&level, metres(30.0, 30.0, 64.0), Vec3::Y),
        Some("base/ramp")
    );
    assert_eq!(
        in_world(&level, metres(90.0, 30.0, 64.0), Vec3::Y),
        Some("clip")
    );
    assert_eq!(in_world(&level, metres(90.0, 30.0, 200.0), Vec3::Y), None);
}

#[test]
fn each_triangle_of_displacements_and_patches_names_its_material() {
    let hill = |x, material| {
        let planes = cuboid([x, 0.0, 0.0], [x + 64.0, 64.0, 64.0]);
        solid(&planes, material, &displacement(""))
    };
    let hills = block("world", "", &(hill(0.0, "grass") + &hill(64.0, "mud")));
    let shell = arch("stone")
        + &arch("wood")
            .replace("( 0 ", "( 512 ")
            .replace("( 128 ", "( 384 ");
    for (text, format, sides) in [
        (hills, Format::Vmf, &[1.0][..]),
        (world(&shell), Format::Map, &[1.0, -1.0]),
    ] {
        let level = detailed(&text, format);
        let surfaces = &level.level().world.meshes[0];
        assert_eq!(surfaces.len(), 2);
        for surface in surfaces {
            let expected = level.level().materials[surface.material].name.as_str();
            for corners in surface.indices.as_chunks::<3>().0 {
                let corners = corners.map(|corner| surface.positions[corner as usize]);
                let middle = corners.iter().sum::<Vec3>() / 3.0;
                for &side in sides {
                    assert_eq!(
                        in_world(&level, middle, front(corners) * side),
                        Some(expected)
                    );
                }
            }
        }
    }
}

#[test]
fn a_mesh_of_many_runs_names_each_surface() {
    let strip =
        |index| [Vec3::ZERO, Vec3::X, Vec3::Z].map(|corner| corner + Vec3::X * index as f32);
    let triangles: Vec<_> = (0..300).map(strip).collect();
    let table = FaceTable::of_mesh(&triangles, &[("Sand".into(), 130), ("Ice".into(), 999)]);
    let body = [Shape::Triangles {
        corners: triangles.concat(),
        two_sided: false,
    }];
    for index in 0..300 {
        let point = Vec3::new(index as f32 + 0.2, 0.0, 0.2);
        let expected = if index < 130 { "Sand" } else { "Ice" };
        assert_eq!(
            name(&table, &body, Affine3A::IDENTITY, point, Vec3::Y),
            Some(expected)
        );
    }
}

#[test]
fn damaged_tables_and_contacts_do_not_panic() {
    let level = detailed(&rich_map(), Format::Map);
    let (whole, body) = (
        level.world_faces()[0].words(),
        &level.level().world.bodies[0],
    );
    let find = |words: &[i32], place, point, normal| {
        material_at(words, place, point, normal, |sides, index| {
            triangle(body, sides, index)
        })
    };
    let (still, top) = (Affine3A::IDENTITY, metres(30.0, 30.0, 64.0));
    assert!(find(whole, still, top, Vec3::NAN).is_some());
    assert_eq!(find(whole, still, Vec3::NAN, Vec3::Y), None);
    assert_eq!(find(whole, Affine3A::ZERO, top, Vec3::Y), None);
    assert_eq!(
        find(&[&[2], &whole[1..]].concat(), still, top, Vec3::Y),
        None
    );
    for at in 0..whole.len() {
        find(&whole[..at], still, top, Vec3::Y);
        for word in [
            0,
            1,
            2,
            -1,
            i32::MAX,
            i32::MIN,
            f32::INFINITY.to_bits() as i32,
        ] {
            let mut words = whole.to_vec();
            words[at] = word;
            find(&words, still, top, Vec3::Y);
        }
    }
}
