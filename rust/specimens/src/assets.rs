//! Textures, materials and models.

use glam::Vec3;

use crate::Files;
use crate::record::Record;
use crate::solid::{Solid, normal_of};

/// A square with every mipmap. `unit` is one pixel, or for formats 13 to 15 one block of them.
pub fn vtf(side: usize, format: usize, unit: &[u8]) -> Vec<u8> {
    let (levels, span) = (
        side.ilog2() as usize + 1,
        if (13..=15).contains(&format) { 4 } else { 1 },
    );
    let header = Record::new(80)
        .bytes(0, b"VTF")
        .ints(4, &[7, 2, 80])
        .numbers(16, 2, &[side, side, 0, 0, 1]);
    let mut file = header
        .ints(52, &[format])
        .bytes(56, &[levels as u8])
        .ints(57, &[usize::MAX])
        .0;
    for level in (0..levels).rev() {
        file.extend(unit.repeat((side >> level).div_ceil(span).pow(2)));
    }
    file
}

pub fn vmt(name: &str, shader: &str, keys: &str) -> (String, Vec<u8>) {
    let text = format!("\"{shader}\"\n{{\n{keys}\n}}\n");
    (format!("materials/{name}.vmt"), text.into_bytes())
}

/// A material and its texture, which is of one colour.
pub fn paint(name: &str, shader: &str, keys: &str, color: [u8; 4]) -> Files {
    let keys = format!("$basetexture \"{name}\"\n{keys}");
    vec![
        vmt(name, shader, &keys),
        (format!("materials/{name}.vtf"), vtf(8, 0, &color)),
    ]
}

/// The four files of `models/NAME.mdl`, which is drawn and blocks as the solid does.
pub fn model(name: &str, solid: &Solid) -> Files {
    repeated_model(name, solid, 1)
}

/// As [`model`], with `copies` of its mesh and as many skins.
pub fn repeated_model(name: &str, solid: &Solid, copies: usize) -> Files {
    let fan = |face: &Vec<Vec3>| {
        Vec::from_iter((2..face.len()).map(|last| [face[0], face[last - 1], face[last]]))
    };
    let triangles: Vec<[Vec3; 3]> = solid.faces.iter().flat_map(fan).collect();
    let files = [
        (
            "mdl",
            mdl(&solid.material, triangles.as_flattened(), copies),
        ),
        ("vvd", vvd(&triangles)),
        ("dx90.vtx", vtx(3 * triangles.len(), copies)),
        ("phy", phy(&triangles)),
    ];
    files
        .map(|(extension, file)| (format!("models/{name}.{extension}"), file.0))
        .into()
}

fn mdl(material: &str, corners: &[Vec3], copies: usize) -> Record {
    const STATIC_PROP: usize = 0x10;
    let [part, choice, mesh] = [408, 424, 572];
    let texture = mesh + 116 * copies;
    let name = texture + 64;
    let header = Record::default()
        .bytes(0, b"IDST")
        .ints(4, &[48])
        .ints(152, &[STATIC_PROP]);
    (header.point(104, corners.iter().copied().fold(Vec3::INFINITY, Vec3::min)))
        .point(
            116,
            corners.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max),
        )
        .ints(204, &[1, texture])
        // A skin is a row of zeros, and so are the meshes' records.
        .ints(220, &[usize::from(copies > 1), copies, mesh])
        .ints(232, &[1, part])
        .ints(part + 4, &[1, 0, choice - part])
        .ints(choice + 72, &[copies, mesh - choice])
        .ints(texture, &[name - texture])
        .bytes(name, format!("{material}\0").as_bytes())
}

fn vvd(triangles: &[[Vec3; 3]]) -> Record {
    let mut file = Record::new(64)
        .bytes(0, b"IDSV")
        .ints(16, &[3 * triangles.len()])
        .ints(56, &[64]);
    for triangle in triangles {
        for &corner in triangle {
            file.0.extend(
                Record::new(48)
                    .point(16, corner)
                    .point(28, normal_of(triangle))
                    .0,
            );
        }
    }
    file
}

fn vtx(count: usize, copies: usize) -> Record {
    let [part, choice, detail, mesh] = [36, 44, 52, 64];
    let group = mesh + 9 * copies;
    let vertices = group + 25;
    let mut file = Record::default().ints(0, &[7]).ints(28, &[1, part]);
    let meshes = (mesh..group).step_by(9).map(|mesh| (mesh, 1, group));
    let lists = [
        (part, 1, choice),
        (choice, 1, detail),
        (detail, copies, mesh),
    ];
    for (at, count, next) in lists.into_iter().chain(meshes) {
        file = file.ints(at, &[count, next - at]);
    }
    let indices = vertices + 9 * count;
    file = file.ints(group, &[count, vertices - group, count, indices - group]);
    (0..count).fold(file, |file, index| {
        (file.numbers(vertices + 9 * index + 4, 2, &[index])).numbers(
            indices + 2 * index,
            2,
            &[index],
        )
    })
}

fn phy(triangles: &[[Vec3; 3]]) -> Record {
    let [node, piece] = [48, 76];
    let points = piece + 16 * (1 + triangles.len());
    let surface = Record::default()
        .ints(32, &[node])
        .ints(node + 4, &[piece - node]);
    let mut surface = surface.ints(piece, &[points - piece, 0, 0, triangles.len()]);
    for (index, &corner) in triangles.as_flattened().iter().enumerate() {
        let (triangle, edge) = (index / 3, [1, 3, 2][index % 3]);
        let metres = Vec3::new(corner.x, -corner.z, corner.y) * 0.0254;
        surface = surface
            .ints(piece + 16 * (1 + triangle) + 4 * edge, &[index])
            .point(points + 16 * index, metres);
    }
    let file = Record::default().ints(0, &[16, 0, 1, 0, 28 + surface.0.len()]);
    file.bytes(20, b"VPHY").bytes(48, &surface.0)
}
