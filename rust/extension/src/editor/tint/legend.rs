//! The tint's colours, and the key to them in a corner of the 3D view.

use godot::classes::Control;
use godot::prelude::*;

use super::limit::Limit;

pub(super) const STAND: Color = Color::from_rgb(0.1, 0.75, 0.55);
pub(super) const SURF: Color = Color::from_rgb(1.0, 0.65, 0.1);
pub(super) const NEITHER: Color = Color::from_rgb(0.45, 0.35, 0.7);
const BACKING: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.6);

pub(super) fn draw(mut view: Gd<Control>, limit: &Limit) {
    let Some(font) = view.get_theme_default_font() else {
        return;
    };
    let size = view.get_theme_default_font_size();
    let stand = format!("Stand, to {:.1}°", limit.angle.to_degrees());
    let rows = [
        (None, limit.source.clone()),
        (Some(STAND), GString::from(&stand)),
        (Some(SURF), "Surf".into()),
        (Some(NEITHER), "Neither".into()),
    ];
    // Lengths are in ems, so that they follow the editor's scale.
    let ems = |x: f32, y: f32| Vector2::new(x, y) * size as f32;
    let widths = (rows.iter()).map(|row| font.get_string_size_ex(&row.1).font_size(size).done().x);
    let panel = ems(2.4, 6.4) + Vector2::RIGHT * widths.fold(0.0, f32::max);
    let mut at = Vector2::DOWN * (view.get_size().y - panel.y) + ems(0.7, -0.7);
    view.draw_rect(Rect2::new(at, panel), BACKING);
    for (color, text) in &rows {
        at += ems(0.0, 1.4);
        if let Some(color) = *color {
            view.draw_rect(Rect2::new(at + ems(0.5, -0.85), ems(0.9, 0.9)), color);
        }
        let start = at + ems(if color.is_some() { 1.9 } else { 0.5 }, 0.0);
        view.draw_string_ex(&font, start, text)
            .font_size(size)
            .done();
    }
}
