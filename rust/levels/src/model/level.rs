//! A level, ready for an engine: metres, seconds, Y up, and triangles clockwise from the front.

use glam::{Quat, Vec2, Vec3};

use super::game::Game;

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub game: Game,
    /// Worldspawn's.
    pub keys: Vec<(String, String)>,
    pub world: Geometry,
    pub entities: Vec<Entity>,
    pub materials: Vec<Material>,
    /// Where a player should begin: a spawn, or else a spot on what is drawn.
    pub start: Option<Placement>,
    /// The least and greatest corner of all brushes and surfaces.
    pub bounds: [Vec3; 2],
    /// The summary of what was not understood comes first, if there is one.
    pub warnings: Vec<String>,
}

/// A position, and a view along -Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// In lower case with forward slashes, but otherwise as the file has it: never trust it as a path.
    pub name: String,
    pub look: Look,
}

/// How to draw a material that has no texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Opaque,
    Glass,
    Water,
}

/// What is drawn and what blocks, each gathered by area.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    pub meshes: Vec<Vec<Surface>>,
    pub bodies: Vec<Vec<Shape>>,
}

impl Geometry {
    pub fn drawn_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.meshes.iter().flatten().flat_map(|surface| {
            let triangles = surface.indices.as_chunks::<3>().0.iter();
            triangles.map(|corners| corners.map(|corner| surface.positions[corner as usize]))
        })
    }
}

/// The triangles of one material in one area.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// An index into [`Level::materials`].
    pub material: usize,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// Whether `uvs` must still be divided by the texture's size, which the file does not give.
    pub uvs_in_texels: bool,
    pub indices: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Box {
        center: Vec3,
        size: Vec3,
    },
    /// The points are relative to the centre.
    Hull {
        center: Vec3,
        points: Vec<Vec3>,
    },
    /// Three corners to each triangle.
    Triangles {
        corners: Vec<Vec3>,
        two_sided: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    /// Its target name, or else its class. Not unique.
    pub name: String,
    pub keys: Vec<(String, String)>,
    /// Source's connections, as the event and its text.
    pub outputs: Vec<(String, String)>,
    /// Spawns and teleport destinations are at foot level. Whatever has brushes is unrotated.
    pub placement: Placement,
    /// Relative to `placement`.
    pub geometry: Geometry,
    /// Whether its geometry starts out unseen.
    pub is_hidden: bool,
    pub kind: Kind,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Marker,
    Spawn,
    Volume(Box<Volume>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Volume {
    pub behavior: Behavior,
    /// Convex, and relative to the entity.
    pub shapes: Vec<Shape>,
    pub is_disabled: bool,
    pub filter: Filter,
    pub effects: Vec<Effect>,
}

/// What a volume does. Each `usize` is an index into [`Level::entities`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Behavior {
    /// Only reports crossings and applies its effects.
    #[default]
    Plain,
    Teleport {
        destination: Option<usize>,
        landmark: Option<usize>,
        exit: Exit,
        sets_view: bool,
        /// Whether a landmark's portal turns the player as well as moving them.
        turns: bool,
    },
    /// Carries the player, and becomes real velocity on leaving.
    Push(Vec3),
    /// Adds to the velocity on entering.
    Impulse(Vec3),
    /// Replaces the velocity while inside.
    Launch(Vec3),
    /// Replaces the velocity with an arc that peaks at an entity.
    Arc {
        apex: usize,
        from_center: bool,
    },
    Gravity {
        scale: f32,
        is_kept: bool,
    },
    Ladder,
    Water,
    /// Track 0 is the main route, and bonuses count from 1.
    Timer {
        zone: Zone,
        track: u32,
    },
}

/// The velocity after a teleport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Keep,
    Stop,
    /// The way that the destination faces, at this speed; at zero, at the speed of entry.
    Redirect(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zone {
    /// A speed limit of zero is none.
    Start {
        speed_limit: f32,
    },
    /// The start begins stage 1.
    Stage(u32),
    End,
}

/// Which players a volume accepts, by the tags that effects give them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// If empty, no tag is needed.
    pub any_of: Vec<String>,
    pub none_of: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub event: Event,
    pub delay: f32,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Enter,
    Exit,
    /// On entering, and again at this interval while inside.
    Stay(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    AddVelocity(Vec3),
    SetGravity(f32),
    SetNameTag(String),
    SetClassTag(String),
}
