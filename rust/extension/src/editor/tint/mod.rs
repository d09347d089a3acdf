//! Tints the edited scene by what a tuning can stand on and surf. Only the renderer is told, so
//! nothing that is saved, copied or exported changes.

mod coats;
mod grid;
mod legend;
mod limit;

use godot::classes::{Control, EditorInterface, Material, Shader, ShaderMaterial};
use godot::prelude::*;

use coats::Coats;
use limit::{Chooser, Limit};

pub(super) struct SlopeTint {
    /// Before the material, so that they are taken off before it is freed.
    coats: Coats,
    material: Gd<ShaderMaterial>,
    chooser: Chooser,
    shown: Option<Limit>,
}

impl SlopeTint {
    pub fn new() -> Self {
        let mut shader = Shader::new_gd();
        shader.set_code(include_str!("tint.gdshader"));
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&shader);
        // Under all else that is clear, such as gizmos and a ride's line.
        material.set_render_priority(Material::RENDER_PRIORITY_MIN);
        material.set_shader_parameter("stand_color", &legend::STAND.to_variant());
        material.set_shader_parameter("surf_color", &legend::SURF.to_variant());
        material.set_shader_parameter("neither_color", &legend::NEITHER.to_variant());
        Self {
            coats: Coats::new(material.get_rid()),
            material,
            chooser: Chooser::default(),
            shown: None,
        }
    }

    /// Returns whether the legend has changed.
    pub fn update(&mut self, delta: f64) -> bool {
        let scene = EditorInterface::singleton().get_edited_scene_root();
        self.coats.update(scene, delta);
        let limit = self.chooser.limit(self.coats.first_body());
        let is_new = self.shown.as_ref() != Some(&limit);
        if is_new {
            let standable = limit.angle.cos().to_variant();
            self.material.set_shader_parameter("standable", &standable);
            self.shown = Some(limit);
        }
        is_new
    }

    pub fn draw_legend(&self, view: Gd<Control>) {
        if let Some(limit) = &self.shown {
            legend::draw(view, limit);
        }
    }
}
