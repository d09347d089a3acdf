//! Turns the movement crate's table of settings into inspector properties.

use godot::prelude::*;
use surf_movement::{PRESET_NAMES, Tuning};

use crate::support::shared::Shared;

/// Angles show in degrees, and their slider ends where the setting does.
macro_rules! range_hint {
    ($lowest:literal, $end:literal, $step:literal, radians) => {
        concat!($lowest, ",", $end, ",", $step, ",radians_as_degrees")
    };
    ($lowest:literal, $end:literal, $step:literal, $unit:literal) => {
        concat!($lowest, ",", $end, ",", $step, ",or_greater,suffix:", $unit)
    };
}

macro_rules! define_resource {
    ($(
        $(@$group:tt)?
        $(#[$($doc:tt)*])*
        $name:ident: $type:ident $([$lowest:tt, $highest:tt; $end:tt, $step:tt, $unit:tt])?,
    )*) => { pastey::paste! {
        /// The numbers and switches that define how a [SurfCharacterBody3D] moves.
        ///
        /// Start from a [member preset], then change the seven numbers under Feel. Edits apply at once, also while the game runs. A value that is out of range logs an error and changes nothing. Units are metres, seconds and radians; one Quake or Source unit is 0.0254 m.
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct SurfMovement {
            /// Choosing a preset replaces every setting. It reads `"custom"` once they equal no preset, and choosing that brings back the last such settings.
            // Not stored: a file omits settings at their defaults, which a stored preset would overwrite.
            #[var(get, set, hint = ENUM, hint_string = &preset_choices(), usage_flags = [EDITOR])]
            preset: PhantomVar<GString>,
            $(
                $(#[$($doc)*])*
                $(#[export_group(name = $group)])?
                #[export]
                #[var(get, set $(, hint = RANGE, hint_string = range_hint!($lowest, $end, $step, $unit))?)]
                $name: PhantomVar<$type>,
            )*
            pub(super) tuning: Shared<Tuning>,
            pub(super) last_custom: Option<Tuning>,
            pub(super) base: Base<Resource>,
        }

        #[godot_api]
        impl SurfMovement {
            #[func]
            fn get_preset(&self) -> GString {
                self.preset_name()
            }

            #[func]
            fn set_preset(&mut self, value: GString) {
                self.choose_preset(&value);
            }

            $(
                #[func]
                fn [<get_ $name>](&self) -> $type {
                    self.tuning.get().$name
                }

                #[func]
                fn [<set_ $name>](&mut self, value: $type) {
                    let mut tuning = self.tuning.get();
                    tuning.$name = value;
                    self.replace(tuning);
                }
            )*
        }
    }};
}

surf_movement::with_settings!(define_resource);

fn preset_choices() -> String {
    format!("{},{}", PRESET_NAMES.join(","), super::CUSTOM)
}
