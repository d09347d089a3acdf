//! Decides how a surface is drawn, from its material, what the map says of it and its entity.

use glam::{Vec3, Vec4};
use surf_compiled::library::{Blend, Material};
use surf_compiled::looks::{self, FaceMaterial};
use surf_levels::Look;

use super::color::on_screen;

const UNKNOWN_COLOR: Vec3 = Vec3::new(0.62, 0.63, 0.64);
const WATER_COLOR: Vec3 = Vec3::new(0.10, 0.36, 0.48);
const WATER_OPACITY: f32 = 0.72;
/// Of glass, fences and the like whose texture, with its alpha, is missing.
const CLEAR_OPACITY: f32 = 0.35;

/// What an entity's `rendercolor`, `renderamt` and `rendermode` do to its surfaces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Coat {
    /// In the screen's colours.
    tint: [u8; 4],
    blend: looks::Blend,
}

impl Coat {
    pub const NONE: Self = Self {
        tint: [u8::MAX; 4],
        blend: looks::Blend::Normal,
    };

    pub fn new(tint: Vec4, blend: looks::Blend) -> Self {
        let tint = on_screen(tint.truncate()).extend(tint.w);
        Self {
            tint: tint.to_array().map(|part| (part * 255.0).round() as u8),
            blend,
        }
    }
}

/// A variant of the shader.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    Opaque,
    Cutout,
    Translucent,
    Additive,
    Multiply,
    Water,
}

/// In the screen's colours.
pub(super) struct Paint {
    pub pass: Pass,
    /// For when there is no texture.
    pub base_color: Vec3,
    pub tint: Vec4,
    pub uses_alpha: bool,
}

impl Paint {
    /// `face` is `None` for a model.
    pub fn new(
        material: &Material,
        face: Option<&FaceMaterial>,
        has_texture: bool,
        coat: Coat,
    ) -> Self {
        let look = face.map_or(Look::Opaque, |face| face.look);
        let is_unknown = face.is_some_and(|face| face.found.is_none());
        let mut tint = on_screen(material.tint).extend(material.opacity)
            * Vec4::from_array(coat.tint.map(|part| f32::from(part) / 255.0));
        let average = face.and_then(|face| face.average);
        let mut base_color = average.map_or(UNKNOWN_COLOR, on_screen);
        let is_clear = matches!(material.blend, Blend::Cutout(_) | Blend::Translucent)
            || is_unknown && look == Look::Glass;

        let pass = match material.blend {
            _ if material.water.is_some() || look == Look::Water => Pass::Water,
            _ if coat.blend == looks::Blend::Additive => Pass::Additive,
            Blend::Additive => Pass::Additive,
            Blend::Multiply => Pass::Multiply,
            Blend::Cutout(_) if has_texture && tint.w >= 1.0 => Pass::Cutout,
            _ if is_clear || tint.w < 1.0 => Pass::Translucent,
            _ => Pass::Opaque,
        };
        if pass == Pass::Water {
            // Without its reflections, most water's own colour is nearly black.
            let depths = material.water.map_or(WATER_COLOR, on_screen);
            base_color = depths.lerp(WATER_COLOR, 0.35);
            if !has_texture {
                tint.w = tint.w.min(WATER_OPACITY);
            }
        } else if !has_texture && (is_clear || pass == Pass::Additive) {
            tint.w *= CLEAR_OPACITY;
        }
        Self {
            pass,
            base_color,
            tint,
            uses_alpha: is_clear,
        }
    }
}
