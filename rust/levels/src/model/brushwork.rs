//! Planes and curved surfaces as a file gives them, in map units.

use glam::{DVec2, DVec3};

/// The brushes and patches of the world or of one entity.
#[derive(Default)]
pub struct Brushwork<'a> {
    pub brushes: Vec<Brush<'a>>,
    pub patches: Vec<Patch<'a>>,
    pub grids: Vec<Grid<'a>>,
}

impl Brushwork<'_> {
    pub fn is_empty(&self) -> bool {
        self.brushes.is_empty() && self.patches.is_empty() && self.grids.is_empty()
    }
}

#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    /// The points are clockwise seen from the front. `None` if they lie on one line.
    pub fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let cross = (a - b).cross(c - b);
        // Dividing, unlike `normalize`, gives exactly 1 along an axis.
        let normal = cross / Some(cross.length()).filter(|length| length.is_normal())?;
        Some(Self {
            normal,
            distance: normal.dot(b),
        })
        .filter(|plane| plane.distance.is_finite())
    }

    /// Whether a player could stand on it.
    pub fn is_floor(self) -> bool {
        const WALKABLE: f64 = 0.7;
        self.normal.z >= WALKABLE
    }

    pub fn height(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }
}

pub struct Brush<'a> {
    pub line: usize,
    pub faces: Vec<Face<'a>>,
    /// What a map compiler filled it with. Such a brush is not drawn, since the compiler made faces too.
    pub compiled: Option<Contents>,
    /// How many of the last faces are a compiler's bevels, which should only touch it.
    pub bevels: usize,
}

/// What a brush is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Empty,
    Solid,
    Water,
    Lava,
    /// Solid too.
    Ladder,
    /// Solid, with no friction on top.
    Slick,
}

impl Contents {
    pub fn blocks(self) -> bool {
        matches!(self, Self::Solid | Self::Ladder | Self::Slick)
    }
}

/// A compiled patch or displacement, which blocks and is not drawn.
pub struct Grid<'a> {
    pub material: &'a str,
    pub columns: usize,
    /// Two rows or more. The front is where (next row) × (next column) points.
    pub points: Vec<DVec3>,
    pub is_two_sided: bool,
}

pub struct Face<'a> {
    /// It faces outwards. A face with none cuts nothing off its brush.
    pub plane: Option<Plane>,
    pub material: &'a str,
    pub projection: Projection,
    pub flags: Option<FaceFlags>,
    pub displacement: Option<Box<Displacement>>,
}

impl<'a> Face<'a> {
    /// One that is never drawn.
    pub fn bare(plane: Plane, material: &'a str) -> Self {
        Self {
            plane: Some(plane),
            material,
            projection: Projection::Matrix([DVec3::ZERO; 2]),
            flags: None,
            displacement: None,
        }
    }
}

/// The bit sets that Quake 2 and 3 append to a face.
#[derive(Clone, Copy, Default)]
pub struct FaceFlags {
    pub contents: u32,
    pub surface: u32,
}

/// How a texture lies on a face.
pub enum Projection {
    /// Along the nearest world axis. The rotation is in degrees.
    Standard {
        offset: DVec2,
        rotation: f64,
        scale: DVec2,
    },
    /// Along two given axes, as in Valve 220 and `.vmf`.
    Axes {
        axes: [DVec3; 2],
        offset: DVec2,
        scale: DVec2,
    },
    /// `brushDef`: two rows that take a point in the face's plane to texture repeats.
    Matrix([DVec3; 2]),
}

/// A grid of quadratic Bézier patches, stored row by row. Both counts are odd and at least 3.
pub struct Patch<'a> {
    pub line: usize,
    pub material: &'a str,
    pub rows: usize,
    pub columns: usize,
    pub controls: Vec<(DVec3, DVec2)>,
}

/// A square grid of moves away from a four-sided face, stored row by row.
pub struct Displacement {
    pub side: usize,
    /// Near the corner where the grid begins.
    pub start: DVec3,
    pub moves: Vec<DVec3>,
    pub is_solid: bool,
}
