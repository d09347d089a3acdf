use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use surf_levels::Error;

pub(super) fn open(path: &GString) -> Result<Gd<FileAccess>, Error> {
    FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        Error::new(format!(
            "cannot open the file ({:?})",
            FileAccess::get_open_error()
        ))
    })
}
