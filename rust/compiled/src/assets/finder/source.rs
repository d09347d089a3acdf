//! Source's materials, textures and skies.

use super::{Assets, Kind};
use crate::assets::data::{Material, Sky};
use crate::assets::vmt::Vmt;
use crate::assets::vtf;
use crate::files::normalize;
use crate::support::Error;
use crate::support::limits::{MAX_ENTRY_BYTES, MAX_SCRIPT_BYTES};

/// Patches of patches.
const MAX_INCLUDES: usize = 8;

impl Assets<'_> {
    /// `materials/NAME.vmt`.
    pub fn source_material(&mut self, name: &str) -> Option<usize> {
        let found = self.vmt_material(name);
        self.expect(name, found)
    }

    /// The first of these that is found. A compiler's patch comes after the material that it patches.
    pub fn either_material(&mut self, name: &str, patch: &str) -> Option<usize> {
        let found = self.vmt_material(name).or_else(|| self.vmt_material(patch));
        self.expect(name, found)
    }

    /// By worldspawn's `skyname`.
    pub fn source_sky(&mut self, name: &str) -> Option<Sky> {
        let sky = self.sky(|assets, side| assets.vmt_material(&format!("skybox/{name}{side}")));
        self.expect(&format!("skybox/{name}"), sky)
    }

    pub(super) fn vmt_material(&mut self, name: &str) -> Option<usize> {
        self.once(Kind::Vmt, name, |assets, name| {
            let (name, vmt) = assets.patched(name)?;
            let [texture, second_texture] = vmt.textures().map(|name| assets.vtf(name?));
            Some(assets.add_material(Material {
                texture,
                second_texture,
                ..vmt.material(&name)
            }))
        })
    }

    /// A material with what it includes, and the name of the innermost.
    fn patched(&mut self, name: &str) -> Option<(String, Vmt)> {
        let mut name = bare(name, ".vmt").to_owned();
        let mut vmt = self.vmt(&name)?;
        for _ in 0..MAX_INCLUDES {
            let Some(included) = vmt.included() else {
                return Some((name, vmt));
            };
            name = bare(&normalize(included)?, ".vmt").to_owned();
            vmt = vmt.patch(self.vmt(&name)?);
        }
        self.notes
            .check(&name, Err(Error::new("its patches include each other")))
    }

    fn vmt(&mut self, name: &str) -> Option<Vmt> {
        let path = format!("materials/{name}.vmt");
        let file = self.read(&path, MAX_SCRIPT_BYTES)?;
        self.notes.check(&path, Vmt::parse(&file))
    }

    fn vtf(&mut self, name: &str) -> Option<usize> {
        self.once(Kind::Vtf, name, |assets, name| {
            let path = format!("materials/{}.vtf", bare(name, ".vtf"));
            let file = assets.read(&path, MAX_ENTRY_BYTES);
            let file = assets.expect(name, file)?;
            assets.add_texture(&path, vtf::read(&file))
        })
    }
}

/// Authors write a name with or without its folder and its extension.
fn bare<'n>(name: &'n str, extension: &str) -> &'n str {
    let name = name.strip_prefix("materials/").unwrap_or(name);
    name.strip_suffix(extension).unwrap_or(name)
}
