//! The editor lists a file by its last extension, and only then finds an importer by the whole
//! ending. An importer of `bz2` would claim archives that are not maps.

use godot::classes::IResourceFormatLoader;
use godot::prelude::*;

/// Makes the editor look at `.bz2` files, and loads none.
#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatLoader)]
pub(super) struct SurfPackedMaps {}

#[godot_api]
impl IResourceFormatLoader for SurfPackedMaps {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        ["bz2".into()].into()
    }

    fn recognize_path(&self, _path: GString, _type: StringName) -> bool {
        false
    }

    fn load(&self, _path: GString, _original: GString, _threads: bool, _cache: i32) -> Variant {
        godot::global::Error::ERR_FILE_UNRECOGNIZED.to_variant()
    }
}
