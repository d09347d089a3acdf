//! What each of a level's materials is drawn with: the user's own material or texture, the game's,
//! or the grid.

use godot::classes::base_material_3d::TextureParam;
use godot::classes::{BaseMaterial3D, Material};
use godot::prelude::*;
use surf_levels::excerpt;

use super::folder::Folder;
use super::grid::Grid;
use super::stock::{Stock, textured};

/// Assumed where no texture gives a size.
const DEFAULT_TEXTURE_SIZE: Vector2 = Vector2::splat(64.0);
const MAX_NAMES_IN_WARNING: usize = 10;

pub(super) struct Finish {
    pub name: GString,
    pub material: Gd<Material>,
    pub texture_size: Vector2,
    /// The user's own materials may have normal maps.
    pub needs_tangents: bool,
}

pub struct Materials<'l> {
    wanted: &'l [surf_levels::Material],
    /// Made on first use, since tool materials are never drawn.
    finishes: Vec<Option<Finish>>,
    /// For each wanted one, its index in a stock.
    stock: Option<(&'l mut Stock, &'l [Option<usize>])>,
    source: Source,
}

struct Source {
    folder: Option<Folder>,
    folder_path: GString,
    grid: Grid,
    missing: Vec<String>,
}

impl<'l> Materials<'l> {
    /// `scale` is metres per map unit.
    pub fn new(wanted: &'l [surf_levels::Material], folder_path: &GString, scale: f64) -> Self {
        let source = Source {
            folder: Folder::open(folder_path),
            folder_path: folder_path.clone(),
            grid: Grid::new(scale),
            missing: Vec::new(),
        };
        Self {
            wanted,
            finishes: wanted.iter().map(|_| None).collect(),
            stock: None,
            source,
        }
    }

    /// `found` has an index into `stock` for each wanted material.
    pub fn with_stock(self, stock: &'l mut Stock, found: &'l [Option<usize>]) -> Self {
        Self {
            stock: Some((stock, found)),
            ..self
        }
    }

    pub(super) fn get(&mut self, index: usize) -> &Finish {
        let of_game = || {
            let (stock, found) = self.stock.as_mut()?;
            stock.material((*found.get(index)?)?).map(Gd::upcast)
        };
        self.finishes[index].get_or_insert_with(|| self.source.make(&self.wanted[index], of_game))
    }

    /// A warning, if a material folder was given and lacks anything.
    pub fn finish(self) -> Option<String> {
        let Source {
            folder,
            folder_path,
            missing,
            ..
        } = self.source;
        if folder_path.is_empty() {
            return None;
        }
        if folder.is_none() {
            return Some(format!("the material folder {folder_path} does not exist"));
        }
        let (count, first) = (
            missing.len(),
            &missing[..missing.len().min(MAX_NAMES_IN_WARNING)],
        );
        let more = if first.len() < count { ", ..." } else { "" };
        (count > 0).then(|| {
            format!(
                "{folder_path} has no texture for {count} of the materials: {}{more}",
                first.join(", ")
            )
        })
    }
}

impl Source {
    fn make(
        &mut self,
        wanted: &surf_levels::Material,
        of_game: impl FnOnce() -> Option<Gd<Material>>,
    ) -> Finish {
        let name = GString::from(&wanted.name);
        let texture = (self.folder.as_mut()).and_then(|folder| folder.texture(&wanted.name));
        let own = (self.folder.as_mut()).and_then(|folder| folder.material(&wanted.name));
        let needs_tangents = own.is_some();
        let found = own
            .or_else(|| Some(textured(texture.as_ref()?, &wanted.name, wanted.look).upcast()))
            .or_else(of_game);
        let albedo = || {
            let material = found.clone()?.try_cast::<BaseMaterial3D>().ok()?;
            material.get_texture(TextureParam::ALBEDO)
        };
        let size = texture.or_else(albedo).map(|texture| texture.get_size());
        let material = found.unwrap_or_else(|| {
            self.missing.push(excerpt(&wanted.name));
            self.grid.material(&name, wanted.look)
        });
        let texture_size = size
            .filter(|size| size.x * size.y > 0.0)
            .unwrap_or(DEFAULT_TEXTURE_SIZE);
        Finish {
            name,
            material,
            texture_size,
            needs_tangents,
        }
    }
}
