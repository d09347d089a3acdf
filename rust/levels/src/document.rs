//! What a level file says, whichever its format, in map units and borrowing the file's text.

use glam::{DVec2, DVec3};

#[derive(Default)]
pub(crate) struct Document<'a> {
    pub entities: Vec<Entity<'a>>,
    pub is_vmf: bool,
    /// From the `// Game:` comment that TrenchBroom writes.
    pub game_comment: Option<&'a str>,
}

#[derive(Default)]
pub(crate) struct Entity<'a> {
    pub line: usize,
    pub keys: Vec<(&'a str, &'a str)>,
    /// Source's connections: the event, and the text that says what it does.
    pub outputs: Vec<(&'a str, &'a str)>,
    pub brushes: Vec<Brush<'a>>,
    pub patches: Vec<Patch<'a>>,
}

impl<'a> Entity<'a> {
    /// The key's value, unless blank. Keys ignore case, and the last of a repeated key wins.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        let (_, value) = self
            .keys
            .iter()
            .rfind(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// In lower case.
    pub fn class(&self) -> String {
        self.get("classname")
            .unwrap_or_default()
            .to_ascii_lowercase()
    }

    /// Anything but a number other than zero is off: real files hold whole sentences here.
    pub fn is_on(&self, key: &str) -> bool {
        self.get(key)
            .and_then(crate::parse::number)
            .is_some_and(|value| value != 0.0)
    }

    pub fn has_flag(&self, flags: u32) -> bool {
        let set = self
            .get("spawnflags")
            .and_then(crate::parse::number)
            .unwrap_or(0.0);
        set as u32 & flags != 0
    }

    pub fn has_geometry(&self) -> bool {
        !self.brushes.is_empty() || !self.patches.is_empty()
    }
}

pub(crate) struct Brush<'a> {
    pub line: usize,
    pub faces: Vec<Face<'a>>,
}

pub(crate) struct Face<'a> {
    /// Any three points of the plane, clockwise seen from outside.
    pub points: [DVec3; 3],
    pub material: &'a str,
    pub projection: Projection,
    pub flags: Option<FaceFlags>,
    pub displacement: Option<Box<Displacement>>,
}

/// The bit sets that Quake 2 and 3 append to a face.
#[derive(Clone, Copy, Default)]
pub(crate) struct FaceFlags {
    pub contents: u32,
    pub surface: u32,
}

/// How a texture lies on a face.
pub(crate) enum Projection {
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
pub(crate) struct Patch<'a> {
    pub line: usize,
    pub material: &'a str,
    pub rows: usize,
    pub columns: usize,
    pub controls: Vec<(DVec3, DVec2)>,
}

/// A square grid of moves away from a four-sided face, stored row by row.
pub(crate) struct Displacement {
    pub side: usize,
    /// Near the corner where the grid begins.
    pub start: DVec3,
    pub elevation: f64,
    pub moves: Vec<DVec3>,
    pub is_solid: bool,
}
