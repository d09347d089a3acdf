//! The tuning resource: choosing presets and checking edits.

mod properties;

use godot::prelude::*;
pub use properties::SurfMovement;
use surf_movement::{PRESET_NAMES, Tuning};

use crate::support::shared::Shared;

/// What `preset` reads when the settings equal no preset.
const CUSTOM: &str = "custom";

#[godot_api(secondary)]
impl SurfMovement {
    /// Returns a new resource with a preset's settings. An unknown name logs an error and returns `null`.
    #[func]
    pub fn from_preset(name: GString) -> Option<Gd<Self>> {
        find_preset(&name).map(Self::from_tuning)
    }

    /// Returns the names of the presets, the default first.
    #[func]
    fn get_preset_names() -> PackedStringArray {
        PRESET_NAMES.into_iter().map(GString::from).collect()
    }
}

impl SurfMovement {
    /// `tuning` must be valid.
    pub fn from_tuning(tuning: Tuning) -> Gd<Self> {
        let movement = Self::new_gd();
        movement.bind().tuning.edit(|default| *default = tuning);
        movement
    }

    fn preset_name(&self) -> GString {
        self.tuning.get().preset_name().unwrap_or(CUSTOM).into()
    }

    fn choose_preset(&mut self, name: &GString) {
        let chosen = if *name == CUSTOM {
            self.last_custom
        } else {
            find_preset(name)
        };
        if let Some(chosen) = chosen {
            self.replace(chosen);
        }
    }

    /// Every edit comes through here, so the tuning is always valid.
    fn replace(&mut self, tuning: Tuning) {
        if let Err(invalid) = tuning.validate() {
            return godot_error!("SurfMovement: {invalid}.");
        }
        if tuning.preset_name().is_none() {
            self.last_custom = Some(tuning);
        }
        if self.tuning.edit(|old| std::mem::replace(old, tuning)) != tuning {
            self.base_mut().emit_changed();
        }
    }
}

impl AsRef<Shared<Tuning>> for SurfMovement {
    fn as_ref(&self) -> &Shared<Tuning> {
        &self.tuning
    }
}

fn find_preset(name: &GString) -> Option<Tuning> {
    let preset = Tuning::preset(&name.to_string());
    if preset.is_none() {
        let known = PRESET_NAMES.join(", ");
        godot_error!("SurfMovement: there is no preset \"{name}\". The presets are {known}.");
    }
    preset
}
