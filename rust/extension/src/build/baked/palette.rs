//! The materials of one map, each made once.

use std::collections::BTreeMap;

use godot::classes::{Material, Shader, ShaderMaterial, Texture2D};
use godot::prelude::*;
use surf_compiled::library::{self, Blend, Texture};
use surf_compiled::looks::{Batch, FaceMaterial, Fog, Lightmap, Looks};
use surf_levels::{Game, Level};

use super::color::{on_screen, uniform};
use super::paint::{Coat, Paint, Pass};
use super::weather::Weather;
use crate::build::folder::Folder;
use crate::build::textures::{self, Textures};
use crate::build::{grid, shaders};

pub(super) const COMMON: &str = include_str!("common.gdshaderinc");
const SURFACE: &str = include_str!("surface.gdshader");
/// Map units.
const DECAL_LIFT: f64 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    /// Indices into the map's face materials and its lightmaps.
    Face { material: usize, lightmap: usize },
    /// An index into the library's materials.
    Model(usize),
}

impl Subject {
    pub fn of(batch: &Batch) -> Self {
        Self::Face {
            material: batch.material,
            lightmap: batch.lightmap,
        }
    }
}

/// Surfaces with the same key can be drawn in one call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub subject: Subject,
    pub coat: Coat,
    pub is_in_skybox: bool,
}

pub(super) struct Palette {
    pub weather: Weather,
    faces: Vec<FaceMaterial>,
    library: Vec<library::Material>,
    textures: Textures<Texture>,
    lightmaps: Textures<Lightmap>,
    folder: Option<Folder>,
    /// The world's and the skybox's, in each one's own metres.
    fogs: [Option<Fog>; 2],
    skybox_scale: f32,
    scale: f64,
    is_lit: bool,
    is_pixel_art: bool,
    shaders: BTreeMap<(Pass, bool), Gd<Shader>>,
    made: BTreeMap<Key, Option<Gd<Material>>>,
}

impl Palette {
    /// Takes the materials and images out of `looks`. `scale` is metres per map unit.
    pub fn new(level: &Level, looks: &mut Looks, material_folder: &GString, scale: f64) -> Self {
        let skybox_scale = looks.skybox.as_ref().map_or(1.0, |skybox| skybox.scale);
        let skybox_fog = looks.skybox.as_ref().and_then(|skybox| skybox.fog);
        let skybox_fog = skybox_fog.map(|fog| Fog {
            start: fog.start / skybox_scale,
            end: fog.end / skybox_scale,
            ..fog
        });
        Self {
            weather: Weather::of(level, looks),
            faces: std::mem::take(&mut looks.materials),
            library: std::mem::take(&mut looks.library.materials),
            textures: textures::of_library(std::mem::take(&mut looks.library.textures)),
            lightmaps: textures::of_lightmaps(std::mem::take(&mut looks.lightmaps)),
            folder: Folder::open(material_folder),
            fogs: [looks.fog, skybox_fog],
            skybox_scale,
            scale,
            is_lit: looks.is_lit,
            is_pixel_art: level.game == Game::Quake,
            shaders: BTreeMap::new(),
            made: BTreeMap::new(),
        }
    }

    /// `None` if such surfaces are not drawn.
    pub fn material(&mut self, key: Key) -> Option<Gd<Material>> {
        if let Some(made) = self.made.get(&key) {
            return made.clone();
        }
        let material = self.make(key);
        self.made.insert(key, material.clone());
        material
    }

    /// A material of the library that has a texture, with that texture.
    pub fn textured(&mut self, index: usize) -> Option<(&library::Material, Gd<Texture2D>)> {
        let material = self.library.get(index)?;
        Some((material, self.textures.get(material.texture?)?))
    }

    fn make(&mut self, key: Key) -> Option<Gd<Material>> {
        let (face, found, lightmap) = match key.subject {
            Subject::Face { material, lightmap } => {
                let face = self.faces.get(material)?;
                (Some(face), face.found, self.lightmaps.get(lightmap))
            }
            Subject::Model(material) => (None, Some(material), None),
        };
        let plain = library::Material::plain("");
        let source = (found.and_then(|found| self.library.get(found))).unwrap_or(&plain);
        if source.is_hidden {
            return None;
        }
        let name = face.map_or(&source.name, |face| &face.name);
        if let Some(own) = self
            .folder
            .as_mut()
            .and_then(|folder| folder.material(name))
        {
            return Some(own);
        }
        let texture = (self.folder.as_mut().and_then(|folder| folder.texture(name)))
            .or_else(|| self.textures.get(source.texture?));
        let second = (source.second_texture).and_then(|second| self.textures.get(second));
        let (texture, second) = match texture {
            Some(_) => (texture, second),
            None => (second, None),
        };
        let paint = Paint::new(source, face, texture.is_some(), key.coat);
        if paint.tint.w <= 0.0 || paint.pass == Pass::Multiply && texture.is_none() {
            return None;
        }

        let variant = (paint.pass, source.is_two_sided);
        let shader = self.shaders.entry(variant);
        let mut material = ShaderMaterial::new_gd();
        material.set_name(name);
        material.set_shader(&*shader.or_insert_with(|| compile(variant, self.is_pixel_art)));
        // Large sheets of water have no useful centre to sort by, and most glass is above them.
        material.set_render_priority(-i32::from(paint.pass == Pass::Water));
        let mut set = |name: &str, value: Variant| material.set_shader_parameter(name, &value);
        let shrink = if key.is_in_skybox {
            self.skybox_scale.sqrt()
        } else {
            1.0
        };
        let cell_size = (grid::CELL * self.scale) as f32 / shrink;
        set("cell_size", cell_size.to_variant());
        set("has_texture", texture.is_some().to_variant());
        set("has_second_texture", second.is_some().to_variant());
        set("base_texture", texture.to_variant());
        set("second_texture", second.to_variant());
        set("lightmap", lightmap.to_variant());
        set("base_color", uniform(paint.base_color, 1.0));
        set("tint", uniform(paint.tint.truncate(), paint.tint.w));
        let [a, b, c, d, u, v] = source.uv_transform.to_cols_array();
        set("uv_basis", Vector4::new(a, b, c, d).to_variant());
        let [du, dv] = source.scroll.to_array();
        set("uv_motion", Vector4::new(u, v, du, dv).to_variant());
        let alpha_use = Vector2::new(paint.uses_alpha.into(), source.glows_by_alpha.into());
        set("alpha_use", alpha_use.to_variant());
        set("is_unlit", source.is_unlit.to_variant());
        set("is_model", face.is_none().to_variant());
        set(
            "is_shaded_by_slope",
            (face.is_none() || !self.is_lit).to_variant(),
        );
        set("sky_color", uniform(self.weather.horizon, 1.0));
        if let Blend::Cutout(cutoff) = source.blend {
            set("cutoff", cutoff.to_variant());
        }
        if source.is_decal {
            // A model's mesh is in map units.
            let unit = if face.is_some() { self.scale } else { 1.0 };
            set("lift", (DECAL_LIFT * unit).to_variant());
        }
        if let Some(fog) = self.fogs[usize::from(key.is_in_skybox)] {
            let end = fog.end.max(fog.start + self.scale as f32);
            set("fog_color", uniform(on_screen(fog.color), fog.max_density));
            set("fog_range", Vector2::new(fog.start, end).to_variant());
        }
        Some(material.upcast())
    }
}

fn compile((pass, is_two_sided): (Pass, bool), is_pixel_art: bool) -> Gd<Shader> {
    let (define, blend) = match pass {
        Pass::Opaque => ("OPAQUE", "mix"),
        Pass::Cutout => ("CUTOUT", "mix"),
        Pass::Translucent => ("TRANSLUCENT", "mix"),
        Pass::Additive => ("ADDITIVE", "add"),
        Pass::Multiply => ("MULTIPLY", "mul"),
        Pass::Water => ("WATER", "mix"),
    };
    let cull = if is_two_sided { "disabled" } else { "back" };
    let filter = if is_pixel_art { "nearest" } else { "linear" };
    let head = format!(
        "render_mode unshaded, fog_disabled, blend_{blend}, cull_{cull};\n\
         #define {define}\n#define FILTER filter_{filter}_mipmap_anisotropic\n"
    );
    shaders::shared(&[&head, COMMON, grid::LINES, SURFACE])
}
