//! The names of a map's materials.

use crate::support::limits::{MAX_ASSETS, check_count};
use crate::support::{Bytes, Error, Table};

const MAX_NAME_BYTES: usize = 260;

/// In lower case with forward slashes.
pub(super) struct MaterialNames {
    pub stored: String,
    /// As the mapper chose it. The compiler makes a patch of it for each cube map that is near.
    pub plain: String,
}

pub(super) fn read(
    textures: &Table,
    offsets: &Table,
    names: Bytes,
) -> Result<Vec<MaterialNames>, Error> {
    check_count("materials", textures.len(), MAX_ASSETS)?;
    let of = |texture: Bytes| {
        let name = names.text(offsets.get(texture.index(12)?)?.index(0)?, MAX_NAME_BYTES)?;
        let stored = name.to_lowercase().replace('\\', "/");
        let plain = std::iter::successors(Some(stored.as_str()), |name| unpatched(name)).last();
        Ok(MaterialNames {
            plain: plain.unwrap_or_default().to_owned(),
            stored,
        })
    };
    textures.iter().map(of).collect()
}

/// `x` from `maps/MAP/x_1_-2_3`, `maps/MAP/x_depth_64` or `maps/MAP/x_wvt_patch`.
fn unpatched(name: &str) -> Option<&str> {
    fn before_number(name: &str) -> Option<&str> {
        let (stem, number) = name.rsplit_once('_')?;
        number.parse::<i32>().ok().map(|_| stem)
    }
    let (_, inner) = name.strip_prefix("maps/")?.split_once('/')?;
    inner.strip_suffix("_wvt_patch").or_else(|| {
        let stem = before_number(inner)?;
        (stem.strip_suffix("_depth")).or_else(|| before_number(before_number(stem)?))
    })
}
