//! Words over a volume in the editor. A gizmo can draw only meshes, so each text is drawn once in a
//! viewport, and shown on a card.

use std::collections::HashMap;

use godot::classes::base_material_3d::{
    BillboardMode, Flags, ShadingMode, TextureParam, Transparency,
};
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Label, LabelSettings, Mesh, QuadMesh, StandardMaterial3D, SubViewport};
use godot::prelude::*;

/// In pixels of the picture.
const FONT_SIZE: i32 = 32;
const OUTLINE: i32 = 10;
/// A card's height at a distance of 1. It is as large on screen at any other.
const HEIGHT: f32 = 0.075;

#[derive(Default)]
pub(super) struct Captions {
    /// The node that keeps the viewports in the tree.
    pub host: Option<Gd<Node>>,
    pictures: HashMap<String, Gd<SubViewport>>,
}

impl Captions {
    /// A card that stands on its origin, faces the camera and shows through walls.
    pub fn card(&mut self, text: &str, color: Color) -> Option<Gd<Mesh>> {
        let host = self.host.as_mut()?;
        let picture = (self.pictures.entry(text.to_owned())).or_insert_with(|| draw(text, host));
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_billboard_mode(BillboardMode::ENABLED);
        for flag in [
            Flags::FIXED_SIZE,
            Flags::DISABLE_DEPTH_TEST,
            Flags::DISABLE_FOG,
        ] {
            material.set_flag(flag, true);
        }
        material.set_render_priority(1);
        material.set_albedo(color);
        material.set_texture(TextureParam::ALBEDO, &picture.get_texture()?);
        let size = picture.get_size().to_vector2();
        let mut card = QuadMesh::new_gd();
        card.set_size(size * HEIGHT / size.y);
        card.set_center_offset(Vector3::UP * HEIGHT / 2.0);
        card.set_material(&material);
        Some(card.upcast())
    }
}

fn draw(text: &str, host: &mut Gd<Node>) -> Gd<SubViewport> {
    let mut style = LabelSettings::new_gd();
    style.set_font_size(FONT_SIZE);
    style.set_outline_size(OUTLINE);
    style.set_outline_color(Color::BLACK);
    let mut label = Label::new_alloc();
    label.set_auto_translate_mode(godot::classes::node::AutoTranslateMode::DISABLED);
    label.set_text(&format!(" {text} "));
    label.set_label_settings(&style);
    let mut picture = SubViewport::new_alloc();
    picture.set_disable_3d(true);
    picture.set_transparent_background(true);
    picture.set_update_mode(UpdateMode::ONCE);
    picture.add_child(&label);
    host.add_child(&picture);
    picture.set_size(label.get_minimum_size().to_vector2i());
    picture
}
