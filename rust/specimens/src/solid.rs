//! A brush, with the faces that a compiler would make of it.

use glam::Vec3;

#[derive(Clone)]
pub struct Solid {
    /// Each is clockwise from outside. The first is the top.
    pub faces: Vec<Vec<Vec3>>,
    /// Planes that only the brush has, as a normal and a distance.
    pub bevels: Vec<[f32; 4]>,
    pub material: String,
    pub contents: usize,
    pub flags: usize,
    /// One sample for each light style, with that style. Every sample of a face is the same.
    pub light: Vec<(u8, [u8; 4])>,
}

impl Solid {
    pub const WATER: usize = 0x20;
    pub const PLAYER_CLIP: usize = 0x1_0000;
    pub const MONSTER_CLIP: usize = 0x2_0000;
    pub const LADDER: usize = 0x2000_0008;

    pub const SKY: usize = 0x4;
    pub const WARPS: usize = 0x8;
    pub const NO_DRAW: usize = 0x80;
    pub const BUMPED: usize = 0x800;

    pub fn cuboid(min: [f32; 3], max: [f32; 3], material: &str) -> Self {
        let faces: [&[u8]; 6] = [
            &[4, 6, 7, 5],
            &[0, 1, 3, 2],
            &[0, 4, 5, 1],
            &[2, 3, 7, 6],
            &[0, 2, 6, 4],
            &[1, 5, 7, 3],
        ];
        Self::of_corners(min, max, material, &faces)
    }

    /// It rises along Y.
    pub fn wedge(min: [f32; 3], max: [f32; 3], material: &str) -> Self {
        let faces: [&[u8]; 5] = [
            &[0, 6, 7, 1],
            &[0, 1, 3, 2],
            &[2, 3, 7, 6],
            &[0, 2, 6],
            &[1, 7, 3],
        ];
        Self::of_corners(min, max, material, &faces)
    }

    pub fn holding(self, contents: usize, flags: usize) -> Self {
        Self {
            contents,
            flags,
            ..self
        }
    }

    pub fn lit_by(self, sample: [u8; 4]) -> Self {
        Self {
            light: vec![(0, sample)],
            ..self
        }
    }

    /// A corner's three bits say along which axes it is at the box's far side.
    fn of_corners(min: [f32; 3], max: [f32; 3], material: &str, faces: &[&[u8]]) -> Self {
        let corner = |bits: &u8| {
            Vec3::from([0, 1, 2].map(|axis| [min, max][usize::from(bits >> axis & 1)][axis]))
        };
        Self {
            faces: faces
                .iter()
                .map(|face| face.iter().map(corner).collect())
                .collect(),
            bevels: Vec::new(),
            material: material.to_owned(),
            contents: 1,
            flags: 0,
            light: vec![(0, [255, 255, 255, 0])],
        }
    }
}

pub(crate) fn normal_of(face: &[Vec3]) -> Vec3 {
    let cross = (face[2] - face[0]).cross(face[1] - face[0]);
    cross / cross.length()
}
