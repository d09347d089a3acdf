//! What assets are once they are read: plain data, whichever game they come from.

use glam::{Affine2, Vec2, Vec3};

/// Everything that one level uses, each thing once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Library {
    pub textures: Vec<Texture>,
    pub materials: Vec<Material>,
    pub models: Vec<Model>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub encoding: Encoding,
    /// Whether `bytes` goes on to every smaller size, down to one pixel.
    pub has_mipmaps: bool,
    pub bytes: Vec<u8>,
}

/// Colours are sRGB, and rows run from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Rgba8,
    Dxt1,
    Dxt3,
    Dxt5,
    /// A whole image file, for the engine to decode. Its header is within the limits.
    Png,
    Jpeg,
    Tga,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Never trust it as a path.
    pub name: String,
    /// An index into [`Library::textures`]. `None` if it has none, or if that is missing.
    pub texture: Option<usize>,
    /// What a displacement's blend fades to.
    pub second_texture: Option<usize>,
    /// Applied to texture coordinates that are in repeats.
    pub uv_transform: Affine2,
    /// Repeats a second.
    pub scroll: Vec2,
    /// Linear. It multiplies the texture.
    pub tint: Vec3,
    pub opacity: f32,
    pub blend: Blend,
    pub is_unlit: bool,
    /// Whether the texture's alpha says how much of it shines with no light.
    pub glows_by_alpha: bool,
    pub is_two_sided: bool,
    /// Whether it lies on another surface, and must win over it.
    pub is_decal: bool,
    /// Whether it is never drawn.
    pub is_hidden: bool,
    /// The linear colour of its depths, if it is water.
    pub water: Option<Vec3>,
    /// A Quake 3 sky: the faces that have it show the sky.
    pub sky: Option<Sky>,
}

impl Material {
    /// Opaque, lit and white.
    pub fn plain(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            texture: None,
            second_texture: None,
            uv_transform: Affine2::IDENTITY,
            scroll: Vec2::ZERO,
            tint: Vec3::ONE,
            opacity: 1.0,
            blend: Blend::Opaque,
            is_unlit: false,
            glows_by_alpha: false,
            is_two_sided: false,
            is_decal: false,
            is_hidden: false,
            water: None,
            sky: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blend {
    /// The texture's alpha is not transparency.
    Opaque,
    /// Drawn only where the alpha is above this.
    Cutout(f32),
    Translucent,
    Additive,
    Multiply,
}

/// The inside of a box.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sky {
    /// Those named `rt`, `lf`, `bk`, `ft`, `up` and `dn`, as indices into [`Library::materials`].
    /// A face's `uv_transform` matters: many sides are half as tall as they are wide.
    pub faces: [Option<usize>; 6],
}

/// In map units with Z up, in its pose at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub name: String,
    pub meshes: Vec<Mesh>,
    /// For each skin, the index into [`Library::materials`] of each mesh. There is at least one.
    pub skins: Vec<Vec<usize>>,
    /// The least and greatest corner of the box that blocks in place of `pieces`.
    pub bounds: [Vec3; 2],
    /// The convex pieces of its `.phy`. `None` if it has no such file.
    pub pieces: Option<Vec<Piece>>,
}

/// A convex solid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Piece {
    pub corners: Vec<Vec3>,
    /// Indices into `corners`, clockwise from outside.
    pub triangles: Vec<[usize; 3]>,
}

/// Triangles that are clockwise from the front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u32>,
}
