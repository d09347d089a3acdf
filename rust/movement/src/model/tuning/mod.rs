//! The numbers and switches that define how movement feels.

mod bytes;
mod presets;
mod released;
mod rules;
mod settings;
mod slopes;

use std::fmt;

pub use presets::{MAP_UNIT, PRESET_NAMES};
pub use rules::{CrouchRule, JumpRule, LadderRule, SlopeRule, SwimRule, WaterExitRule};

use crate::{Hull, HullShape};

/// A setting whose value is not allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InvalidSetting {
    pub name: &'static str,
    pub value: f32,
    pub lowest: f32,
    pub highest: f32,
}

impl fmt::Display for InvalidSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            name,
            value,
            lowest,
            highest,
        } = self;
        write!(f, "{name} must be from {lowest} to {highest}, not {value}")
    }
}

impl std::error::Error for InvalidSetting {}

/// One row of the settings table, with switches as 0 or 1, and rules by their numbers.
struct Setting {
    name: &'static str,
    lowest: f32,
    highest: f32,
    get: fn(&Tuning) -> f32,
    set: fn(&mut Tuning, f32),
}

macro_rules! setting {
    ($name:ident: bool) => {
        Setting {
            name: stringify!($name),
            lowest: 0.0,
            highest: 1.0,
            get: |tuning| f32::from(tuning.$name),
            set: |tuning, value| tuning.$name = value != 0.0,
        }
    };
    ($name:ident: $rule:ident) => {
        Setting {
            name: stringify!($name),
            lowest: 0.0,
            highest: ($rule::ALL.len() - 1) as f32,
            get: |tuning| f32::from(tuning.$name as u8),
            set: |tuning, value| {
                tuning.$name = *$rule::ALL.get(value as usize).unwrap_or(&$rule::Plain);
            },
        }
    };
    ($name:ident: f32, $lowest:literal, $highest:literal) => {
        Setting {
            name: stringify!($name),
            lowest: $lowest,
            highest: $highest,
            get: |tuning| tuning.$name,
            set: |tuning, value| tuning.$name = value,
        }
    };
}

macro_rules! define_tuning {
    ($(
        $(@$group:literal)?
        $(#[$doc:meta])*
        $name:ident: $type:ident $([$lowest:literal, $highest:literal; $($slider:tt)*])?,
    )*) => {
        /// Every setting, in metres, seconds and radians. Start from a [preset](Tuning::preset).
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Tuning {
            $($(#[$doc])* pub $name: $type,)*
        }

        const SETTINGS: &[Setting] = &[$(setting!($name: $type $(, $lowest, $highest)?),)*];
    };
}

crate::with_settings!(define_tuning);

impl Tuning {
    /// Finds the first setting that is out of range, NaN included.
    pub fn validate(&self) -> Result<(), InvalidSetting> {
        for setting in SETTINGS {
            let value = (setting.get)(self);
            if !(setting.lowest..=setting.highest).contains(&value) {
                return Err(InvalidSetting {
                    name: setting.name,
                    value,
                    lowest: setting.lowest,
                    highest: setting.highest,
                });
            }
        }
        Ok(())
    }

    /// The standing box hull that these settings describe.
    pub fn hull(&self) -> Hull {
        Hull {
            shape: HullShape::Box,
            size: glam::Vec3::new(self.hull_width, self.hull_height, self.hull_width),
        }
    }
}
