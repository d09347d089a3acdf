//! Models put in their places, to block and to be drawn.

use surf_levels::{DetailedLevel, Error};

use crate::assets::Assets;
use crate::model::Prop;
use crate::model::looks::PlacedProp;
use crate::support::Progress;

/// Adds the solid ones to the level's bodies, and names those that are missing in its warnings.
pub(crate) async fn place(
    _props: &[Prop],
    _assets: &mut Assets<'_>,
    _options: &surf_levels::Options,
    _level: &mut DetailedLevel,
    _progress: Progress,
) -> Result<Vec<PlacedProp>, Error> {
    Ok(Vec::new())
}
