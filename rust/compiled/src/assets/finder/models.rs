//! A model from its several files. One that cannot be drawn may still block, and the reverse.

use surf_levels::limits::MAX_TRIANGLES;

use super::{Assets, Kind};
use crate::assets::data::{Material, Mesh, Model};
use crate::assets::studio::{self, Mdl};
use crate::support::Error;
use crate::support::limits::{MAX_ENTRY_BYTES, check_count};

const VTX_EXTENSIONS: [&str; 4] = ["dx90.vtx", "vtx", "dx80.vtx", "sw.vtx"];

impl Assets<'_> {
    /// By a path such as `models/ramp.mdl`.
    pub fn model(&mut self, path: &str) -> Option<usize> {
        self.once(Kind::Model, path, |assets, path| {
            assets.check_triangles(path, 0)?;
            let model = assets.read_model(path)?;
            let drawn = model
                .meshes
                .iter()
                .map(|mesh| mesh.indices.len().max(mesh.positions.len()) / 3);
            let solid = model
                .pieces
                .iter()
                .flatten()
                .map(|piece| piece.triangles.len());
            // Each skin has a material for each mesh, which a small file can make a million.
            let skins = model.skins.iter().skip(1).map(Vec::len);
            assets.check_triangles(path, drawn.chain(solid).chain(skins).sum())?;
            assets.library.models.push(model);
            Some(assets.library.models.len() - 1)
        })
    }

    fn check_triangles(&mut self, path: &str, more: usize) -> Option<()> {
        self.model_triangles += more;
        let room = check_count(
            "triangles in its models",
            self.model_triangles,
            MAX_TRIANGLES,
        );
        self.notes.check(path, room)
    }

    fn read_model(&mut self, path: &str) -> Option<Model> {
        let stem = path.strip_suffix(".mdl")?;
        let file = self.read(path, MAX_ENTRY_BYTES)?;
        let mdl = self.notes.check(path, Mdl::read(&file))?;
        let meshes = self.meshes(stem, &mdl);
        let meshes = self.notes.check(&format!("the meshes of {path}"), meshes);
        let (slots, meshes): (Vec<_>, _) = meshes.into_iter().flatten().unzip();
        let phy = format!("{stem}.phy");
        let pieces = (self.read(&phy, MAX_ENTRY_BYTES))
            .and_then(|file| self.notes.check(&phy, studio::pieces(&mdl, &file)));
        Some(Model {
            name: path.to_owned(),
            meshes,
            skins: self.skins(&mdl, &slots),
            bounds: mdl.bounds,
            pieces,
        })
    }

    fn meshes(&mut self, stem: &str, mdl: &Mdl) -> Result<Vec<(usize, Mesh)>, Error> {
        let mut read =
            |extension: &&str| self.read(&format!("{stem}.{extension}"), MAX_ENTRY_BYTES);
        let vvd = read(&"vvd").ok_or_else(|| Error::new("its .vvd is missing"))?;
        let vtx = VTX_EXTENSIONS.iter().find_map(read);
        studio::meshes(
            mdl,
            &vvd,
            &vtx.ok_or_else(|| Error::new("its .vtx is missing"))?,
        )
    }

    fn skins(&mut self, mdl: &Mdl, slots: &[usize]) -> Vec<Vec<usize>> {
        let mut found = vec![None; mdl.materials.len()];
        let mut material = |skin: &[usize], slot: usize| match skin.get(slot) {
            Some(&index) if index < found.len() => {
                *found[index].get_or_insert_with(|| self.model_material(mdl, &mdl.materials[index]))
            }
            _ => self.add_material(Material::plain("")),
        };
        (mdl.skins.iter())
            .map(|skin| slots.iter().map(|&slot| material(skin, slot)).collect())
            .collect()
    }

    /// One that is missing has no texture.
    fn model_material(&mut self, mdl: &Mdl, name: &str) -> usize {
        let mut folders = mdl.material_folders.iter().map(String::as_str).chain([""]);
        let found = folders.find_map(|folder| self.vmt_material(&format!("{folder}/{name}")));
        (self.expect(name, found))
            .unwrap_or_else(|| self.add_material(Material::plain(&name.to_lowercase())))
    }
}
