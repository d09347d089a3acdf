//! The Surf menu above the 3D view.

use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{Control, EditorPlugin, IEditorPlugin, MenuButton};
use godot::prelude::*;

use super::new_course;
use super::tint::SlopeTint;

const TOOLBAR: CustomControlContainer = CustomControlContainer::SPATIAL_EDITOR_MENU;
/// The items' indices.
const TINT_SLOPES: i32 = 0;
const NEW_COURSE: i32 = 1;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct SurfMenuPlugin {
    button: Option<Gd<MenuButton>>,
    tint: Option<SlopeTint>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SurfMenuPlugin {
    fn enter_tree(&mut self) {
        let mut button = MenuButton::new_alloc();
        button.set_text("Surf");
        button.set_flat(false);
        button.set_theme_type_variation("FlatMenuButton");
        button.set_switch_on_hover(true);
        if let Some(mut menu) = button.get_popup() {
            menu.add_check_item("Tint Slopes");
            menu.set_item_tooltip(
                TINT_SLOPES,
                "Colours faces by whether they can be stood on or surfed. It is not saved.",
            );
            menu.add_item("New Course");
            menu.set_item_tooltip(
                NEW_COURSE,
                "Makes and opens a scene with a player, a ramp and a timed run.",
            );
            menu.connect("index_pressed", &self.base().callable("on_chosen"));
        }
        // Last, since the addon's plugins start in no fixed order, and the menu should keep its place.
        self.base_mut()
            .call_deferred("add_control_to_container", vslice![TOOLBAR, button]);
        self.base_mut().set_force_draw_over_forwarding_enabled();
        self.button = Some(button);
    }

    fn exit_tree(&mut self) {
        self.tint = None;
        if let Some(button) = self.button.take() {
            self.base_mut()
                .remove_control_from_container(TOOLBAR, &button);
            button.free();
        }
    }

    fn process(&mut self, delta: f64) {
        if self.tint.as_mut().is_some_and(|tint| tint.update(delta)) {
            self.base().update_overlays();
        }
    }

    fn forward_3d_force_draw_over_viewport(&mut self, view: Option<Gd<Control>>) {
        if let Some((tint, view)) = self.tint.as_ref().zip(view) {
            tint.draw_legend(view);
        }
    }
}

#[godot_api]
impl SurfMenuPlugin {
    /// Holds no borrow, since the editor calls its plugins while it opens a scene.
    #[func(gd_self)]
    fn on_chosen(mut this: Gd<Self>, index: i32) {
        match index {
            TINT_SLOPES => this.bind_mut().toggle_tint(),
            _ => new_course::open_new(),
        }
    }

    fn toggle_tint(&mut self) {
        self.tint = self.tint.is_none().then(SlopeTint::new);
        if let Some(mut menu) = self.button.as_ref().and_then(|button| button.get_popup()) {
            menu.set_item_checked(TINT_SLOPES, self.tint.is_some());
        }
        self.base().update_overlays();
    }
}
