//! A row of buttons in the inspector, each of which gives the ramp a starting curve.

use godot::classes::control::SizeFlags;
use godot::classes::{
    Button, EditorInspectorPlugin, EditorInterface, HFlowContainer, IEditorInspectorPlugin,
};
use godot::prelude::*;
use surf_ramps::Start;

use crate::ramps::curves;
use crate::ramps::ramp::SurfRamp3D;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorInspectorPlugin)]
pub(super) struct SurfRampShapes {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for SurfRampShapes {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.try_cast::<SurfRamp3D>().is_ok())
    }

    fn parse_category(&mut self, ramp: Option<Gd<Object>>, category: GString) {
        if category != "SurfRamp3D" {
            return;
        }
        let mut row = HFlowContainer::new_alloc();
        for (index, start) in (0..).zip(Start::ALL) {
            let mut button = Button::new_alloc();
            button.set_text(&format!("{start:?}"));
            button.set_tooltip_text("Replace the curve with this shape.");
            button.set_h_size_flags(SizeFlags::EXPAND_FILL);
            let reshape = self.base().callable("reshape");
            button.connect("pressed", &reshape.bind(vslice![ramp, index]));
            row.add_child(&button);
        }
        self.base_mut().add_custom_control(&row);
    }
}

#[godot_api]
impl SurfRampShapes {
    /// Holds no borrow, since a new curve has the inspector ask for its controls again.
    #[func(gd_self)]
    fn reshape(_this: Gd<Self>, ramp: Gd<SurfRamp3D>, index: u32) {
        let history = EditorInterface::singleton().get_editor_undo_redo();
        if let Some((mut history, &start)) = history.zip(Start::ALL.get(index as usize)) {
            history.create_action(&format!("Reshape Ramp as {start:?}"));
            history.add_do_property(&ramp, "curve", &curves::starting(start).to_variant());
            history.add_undo_property(&ramp, "curve", &ramp.get_curve().to_variant());
            history.commit_action();
        }
    }
}
