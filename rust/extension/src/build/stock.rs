//! The games' own materials as ordinary ones, for levels that have no baked light.

use std::collections::BTreeMap;

use godot::classes::base_material_3d::{
    BlendMode, CullMode, ShadingMode, TextureFilter, TextureParam, Transparency,
};
use godot::classes::{StandardMaterial3D, Texture2D};
use godot::prelude::*;
use surf_compiled::library::{self, Blend};
use surf_levels::Look;

use super::textures::{self, Textures};

/// Textures no larger than this are pixel art, and stay sharp.
const PIXEL_ART_SIZE: f32 = 128.0;
const WATER_OPACITY: f32 = 0.6;

/// What was found in the game folders.
pub struct Stock {
    materials: Vec<library::Material>,
    textures: Textures<library::Texture>,
    made: BTreeMap<usize, Gd<StandardMaterial3D>>,
}

impl Stock {
    pub fn new(materials: Vec<library::Material>, textures: Vec<library::Texture>) -> Self {
        Self {
            materials,
            textures: textures::of_library(textures),
            made: BTreeMap::new(),
        }
    }

    /// `None` if it has no texture.
    pub(super) fn material(&mut self, index: usize) -> Option<Gd<StandardMaterial3D>> {
        if let Some(made) = self.made.get(&index) {
            return Some(made.clone());
        }
        let source = self.materials.get(index)?;
        let look = source.water.map_or(Look::Opaque, |_| Look::Water);
        let mut material = textured(&self.textures.get(source.texture?)?, &source.name, look);
        if source.water.is_none() {
            let tint =
                Color::from_rgba(source.tint.x, source.tint.y, source.tint.z, source.opacity);
            material.set_albedo(tint.linear_to_srgb());
        }
        match source.blend {
            Blend::Opaque => {}
            Blend::Cutout(threshold) => {
                material.set_transparency(Transparency::ALPHA_SCISSOR);
                material.set_alpha_scissor_threshold(threshold);
            }
            Blend::Translucent => material.set_transparency(Transparency::ALPHA),
            Blend::Additive => material.set_blend_mode(BlendMode::ADD),
            Blend::Multiply => material.set_blend_mode(BlendMode::MUL),
        }
        if source.is_unlit {
            material.set_shading_mode(ShadingMode::UNSHADED);
        }
        if source.is_two_sided {
            material.set_cull_mode(CullMode::DISABLED);
        }
        self.made.insert(index, material.clone());
        Some(material)
    }
}

pub(super) fn textured(texture: &Gd<Texture2D>, name: &str, look: Look) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_name(name);
    material.set_texture(TextureParam::ALBEDO, texture);
    material.set_texture_filter(if texture.get_size().x <= PIXEL_ART_SIZE {
        TextureFilter::NEAREST_WITH_MIPMAPS_ANISOTROPIC
    } else {
        TextureFilter::LINEAR_WITH_MIPMAPS_ANISOTROPIC
    });
    match look {
        Look::Water => {
            material.set_transparency(Transparency::ALPHA);
            material.set_albedo(Color::WHITE.with_alpha(WATER_OPACITY));
            material.set_cull_mode(CullMode::DISABLED);
        }
        Look::Glass => material.set_transparency(Transparency::ALPHA),
        // Quake's and Half-Life's mark for fences and grates.
        Look::Opaque if name.contains('{') => {
            material.set_transparency(Transparency::ALPHA_SCISSOR)
        }
        Look::Opaque => {}
    }
    material
}
