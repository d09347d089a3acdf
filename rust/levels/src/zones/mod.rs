//! Timer zones from the files that servers keep, and a place to begin inside a start zone.

mod bhoptimer;
mod body;
mod fit;
mod json;
mod judge;
mod momentum;
mod outline;
mod plan;
mod room;
mod sql;
mod start;
mod surftimer;

use crate::model::level::Level;
use crate::model::{Options, Space, limits};
use crate::text::{Error, decode};
use plan::Plan;

/// One map's zones, from bhoptimer's JSON, Momentum Mod's JSON or SurfTimer's SQL.
#[derive(Clone, Debug)]
pub struct ZoneFile(Plan);

impl ZoneFile {
    /// `map` is the map's name, with no extension. It picks the rows of a table of many maps.
    pub fn read(bytes: &[u8], map: &str) -> Result<Self, Error> {
        limits::check_zone_file_size(bytes.len() as u64)?;
        let text = decode(bytes)?;
        let plan = match text.trim_start().as_bytes().first() {
            Some(b'[') => bhoptimer::read(&text),
            Some(b'{') => momentum::read(&text),
            _ => surftimer::read(&text, map),
        };
        plan.map(Self)
    }

    /// Appends the zones to the level's entities, and moves its start into them. `options` are those
    /// with which the level was read.
    ///
    /// Returns warnings about what was left out. If the file does not fit the level, the error says
    /// why, and the level is as it was.
    pub fn add_to(&self, level: &mut Level, options: &Options) -> Result<Vec<String>, Error> {
        fit::add(&self.0, level, Space::new(options.scale, options.axes)?)
    }
}

/// If the level's main route has a start zone, puts [`Level::start`] where a player can stand in it.
/// Many maps spawn players in a jail or a lobby, and leave it to a server to take them out.
pub fn move_start_into_zone(level: &mut Level, options: &Options) -> Result<(), Error> {
    let space = Space::new(options.scale, options.axes)?;
    level.start = start::of_track(level, 0, None, space).or(level.start);
    Ok(())
}
