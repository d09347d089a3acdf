use glam::{DVec3, Vec2, Vec3};
use surf_levels::*;

use crate::support::*;

fn uv_on_top(level: &Level, corner: Vec3) -> (Vec2, bool) {
    let surface = &level.world.meshes[0][0];
    let is_wanted = |&at: &usize| {
        surface.normals[at].y > 0.9 && surface.positions[at].abs_diff_eq(corner, 1e-3)
    };
    (
        surface.uvs[(0..surface.uvs.len()).find(is_wanted).unwrap()],
        surface.uvs_in_texels,
    )
}

#[test]
fn every_dialect_gives_the_same_box() {
    let matrix = raw_brush(&cube(), "( ( 1 0 0 ) ( 0 1 0 ) ) a 0 0 0");
    let brushes = [
        "a 0 0 0 1 1",
        "a 0 0 0 1 1 0",
        "a 0 0 0 1 1 0 0 0",
        "a [ 1 0 0 0 ] [0 1 0 0] 0 1 1",
        "\"a b\" [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 0 0 0",
    ];
    for brush in brushes
        .map(|rest| raw_brush(&cube(), rest))
        .into_iter()
        .chain([format!("{{ brushDef {matrix} }}")])
    {
        let level = map(&world(&brush));
        assert_eq!(
            level.world.bodies,
            [[Shape::Box {
                center: at(32.0, 32.0, 32.0),
                size: Vec3::splat(64.0)
            }]]
        );
        assert_eq!(level.world.drawn_triangles().count(), 12);
        assert!(level.warnings.is_empty());
    }
}

#[test]
fn each_projection_keeps_its_texture_coordinates() {
    let corner = at(64.0, 64.0, 64.0);
    let uv = |rest| uv_on_top(&map(&world(&raw_brush(&cube(), rest))), corner);
    assert_eq!(uv("a 8 4 0 2 0.5"), (Vec2::new(40.0, -124.0), true));
    assert_eq!(uv("a 0 0 90 1 0"), (Vec2::new(64.0, 64.0), true));
    assert_eq!(
        uv("a [ 0 1 0 3 ] [ 1 0 0 5 ] 45 2 4"),
        (Vec2::new(35.0, 21.0), true)
    );
    assert_eq!(
        uv("( ( 0.25 0 1 ) ( 0 0.5 2 ) ) a 0 0 0"),
        (Vec2::new(17.0, 34.0), false)
    );
    let source = vmf(&block("world", "", &solid(&cube(), "A", "")));
    assert_eq!(uv_on_top(&source, corner), (Vec2::new(264.0, -128.0), true));
}

#[test]
fn scale_and_axes_move_everything_together() {
    let text = world(&brush(&cuboid([0.0; 3], [32.0, 64.0, 96.0]), "a"))
        + &entity("info_player_start", "origin=32 64 120", "");
    let options = Options {
        scale: 1.0 / 32.0,
        axes: Axes::XToZ,
        ..options()
    };
    let level = read(text.as_bytes(), Format::Map, &options).unwrap();
    let (start, far_corner) = (level.start.unwrap(), Vec3::new(2.0, 3.0, 1.0));
    assert_eq!(level.bounds, [Vec3::ZERO, far_corner]);
    assert_near(start.position, far_corner);
    assert_near(start.rotation * Vec3::NEG_Z, Vec3::Z);
}

#[test]
fn corners_off_the_grid_stay_where_they_are() {
    let level = map(&world(&brush(
        &cuboid([0.001, 0.0, 0.0], [63.997, 64.0, 64.0]),
        "a",
    )));
    assert_eq!([level.bounds[0].x, level.bounds[1].x], [0.001, 63.997]);
}

#[test]
fn repeated_nearly_repeated_and_idle_planes_leave_a_brush_whole() {
    let mut planes = cube();
    planes.push(planes[5]);
    planes.push(plane(DVec3::splat(500.0), DVec3::ONE));
    planes.push([DVec3::ONE; 3]);
    planes.push(plane(
        DVec3::new(32.0, 32.0, 64.0),
        DVec3::new(1e-5, 0.0, 1.0),
    ));
    let level = map(&world(&brush(&planes, "a")));
    let area: f32 = level
        .world
        .drawn_triangles()
        .map(|triangle| front(triangle).length() / 2.0)
        .sum();
    assert!((area - 6.0 * 64.0 * 64.0).abs() < 0.1, "{area}");
}

#[test]
fn a_slope_is_a_hull_only_while_both_engines_keep_it_true() {
    let shape_of_wedge = |length: f64| {
        let mut planes = cuboid([0.0; 3], [length, 64.0, 64.0]);
        planes.push(plane(DVec3::ZERO, DVec3::new(0.0, -1.0, 1.0)));
        map(&world(&brush(&planes, "a"))).world.bodies[0][0].clone()
    };
    assert!(matches!(shape_of_wedge(64.0), Shape::Hull { points, .. } if points.len() == 6));
    assert!(
        matches!(shape_of_wedge(4096.0), Shape::Triangles { corners, .. } if corners.len() == 8 * 3)
    );
}

#[test]
fn meshes_merge_by_material_and_area() {
    let far = cuboid([9000.0; 3], [9064.0; 3]);
    let brushes = [
        brush(&cube(), "a"),
        brush(&cube(), "A"),
        brush(&cube(), "b"),
        brush(&far, "a"),
    ];
    let level = map(&world(&brushes.concat()));
    assert_eq!(
        level.world.meshes.iter().map(Vec::len).collect::<Vec<_>>(),
        [2, 1]
    );
}

#[test]
fn no_mesh_has_more_surfaces_than_godot_allows() {
    let brushes: String = (0..300)
        .map(|material| brush(&cube(), &format!("m{material}")))
        .collect();
    assert_eq!(
        map(&world(&brushes))
            .world
            .meshes
            .iter()
            .map(Vec::len)
            .collect::<Vec<_>>(),
        [256, 44]
    );
}

#[test]
fn a_patch_follows_its_curve_and_blocks() {
    let level = map(&world(&arch("a")));
    for triangle in level.world.drawn_triangles() {
        let middle = triangle.iter().sum::<Vec3>() / 3.0;
        let t = middle.x / 256.0;
        assert!((middle.y - 256.0 * t * (1.0 - t)).abs() <= 0.5, "{middle}");
        assert!(front(triangle).y > 0.0);
    }
    assert!((level.bounds[1].y - 64.0).abs() <= 0.5);
    assert!(matches!(
        level.world.bodies[0][..],
        [Shape::Triangles {
            two_sided: true,
            ..
        }]
    ));
}

#[test]
fn a_displacement_replaces_its_whole_brush_and_its_elevation_is_not_read() {
    let level = vmf(&block(
        "world",
        "",
        &solid(&cube(), "A", &displacement("elevation=2")),
    ));
    assert_eq!(level.world.drawn_triangles().count(), 32);
    for triangle in level.world.drawn_triangles() {
        assert!(front(triangle).y > 0.0);
        for corner in triangle {
            // Clockwise from (0, 0), rows advance along Y and columns along X.
            assert_eq!(corner.y, 64.0 + 10.0 * (-corner.z / 16.0) + corner.x / 16.0);
        }
    }
    assert!(
        matches!(&level.world.bodies[0][..], [Shape::Triangles { corners, .. }] if corners.len() == 96)
    );
    assert!(!blocks(&vmf(&block(
        "world",
        "",
        &solid(&cube(), "A", &displacement("flags=4"))
    ))));
}

#[test]
fn layers_and_groups_join_the_world_unless_omitted() {
    let text = |omit: u8| {
        [
            world(""),
            entity(
                "func_group",
                &format!("_tb_type=_tb_layer;_tb_id=1;_tb_layer_omit_from_export={omit}"),
                &brush(&cube(), "a"),
            ),
            entity(
                "func_group",
                "_tb_type=_tb_group;_tb_id=2;_tb_layer=1",
                &brush(&cube(), "a"),
            ),
            entity(
                "func_group",
                "_tb_type=_tb_group;_tb_id=3;_tb_group=2",
                &brush(&cube(), "a"),
            ),
            entity("light", "_tb_group=3", ""),
            entity(
                "func_group",
                "_tb_type=_tb_group;_tb_id=4",
                &brush(&cube(), "a"),
            ),
        ]
        .concat()
    };
    let (whole, cut) = (map(&text(0)), map(&text(1)));
    assert_eq!((whole.world.bodies[0].len(), whole.entities.len()), (4, 1));
    assert_eq!((cut.world.bodies[0].len(), cut.entities.len()), (1, 0));
    assert!(has_warning(&cut, "omitted layers (4)"));
}

#[test]
fn hammers_hidden_blocks_are_left_out_and_counted() {
    let level = vmf(&block(
        "world",
        "",
        &block("hidden", "", &solid(&cube(), "A", "")),
    ));
    assert!(!blocks(&level) && has_warning(&level, "hidden brushes (1)"));
}

#[test]
fn a_level_with_no_spawn_starts_above_its_ramp() {
    let mut ramp = cuboid([0.0; 3], [512.0, 64.0, 80.0]);
    ramp.push(plane(DVec3::ZERO, DVec3::new(0.0, -5.0, 4.0)));
    let start = map(&world(&brush(&ramp, "a"))).start.unwrap();
    assert!((start.position.dot(at(0.0, -5.0, 4.0).normalize()) - 1.0).abs() < 1e-3);
    assert!((start.rotation * Vec3::NEG_Z).x.abs() > 0.999);
}
