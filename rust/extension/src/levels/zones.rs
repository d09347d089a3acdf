//! Finding a map's zone file, and adding its zones.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use surf_levels::{Error, Level, Options, ZoneFile, limits, move_start_into_zone};

/// What follows a map's name in a zone file that lies beside it.
const ENDINGS: [&str; 3] = ["json", "zones.json", "sql"];

/// A file that was asked for must fit. One that was only found beside the map gives a warning.
pub(super) fn add(
    level: &mut Level,
    options: &Options,
    map: &GString,
    asked: &GString,
) -> Result<(), Error> {
    let stem = stem(map);
    let mut beside = ENDINGS
        .iter()
        .map(|ending| GString::from(&format!("{stem}.{ending}")));
    let file = Some(asked.clone()).filter(|asked| !asked.is_empty());
    let Some(file) = file.or_else(|| beside.find(|it| FileAccess::file_exists(it))) else {
        return move_start_into_zone(level, options);
    };
    let added = read(&file, &stem.get_file()).and_then(|zones| zones.add_to(level, options));
    let name = file.get_file();
    match added {
        Ok(warnings) => (level.warnings).extend(warnings.iter().map(|it| format!("{name}: {it}"))),
        Err(error) if asked.is_empty() => {
            level
                .warnings
                .insert(0, format!("{name} was not used: {error}"));
            move_start_into_zone(level, options)?;
        }
        Err(error) => return Err(Error::new(format!("{file}: {error}"))),
    }
    Ok(())
}

/// The path without the file's whole ending.
pub(super) fn stem(path: &GString) -> GString {
    let stem = path.get_basename();
    match path.to_lower().ends_with(".bsp.bz2") {
        true => stem.get_basename(),
        false => stem,
    }
}

fn read(path: &GString, map: &GString) -> Result<ZoneFile, Error> {
    let cause = || {
        Error::new(format!(
            "cannot open the zone file ({:?})",
            FileAccess::get_open_error()
        ))
    };
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(cause)?;
    let length = file.get_length();
    limits::check_zone_file_size(length)?;
    ZoneFile::read(file.get_buffer(length as i64).as_slice(), &map.to_string())
}
