//! The material for faces that have no texture.

use godot::classes::{Material, Shader, ShaderMaterial};
use godot::prelude::*;
use surf_levels::Look;

use super::shaders;

/// Map units.
pub(super) const CELL: f64 = 64.0;
pub(super) const LINES: &str = include_str!("lines.gdshaderinc");
const SHADER: &str = include_str!("grid.gdshader");

/// Makes the grid materials of one level, which share their shaders.
pub struct Grid {
    cell_size: f64,
    opaque_defines: &'static str,
    /// The opaque one and the clear one.
    shaders: [Option<Gd<Shader>>; 2],
}

impl Grid {
    /// `scale` is metres per map unit.
    pub fn new(scale: f64) -> Self {
        Self {
            cell_size: CELL * scale,
            opaque_defines: "",
            shaders: Default::default(),
        }
    }

    /// For models, whose surfaces need not be closed.
    pub fn two_sided(self) -> Self {
        Self {
            opaque_defines: "#define TWO_SIDED\n",
            ..self
        }
    }

    pub fn material(&mut self, name: &GString, look: Look) -> Gd<Material> {
        let is_clear = look != Look::Opaque;
        let shader = self.shaders[usize::from(is_clear)].get_or_insert_with(|| {
            let defines = if is_clear {
                "#define TWO_SIDED\n#define CLEAR\n"
            } else {
                self.opaque_defines
            };
            shaders::shared(&[defines, LINES, SHADER])
        });
        let mut material = ShaderMaterial::new_gd();
        material.set_name(name);
        material.set_shader(&*shader);
        material.set_shader_parameter("cell_size", &self.cell_size.to_variant());
        material.set_shader_parameter("tone", &tone(name).to_variant());
        material.set_shader_parameter("is_water", &(look == Look::Water).to_variant());
        material.upcast()
    }
}

/// A brightness from 0 to 1 that is always the same for a name, so that trims and doors stand out.
fn tone(name: &GString) -> f32 {
    const STEPS: u32 = 7;
    (name.hash_u32() % STEPS) as f32 / (STEPS - 1) as f32
}
