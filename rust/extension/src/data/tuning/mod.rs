//! The tuning resource: choosing presets and checking edits.
//!
//! A file leaves out whatever equals the default, so one from the first release says nothing of the
//! rules that came later. Loading it only sets its properties on a new resource, with no word of
//! when that is over. So a new resource reads its edits as such a file's, until it is *settled*: by
//! a later file's version, a preset, a rule, a body or the inspector.

mod properties;

use godot::prelude::*;
pub use properties::SurfMovement;
use surf_movement::{PRESET_NAMES, Tuning};

use crate::support::shared::Shared;

/// What `preset` reads when the settings equal no preset.
const CUSTOM: &str = "custom";
/// The first release's files have no version. It reads as this, which files leave out.
const FIRST_VERSION: i32 = 1;
const WITH_RULES: i32 = 2;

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
        let mut movement = Self::new_gd();
        let mut bound = movement.bind_mut();
        bound.load_version(WITH_RULES);
        bound.tuning.edit(|default| *default = tuning);
        drop(bound);
        movement
    }

    /// From now on an edit changes one setting and no other.
    fn settle(&self) {
        self.unversioned.set(None);
    }

    /// Godot takes the class's defaults from an unedited resource, so any other saves its version.
    fn saved_version(&self) -> i32 {
        if self.is_edited {
            WITH_RULES
        } else {
            FIRST_VERSION
        }
    }

    fn load_version(&mut self, version: i32) {
        if version >= WITH_RULES {
            self.settle();
            self.is_edited = true;
        }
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
            self.settle();
            self.replace(chosen);
        }
    }

    /// Every edit comes through here, so the tuning is always valid.
    fn edit(&mut self, change: impl FnOnce(&mut Tuning)) {
        let unversioned = self.unversioned.get();
        let mut tuning = unversioned.unwrap_or_else(|| self.tuning.get());
        change(&mut tuning);
        if let Err(invalid) = tuning.validate() {
            return godot_error!("SurfMovement: {invalid}.");
        }
        if unversioned.is_some() {
            self.unversioned.set(Some(tuning));
            tuning = tuning.corrected();
        }
        self.replace(tuning);
    }

    fn replace(&mut self, tuning: Tuning) {
        self.is_edited = true;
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
        // Only a body asks, and it is given a resource that has finished loading.
        self.settle();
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
