//! Turns the movement crate's table of settings into inspector properties.

use std::cell::Cell;

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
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

/// A rule is text, as the preset is.
macro_rules! property_type {
    (f32) => {
        f32
    };
    (bool) => {
        bool
    };
    ($rule:ident) => {
        GString
    };
}

macro_rules! get_setting {
    ($value:expr, f32) => {
        $value
    };
    ($value:expr, bool) => {
        $value
    };
    ($value:expr, $rule:ident) => {
        GString::from($value.name())
    };
}

macro_rules! set_setting {
    ($movement:ident.$name:ident = $value:ident, f32) => {
        $movement.edit(|tuning| tuning.$name = $value)
    };
    ($movement:ident.$name:ident = $value:ident, bool) => {
        $movement.edit(|tuning| tuning.$name = $value)
    };
    ($movement:ident.$name:ident = $value:ident, $rule:ident) => {
        match surf_movement::$rule::ALL
            .iter()
            .find(|choice| $value == choice.name())
        {
            Some(choice) => {
                $movement.settle();
                $movement.edit(|tuning| tuning.$name = *choice);
            }
            None => {
                let (name, known) = (stringify!($name), choices!($rule).join(", "));
                godot_error!(
                    "SurfMovement: {name} must be one of {known}, not \"{}\".",
                    $value
                );
            }
        }
    };
}

macro_rules! choices {
    (f32) => {
        Vec::<&str>::new()
    };
    (bool) => {
        Vec::<&str>::new()
    };
    ($rule:ident) => {
        Vec::from_iter(surf_movement::$rule::ALL.iter().map(|choice| choice.name()))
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
        /// Start from a [member preset], then change the seven numbers under Feel. In a script, start from [method from_preset]. Edits apply at once, also while the game runs. A value that is out of range logs an error and changes nothing. Units are metres, seconds and radians; one Quake or Source unit is 0.0254 m.
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct SurfMovement {
            /// Choosing a preset replaces every setting. It reads `"custom"` once they equal no preset, and choosing that brings back the last such settings.
            // Not stored: a file omits settings at their defaults, which a stored preset would overwrite.
            #[var(get, set, hint = ENUM, hint_string = &preset_choices(), usage_flags = [EDITOR])]
            preset: PhantomVar<GString>,
            /// Marks a file as saved with the rules of the games. It is for the loader, not for scripts.
            #[var(get, set, usage_flags = [STORAGE])]
            format_version: PhantomVar<i32>,
            $(
                $(#[$($doc)*])*
                $(#[export_group(name = $group)])?
                #[export]
                #[var(get, set $(, hint = RANGE, hint_string = range_hint!($lowest, $end, $step, $unit))?)]
                $name: PhantomVar<property_type!($type)>,
            )*
            #[init(val = Shared::new(Tuning::SOURCE_SURF))]
            pub(super) tuning: Shared<Tuning>,
            /// What the settings so far would have meant to the first release, for as long as they may be coming from one of its files.
            #[init(val = Cell::new(Some(Tuning::default())))]
            pub(super) unversioned: Cell<Option<Tuning>>,
            pub(super) is_edited: bool,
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

            #[func]
            fn get_format_version(&self) -> i32 {
                self.saved_version()
            }

            #[func]
            fn set_format_version(&mut self, value: i32) {
                self.load_version(value);
            }

            $(
                #[func]
                fn [<get_ $name>](&self) -> property_type!($type) {
                    get_setting!(self.tuning.get().$name, $type)
                }

                #[func]
                fn [<set_ $name>](&mut self, value: property_type!($type)) {
                    set_setting!(self.$name = value, $type);
                }
            )*
        }

        /// Empty unless the property is a rule.
        fn choices_of(property: &str) -> Vec<&'static str> {
            match property {
                $(stringify!($name) => choices!($type),)*
                _ => Vec::new(),
            }
        }
    }};
}

surf_movement::with_settings!(define_resource);

#[godot_api]
impl IResource for SurfMovement {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if Engine::singleton().is_editor_hint() {
            self.settle();
        }
        let choices = choices_of(&property.property_name.to_string());
        if !choices.is_empty() {
            property.hint_info.hint = PropertyHint::ENUM;
            property.hint_info.hint_string = GString::from(&choices.join(","));
        }
    }
}

fn preset_choices() -> String {
    format!("{},{}", PRESET_NAMES.join(","), super::CUSTOM)
}
