//! What each of a level's materials is drawn with: the user's own material, a texture, or the grid.

use godot::classes::base_material_3d::{CullMode, TextureFilter, TextureParam, Transparency};
use godot::classes::{BaseMaterial3D, Material, StandardMaterial3D, Texture2D};
use godot::prelude::*;
use surf_levels::{Look, excerpt};

use super::folder::Folder;
use super::grid::Grid;

/// Assumed where no texture gives a size.
const DEFAULT_TEXTURE_SIZE: Vector2 = Vector2::splat(64.0);
/// Textures no larger than this are pixel art, and stay sharp.
const PIXEL_ART_SIZE: f32 = 128.0;
const MAX_NAMES_IN_WARNING: usize = 10;

pub(super) struct Finish {
    pub name: GString,
    pub material: Gd<Material>,
    pub texture_size: Vector2,
    /// The user's own materials may have normal maps.
    pub needs_tangents: bool,
}

pub struct Materials<'l> {
    wanted: &'l [surf_levels::Material],
    /// Made on first use, since tool materials are never drawn.
    finishes: Vec<Option<Finish>>,
    source: Source,
}

struct Source {
    folder: Option<Folder>,
    folder_path: GString,
    grid: Grid,
    missing: Vec<String>,
}

impl<'l> Materials<'l> {
    /// `scale` is metres per map unit.
    pub fn new(wanted: &'l [surf_levels::Material], folder_path: &GString, scale: f64) -> Self {
        let source = Source {
            folder: Folder::open(folder_path),
            folder_path: folder_path.clone(),
            grid: Grid::new(scale),
            missing: Vec::new(),
        };
        Self {
            wanted,
            finishes: wanted.iter().map(|_| None).collect(),
            source,
        }
    }

    pub(super) fn get(&mut self, index: usize) -> &Finish {
        self.finishes[index].get_or_insert_with(|| self.source.make(&self.wanted[index]))
    }

    /// A warning, if a material folder was given and lacks anything.
    pub fn finish(self) -> Option<String> {
        let Source {
            folder,
            folder_path,
            missing,
            ..
        } = self.source;
        if folder_path.is_empty() {
            return None;
        }
        if folder.is_none() {
            return Some(format!("the material folder {folder_path} does not exist"));
        }
        let (count, first) = (
            missing.len(),
            &missing[..missing.len().min(MAX_NAMES_IN_WARNING)],
        );
        let more = if first.len() < count { ", ..." } else { "" };
        (count > 0).then(|| {
            format!(
                "{folder_path} has no texture for {count} of the materials: {}{more}",
                first.join(", ")
            )
        })
    }
}

impl Source {
    fn make(&mut self, wanted: &surf_levels::Material) -> Finish {
        let name = GString::from(&wanted.name);
        let texture = (self.folder.as_mut()).and_then(|folder| folder.texture(&wanted.name));
        let own = (self.folder.as_mut()).and_then(|folder| folder.material(&wanted.name));
        let own_texture = own.clone().and_then(|own| {
            own.try_cast::<BaseMaterial3D>()
                .ok()?
                .get_texture(TextureParam::ALBEDO)
        });
        let size = texture
            .as_ref()
            .or(own_texture.as_ref())
            .map(|texture| texture.get_size());
        let needs_tangents = own.is_some();
        let material = own
            .or_else(|| Some(textured(&texture?, wanted)))
            .unwrap_or_else(|| {
                self.missing.push(excerpt(&wanted.name));
                self.grid.material(&name, wanted.look)
            });
        let texture_size = size
            .filter(|size| size.x * size.y > 0.0)
            .unwrap_or(DEFAULT_TEXTURE_SIZE);
        Finish {
            name,
            material,
            texture_size,
            needs_tangents,
        }
    }
}

fn textured(texture: &Gd<Texture2D>, wanted: &surf_levels::Material) -> Gd<Material> {
    const WATER_OPACITY: f32 = 0.6;
    let mut material = StandardMaterial3D::new_gd();
    material.set_name(&wanted.name);
    material.set_texture(TextureParam::ALBEDO, texture);
    material.set_texture_filter(if texture.get_size().x <= PIXEL_ART_SIZE {
        TextureFilter::NEAREST_WITH_MIPMAPS_ANISOTROPIC
    } else {
        TextureFilter::LINEAR_WITH_MIPMAPS_ANISOTROPIC
    });
    match wanted.look {
        Look::Water => {
            material.set_transparency(Transparency::ALPHA);
            material.set_albedo(Color::WHITE.with_alpha(WATER_OPACITY));
            material.set_cull_mode(CullMode::DISABLED);
        }
        Look::Glass => material.set_transparency(Transparency::ALPHA),
        // Quake's and Half-Life's mark for fences and grates.
        Look::Opaque if wanted.name.contains('{') => {
            material.set_transparency(Transparency::ALPHA_SCISSOR)
        }
        Look::Opaque => {}
    }
    material.upcast()
}
