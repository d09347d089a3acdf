//! The 3D view's Check Course button.

use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{Button, EditorInterface, EditorPlugin, IEditorPlugin, Label};
use godot::prelude::*;

use super::preview::SurfRidePreview3D;
use crate::support::link::Link;
use crate::volumes::SurfTimerZone3D;

const TOOLTIP: &str = "Have the autopilot ride this course from its start, and say whether it finishes.\nThe result follows your edits until you press this again.";
const TOOLBAR: CustomControlContainer = CustomControlContainer::SPATIAL_EDITOR_MENU;
const BELOW_VIEW: CustomControlContainer = CustomControlContainer::SPATIAL_EDITOR_BOTTOM;

/// It polls the button, since a connection would not outlast a reload of the library.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SurfCourseCheckPlugin {
    button: Link<Button>,
    label: Link<Label>,
    /// The scene that the button was pressed for.
    scene: Link<Node>,
    check: Link<SurfRidePreview3D>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SurfCourseCheckPlugin {
    fn enter_tree(&mut self) {
        let (mut button, mut label) = (Button::new_alloc(), Label::new_alloc());
        button.set_name("SurfCheckCourse");
        button.set_text("Check Course");
        button.set_tooltip_text(TOOLTIP);
        button.set_toggle_mode(true);
        button.set_theme_type_variation("FlatButton");
        button.hide();
        label.set_name("SurfCourseReport");
        label.set_autowrap_mode(AutowrapMode::WORD_SMART);
        label.hide();
        self.base_mut().add_control_to_container(TOOLBAR, &button);
        self.base_mut().add_control_to_container(BELOW_VIEW, &label);
        (self.button, self.label) = (Link::to(Some(&button)), Link::to(Some(&label)));
    }

    fn exit_tree(&mut self) {
        self.stop();
        if let Some((button, label)) = self.button.get().zip(self.label.get()) {
            (self.base_mut()).remove_control_from_container(TOOLBAR, &button);
            (self.base_mut()).remove_control_from_container(BELOW_VIEW, &label);
            button.free();
            label.free();
        }
    }

    fn process(&mut self, _delta: f64) {
        let Some((mut button, mut label)) = self.button.get().zip(self.label.get()) else {
            return;
        };
        let scene = EditorInterface::singleton().get_edited_scene_root();
        let has_zones = self
            .base()
            .get_tree()
            .has_group(SurfTimerZone3D::GROUP_NAME);
        if !has_zones
            || self
                .scene
                .get()
                .is_some_and(|it| Some(&it) != scene.as_ref())
        {
            button.set_pressed(false);
        }
        button.set_visible(has_zones);
        label.set_visible(button.is_pressed());
        let Some(scene) = scene.filter(|_| button.is_pressed()) else {
            return self.stop();
        };
        if self.scene.get().is_none() {
            self.scene = Link::to(Some(&scene));
            self.check = Link::to(Some(&SurfRidePreview3D::add_check_to(scene)));
        }
        let (text, color) = self.report();
        if label.get_text() != text.as_str() {
            label.set_text(&text);
            let color = label.get_theme_color_ex(color).theme_type("Editor").done();
            label.add_theme_color_override("font_color", color);
        }
    }
}

impl SurfCourseCheckPlugin {
    /// With the name of its colour in the editor's theme.
    fn report(&self) -> (String, &'static str) {
        let Some(check) = self.check.get() else {
            return (String::new(), "font_color");
        };
        let check = check.bind();
        match (check.get_report(), check.get_outcome()) {
            (report, _) if report.is_empty() => ("Riding the course...".into(), "font_color"),
            (report, SurfRidePreview3D::OUTCOME_FINISHED) => (report, "success_color"),
            (report, _) => (report, "error_color"),
        }
    }

    fn stop(&mut self) {
        self.scene = Link::default();
        if let Some(mut check) = std::mem::take(&mut self.check).get() {
            check.queue_free();
        }
    }
}
