//! A Source map. Its tree has one plane: above it is the map, and below it the 3D skybox.

use glam::{Vec2, Vec3};

use crate::record::Record;
use crate::solid::{Solid, normal_of};
use crate::{Files, Lzma, archives};

const SKYBOX_CEILING: f32 = -4096.0;
const SAMPLE_SPACING: f32 = 16.0;
const TEXTURE_SIDE: usize = 64;
const NONE: usize = usize::MAX;

#[derive(Clone, Default)]
pub struct SourceMap {
    pub version: usize,
    /// The world's brushes, and then those of each entity's `*N`.
    pub models: Vec<Vec<Solid>>,
    pub terrain: Vec<Terrain>,
    pub props: Vec<Prop>,
    /// The keys of each, as `key value` with `;` between them.
    pub entities: Vec<String>,
    pub files: Files,
    pub is_hdr_only: bool,
    pub lzma: Option<Lzma>,
}

/// A displacement of power 2.
#[derive(Clone)]
pub struct Terrain {
    /// Its top is displaced.
    pub base: Solid,
    /// Rows advance along Y, and columns along X.
    pub heights: [[f32; 5]; 5],
    pub is_solid: bool,
}

#[derive(Clone)]
pub struct Prop {
    pub model: String,
    pub origin: [f32; 3],
    pub yaw: f32,
    pub solidity: u8,
}

struct Writer {
    lumps: Vec<Vec<u8>>,
    materials: Vec<String>,
    is_long: bool,
}

impl SourceMap {
    /// The mean colour that the map stores for every material.
    pub const AVERAGE: [f32; 3] = [0.1, 0.4, 0.1];

    pub fn write(&self) -> Vec<u8> {
        let mut writer = Writer {
            lumps: vec![Vec::new(); 64],
            materials: Vec::new(),
            is_long: self.version == 25,
        };
        for (index, solids) in self.models.iter().enumerate() {
            writer.add_model(solids, if index == 0 { &self.terrain } else { &[] });
        }
        let mut lumps = writer.lumps;
        if self.is_hdr_only {
            lumps.swap(7, 58);
            lumps.swap(8, 53);
        }
        lumps[0] = self.entity_text().into_bytes();
        if let Some(lzma) = self.lzma {
            (lumps.iter_mut().filter(|lump| !lump.is_empty()))
                .for_each(|lump| *lump = packed(lump, lzma));
        }
        lumps[40] = archives::zip(&self.files, self.lzma);
        let mut file = Record::new(1036).bytes(0, b"VBSP").ints(4, &[self.version]);
        for (index, mut lump) in lumps.into_iter().enumerate() {
            let at = file.0.len();
            if index == 35 {
                lump = self.game_lump(at);
            }
            let version = if index == 10 { self.leaf_version() } else { 0 };
            file = file.ints(8 + 16 * index, &[at, lump.len(), version]);
            file.0.append(&mut lump);
        }
        file.0
    }

    fn leaf_version(&self) -> usize {
        1 + usize::from(self.version == 25)
    }

    fn entity_text(&self) -> String {
        let line = |pair: &str| {
            let (key, value) = pair.trim().split_once(' ').unwrap_or_default();
            format!("\"{key}\" \"{value}\"\n")
        };
        let block =
            |keys: &String| format!("{{\n{}}}\n", keys.split(';').map(line).collect::<String>());
        self.entities
            .iter()
            .map(block)
            .chain(["\0".to_owned()])
            .collect()
    }

    /// `at` is its place in the file.
    fn game_lump(&self, at: usize) -> Vec<u8> {
        let (version, size) = match self.version {
            19 => (5, 60),
            20 => (10, 72),
            21 => (10, 76),
            _ => (13, 88),
        };
        let mut names: Vec<&str> = self.props.iter().map(|prop| prop.model.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let mut list = Record::default().ints(0, &[names.len()]).0;
        for name in &names {
            Record::new(128).bytes(0, name.as_bytes()).add_to(&mut list);
        }
        Record::default()
            .ints(0, &[0, self.props.len()])
            .add_to(&mut list);
        for prop in &self.props {
            let name = names
                .binary_search(&prop.model.as_str())
                .unwrap_or_default();
            let record = Record::default()
                .floats(0, &prop.origin)
                .floats(16, &[prop.yaw]);
            let record = record.numbers(24, 2, &[name]).bytes(30, &[prop.solidity]);
            list.extend(&record.floats(76, &[1.0; 3]).0[..size]);
        }
        let stored = self
            .lzma
            .map_or_else(|| list.clone(), |lzma| packed(&list, lzma));
        let directory = Record::default().ints(0, &[1]).bytes(4, b"prps");
        let directory = directory.numbers(8, 2, &[self.lzma.is_some().into(), version]);
        directory
            .ints(12, &[at + 20, list.len()])
            .bytes(20, &stored)
            .0
    }
}

fn packed(lump: &[u8], lzma: Lzma) -> Vec<u8> {
    let (properties, stream) = lzma(lump);
    let header = Record::default()
        .bytes(0, b"LZMA")
        .ints(4, &[lump.len(), stream.len()]);
    header.bytes(12, &properties).bytes(17, &stream).0
}

impl Writer {
    fn pick<T>(&self, short: T, long: T) -> T {
        if self.is_long { long } else { short }
    }

    fn add(&mut self, lump: usize, record: Record) -> usize {
        record.add_to(&mut self.lumps[lump])
    }

    fn add_model(&mut self, solids: &[Solid], terrain: &[Terrain]) {
        let (size, face_size) = self.pick((2, 56), (4, 72));
        let (first_face, first_brush) =
            (self.lumps[7].len() / face_size, self.lumps[17].len() / size);
        for solid in solids {
            let brush = self.add_brush(solid);
            self.add(17, Record::default().numbers(0, size, &[brush]));
        }
        terrain.iter().for_each(|terrain| self.add_terrain(terrain));
        let leaves = [
            (1, solids.len(), [SKYBOX_CEILING, 16384.0]),
            (2, 0, [-16384.0, SKYBOX_CEILING]),
        ];
        let [map, skybox] = leaves.map(|(area, count, [low, high])| {
            let bounds = [-16384.0, -16384.0, low, 16384.0, 16384.0, high];
            let leaf = match self.is_long {
                true => Record::new(56)
                    .ints(8, &[area])
                    .floats(12, &bounds)
                    .ints(44, &[first_brush, count]),
                false => {
                    (Record::new(32)
                        .numbers(6, 2, &[area])
                        .numbers(24, 2, &[first_brush, count]))
                    .numbers(8, 2, &bounds.map(|edge| edge as isize as usize))
                }
            };
            !self.add(10, leaf)
        });
        let plane = self.add(1, Record::new(20).floats(8, &[1.0, SKYBOX_CEILING]));
        let node = self.add(
            5,
            Record::new(self.pick(32, 48)).ints(0, &[plane, map, skybox]),
        );
        let faces = self.lumps[7].len() / face_size - first_face;
        self.add(14, Record::new(48).ints(36, &[node, first_face, faces]));
    }

    fn add_brush(&mut self, solid: &Solid) -> usize {
        let (size, side_size) = self.pick((2, 8), (4, 16));
        let first = self.lumps[19].len() / side_size;
        for face in &solid.faces {
            let normal = normal_of(face);
            let plane = self.add(
                1,
                Record::new(20)
                    .point(0, normal)
                    .floats(12, &[normal.dot(face[0])]),
            );
            let projection = self.add_face(solid, face, NONE);
            self.add(
                19,
                Record::new(side_size).numbers(0, size, &[plane, projection]),
            );
        }
        for bevel in &solid.bevels {
            let plane = self.add(1, Record::new(20).floats(0, bevel));
            self.add(
                19,
                Record::new(side_size).numbers(0, size, &[plane, NONE, 0, 1]),
            );
        }
        let count = solid.faces.len() + solid.bevels.len();
        self.add(
            18,
            Record::default().ints(0, &[first, count, solid.contents]),
        )
    }

    fn add_terrain(&mut self, terrain: &Terrain) {
        let (top, first) = (&terrain.base.faces[0], self.lumps[33].len() / 20);
        for &height in terrain.heights.as_flattened() {
            self.add(
                33,
                Record::default().floats(0, &[0.0, 0.0, 1.0, height, height]),
            );
        }
        let flags = if terrain.is_solid {
            0x8000_0000
        } else {
            0x8000_0004
        };
        let record = Record::new(self.pick(176, 232))
            .point(0, top[0])
            .ints(12, &[first, 0, 2, flags, 0, 1]);
        let displacement = self.add(26, record);
        // A compiler may begin at any corner.
        self.add_face(
            &terrain.base,
            &[top[2], top[3], top[0], top[1]],
            displacement,
        );
    }

    /// Returns its projection.
    fn add_face(&mut self, solid: &Solid, corners: &[Vec3], displacement: usize) -> usize {
        let size = self.pick(2, 4);
        let axes = match normal_of(corners).abs().max_position() {
            0 => [Vec3::Y, Vec3::NEG_Z],
            1 => [Vec3::X, Vec3::NEG_Z],
            _ => [Vec3::X, Vec3::NEG_Y],
        };
        let texture = self.material(&solid.material);
        let record = Record::default().point(0, axes[0]).point(16, axes[1]);
        let record = record
            .point(32, axes[0] / SAMPLE_SPACING)
            .point(48, axes[1] / SAMPLE_SPACING);
        let projection = self.add(6, record.ints(64, &[solid.flags, texture]));

        let first_edge = self.lumps[13].len() / 4;
        for &corner in corners {
            let vertex = self.add(3, Record::default().point(0, corner));
            // Odd edges run backwards, and only an edge's first end is read.
            let is_odd = vertex % 2 == 1;
            let ends = if is_odd { [0, vertex] } else { [vertex, 0] };
            let edge = self.add(12, Record::default().numbers(0, size, &ends));
            self.add(
                13,
                Record::default().ints(0, &[if is_odd { edge.wrapping_neg() } else { edge }]),
            );
        }
        let samples = || {
            corners
                .iter()
                .map(|&at| Vec2::from(axes.map(|axis| axis.dot(at))) / SAMPLE_SPACING)
        };
        let least = samples().fold(Vec2::INFINITY, Vec2::min).floor();
        let span = samples().fold(Vec2::NEG_INFINITY, Vec2::max).ceil() - least;
        let (offset, styles) = self.add_light(solid, (span + 1.0).element_product() as usize);
        let (edges, lighting, face_size) = self.pick((4, 16, 56), (8, 28, 72));
        let face = Record::new(face_size).ints(edges, &[first_edge]);
        let face = face.numbers(edges + 4, size, &[corners.len(), projection, displacement]);
        let extents = [least.x, least.y, span.x, span.y].map(|edge| edge as isize as usize);
        self.add(
            7,
            face.bytes(lighting, &styles)
                .ints(lighting + 4, &[offset])
                .ints(lighting + 12, &extents),
        );
        projection
    }

    fn add_light(&mut self, solid: &Solid, samples: usize) -> (usize, [u8; 4]) {
        let (offset, mut styles) = (self.lumps[8].len(), [255; 4]);
        if solid.flags & (Solid::SKY | Solid::NO_DRAW | Solid::WARPS) != 0 || solid.light.is_empty()
        {
            return (NONE, styles);
        }
        for (slot, &(style, sample)) in styles.iter_mut().zip(&solid.light) {
            *slot = style;
            self.lumps[8].extend(sample.repeat(samples));
            if solid.flags & Solid::BUMPED != 0 {
                self.lumps[8].extend([0; 4].repeat(3 * samples));
            }
        }
        (offset, styles)
    }

    fn material(&mut self, name: &str) -> usize {
        if let Some(known) = self.materials.iter().position(|known| known == name) {
            return known;
        }
        self.materials.push(name.to_owned());
        let at = self.lumps[43].len();
        let number = self.add(44, Record::default().ints(0, &[at]));
        self.lumps[43].extend(name.bytes().chain([0]));
        let record = Record::new(32).floats(0, &SourceMap::AVERAGE);
        self.add(2, record.ints(12, &[number, TEXTURE_SIDE, TEXTURE_SIDE]))
    }
}
