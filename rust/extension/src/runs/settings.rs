use godot::global::Error;
use godot::prelude::*;
use surf_movement::runs::{Setting, Settings};

use super::files;

/// Saves a game's options as named `bool`, `int`, `float` and `String` values.
///
/// The file is versioned and written atomically. Unlike a [ConfigFile], it cannot be made to create
/// objects or load resources.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct SurfSettings {
    /// The file that [method load_file] and [method save_file] use.
    #[var]
    #[init(val = "user://surf/settings.surfsettings".into())]
    path: GString,
    settings: Settings,
    error: GString,
}

#[godot_api]
impl SurfSettings {
    /// Replaces every value with those of the file; a missing file holds none. A file that cannot
    /// be read logs why and changes nothing.
    #[func]
    fn load_file(&mut self) -> Error {
        let loaded = files::load_if_present(&self.path);
        let result = loaded.map(|settings| self.settings = settings.unwrap_or_default());
        files::report(result, &mut self.error)
    }

    /// Writes every value. It refuses to replace a file that [method load_file] would refuse.
    #[func]
    fn save_file(&mut self) -> Error {
        files::report(files::save(&self.path, &self.settings), &mut self.error)
    }

    /// The value of `key`, or `default` if there is none or it has another type. `int` and `float`
    /// convert to each other, and a null `default` accepts any type.
    #[func]
    fn get_value(&self, key: GString, default: Variant) -> Variant {
        use VariantType as Type;
        match (self.settings.0.get(&key.to_string()), default.get_type()) {
            (Some(Setting::Bool(on)), Type::BOOL | Type::NIL) => on.to_variant(),
            (Some(Setting::Int(number)), Type::INT | Type::NIL) => number.to_variant(),
            (Some(Setting::Int(number)), Type::FLOAT) => (*number as f64).to_variant(),
            (Some(Setting::Float(number)), Type::FLOAT | Type::NIL) => number.to_variant(),
            (Some(Setting::Float(number)), Type::INT) => (*number as i64).to_variant(),
            (Some(Setting::Text(text)), Type::STRING | Type::NIL) => text.to_variant(),
            (Some(Setting::Text(text)), Type::STRING_NAME) => StringName::from(text).to_variant(),
            _ => default,
        }
    }

    /// Sets `key` to a `bool`, an `int`, a finite `float` or a `String`, or erases it with null.
    /// Anything else logs an error.
    #[func]
    fn set_value(&mut self, key: GString, value: Variant) {
        let setting = match value.get_type() {
            VariantType::NIL => {
                self.settings.0.remove(&key.to_string());
                return;
            }
            VariantType::BOOL => Some(Setting::Bool(value.booleanize())),
            VariantType::INT => value.try_to().ok().map(Setting::Int),
            VariantType::FLOAT => (value.try_to::<f64>().ok())
                .filter(|number| number.is_finite())
                .map(Setting::Float),
            VariantType::STRING | VariantType::STRING_NAME => {
                Some(Setting::Text(value.to_string()))
            }
            _ => None,
        };
        match setting {
            Some(setting) => drop(self.settings.0.insert(key.to_string(), setting)),
            None => godot_error!(
                "The setting \"{key}\" must be a bool, an int, a finite float or a String, not {value}."
            ),
        }
    }

    /// Why the last load or save failed, or an empty string.
    #[func]
    fn get_error(&self) -> GString {
        self.error.clone()
    }
}
