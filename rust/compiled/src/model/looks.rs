//! What is drawn: metres, Y up, triangles clockwise from the front, and linear colours.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use surf_levels::Look;

use crate::assets::{Library, Sky};

#[derive(Default)]
pub struct Looks {
    pub materials: Vec<FaceMaterial>,
    pub lightmaps: Vec<Lightmap>,
    /// False if the map was compiled with no light, so that every face is fully lit.
    pub is_lit: bool,
    /// One for each pair of a material and a lightmap.
    pub world: Vec<Batch>,
    /// By index into the level's entities. The faces are where the map has them.
    pub entities: BTreeMap<usize, EntityLooks>,
    /// The world's faces that show the sky and hide what lies behind them. Three corners to a triangle.
    pub sky_faces: Vec<Vec3>,
    /// Worldspawn's `skyname`, or the sky's texture or shader. Empty if there is none.
    pub sky_name: String,
    pub skybox: Option<Skybox>,
    pub fog: Option<Fog>,
    /// The textures, materials and models that were found.
    pub library: Library,
    pub sky: Option<Sky>,
    pub props: Vec<PlacedProp>,
}

/// A model to draw. What it blocks is among the level's bodies.
pub struct PlacedProp {
    /// An index into the library's models.
    pub model: usize,
    /// An index into that model's skins.
    pub skin: usize,
    /// From the model's units and axes to the level's, even if it belongs to an entity.
    pub transform: Affine3A,
    /// An index into the level's entities, unless it is a static prop.
    pub entity: Option<usize>,
    pub is_in_skybox: bool,
    /// The mean light around it.
    pub light: Vec3,
}

pub struct FaceMaterial {
    /// In lower case with forward slashes. Never trust it as a path.
    pub name: String,
    /// What the map stores as its texture's mean colour.
    pub average: Option<Vec3>,
    /// By the map's own flags, for when the material is missing.
    pub look: Look,
    /// An index into the library's materials. That material may still lack its texture.
    pub found: Option<usize>,
}

/// One page of the atlas. A face's colour is its texture's times this.
pub struct Lightmap {
    pub width: usize,
    pub height: usize,
    /// Rows of RGB9E5, which is Godot's `FORMAT_RGBE9995`.
    pub texels: Vec<u8>,
}

/// Triangles that one draw call can draw.
#[derive(Default)]
pub struct Batch {
    /// An index into [`Looks::materials`].
    pub material: usize,
    /// An index into [`Looks::lightmaps`]. Faces with no light of their own lie on a white texel.
    pub lightmap: usize,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// In repeats of the texture.
    pub uvs: Vec<Vec2>,
    pub lightmap_uvs: Vec<Vec2>,
    /// Light to multiply by, from 0 to 1, and in `w` the share of the second texture. Empty means white and none.
    pub colors: Vec<Vec4>,
    pub indices: Vec<u32>,
}

pub struct EntityLooks {
    pub batches: Vec<Batch>,
    /// From `rendercolor`, and in `w` from `renderamt`.
    pub tint: Vec4,
    pub blend: Blend,
}

/// From an entity's `rendermode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blend {
    /// As its materials say.
    Normal,
    Translucent,
    Additive,
}

/// Source's small model of the scenery, to be drawn behind everything else.
pub struct Skybox {
    /// A point of it appears at `(point - origin) * scale`.
    pub origin: Vec3,
    pub scale: f32,
    /// Where the map has them, unscaled. Its brush entities are among them.
    pub batches: Vec<Batch>,
    /// Its distances are as they appear, after scaling.
    pub fog: Option<Fog>,
}

/// It thickens evenly from `start` to `end` metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub color: Vec3,
    pub start: f32,
    pub end: f32,
    pub max_density: f32,
}
