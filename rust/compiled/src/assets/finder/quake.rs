//! The textures and skies of Quake, GoldSrc and Quake 3.

use std::collections::HashMap;

use super::{Assets, Kind, Paletted};
use crate::assets::data::{Material, Sky};
use crate::assets::image;
use crate::assets::miptex::Miptex;
use crate::assets::palette::{self, Palette};
use crate::assets::shader::{self, Shader};
use crate::files::{PALETTE, miptex_path};
use crate::support::limits::{MAX_ASSETS, MAX_ENTRY_BYTES, MAX_SCRIPT_BYTES};

impl Assets<'_> {
    /// `miptex` begins with a texture's header. If it holds no pixels, they come from a `.wad`.
    pub fn paletted_material(&mut self, miptex: &[u8], kind: Paletted) -> Option<usize> {
        let miptex = Miptex::new(miptex);
        let name = self.notes.check("a texture", miptex.name())?;
        if miptex.has_pixels() {
            self.once(Kind::Miptex, &name, |assets, name| {
                assets.add_miptex(name, miptex, kind)
            })
        } else {
            let found = self.wad_material(&name);
            self.expect(&name, found)
        }
    }

    /// By a shader script, or else by the image of that name, which begins `textures/`.
    pub fn quake3_material(&mut self, name: &str) -> Option<usize> {
        let found = self.shader_material(name);
        self.expect(name, found)
    }

    /// By the name on a face of a `.map`, whichever of these games it is for.
    pub fn map_material(&mut self, name: &str) -> Option<usize> {
        let found =
            (self.wad_material(name)).or_else(|| self.shader_material(&format!("textures/{name}")));
        self.expect(name, found)
    }

    /// Six images in `gfx/env` or `env`, by worldspawn's `skyname` or `sky`.
    pub fn image_sky(&mut self, name: &str) -> Option<Sky> {
        let mut folders = ["gfx/env", "env"].into_iter();
        let sky = folders.find_map(|folder| self.sky_box(&format!("{folder}/{name}")));
        self.expect(&format!("gfx/env/{name}"), sky)
    }

    fn wad_material(&mut self, name: &str) -> Option<usize> {
        self.once(Kind::Miptex, name, |assets, name| {
            let file = assets.read(&miptex_path(name), MAX_ENTRY_BYTES)?;
            let miptex = Miptex::new(&file);
            let kind = miptex
                .own_palette()
                .map_or(Paletted::Quake, |_| Paletted::GoldSrc);
            assets.add_miptex(name, miptex, kind)
        })
    }

    fn add_miptex(&mut self, name: &str, miptex: Miptex, kind: Paletted) -> Option<usize> {
        let shared = (kind == Paletted::Quake).then(|| self.palette());
        let (material, texture) = self
            .notes
            .check(name, miptex.decode(name, shared.as_ref()))?;
        let texture = self.add_texture(name, Ok(texture));
        Some(self.add_material(Material {
            texture,
            ..material
        }))
    }

    fn palette(&mut self) -> Palette {
        if let Some(palette) = &self.palette {
            return **palette;
        }
        let file = self.read(PALETTE, MAX_SCRIPT_BYTES).unwrap_or_default();
        let palette = file.as_chunks().0.first_chunk().copied();
        **self
            .palette
            .insert(Box::new(palette.unwrap_or_else(palette::approximate)))
    }

    fn shader_material(&mut self, name: &str) -> Option<usize> {
        self.once(Kind::Shader, name, |assets, name| {
            let material = match assets.take_shader(name) {
                Some(shader) => assets.scripted(name, &shader),
                None => Material {
                    texture: Some(assets.image(name)?),
                    ..Material::plain(name)
                },
            };
            Some(assets.add_material(material))
        })
    }

    fn scripted(&mut self, name: &str, shader: &Shader) -> Material {
        let texture = shader.image().and_then(|path| {
            let found = self.image(path);
            self.expect(path, found)
        });
        let sky = shader.sky_box().and_then(|path| self.sky_box(path));
        Material {
            texture,
            sky: shader.is_sky().then(|| sky.unwrap_or_default()),
            ..shader.material(name)
        }
    }

    fn take_shader(&mut self, name: &str) -> Option<Shader> {
        if self.shaders.is_none() {
            self.shaders = Some(self.read_scripts());
        }
        self.shaders.as_mut()?.remove(name)
    }

    /// The first of each name wins.
    fn read_scripts(&mut self) -> HashMap<String, Shader> {
        /// Of all the scripts together, which are kept until the map is read.
        const MAX_TOTAL_BYTES: usize = 16 * MAX_SCRIPT_BYTES;
        let (mut shaders, mut total) = (HashMap::new(), 0);
        for path in self.files.list("scripts") {
            if path.ends_with(".shader") && shaders.len() < MAX_ASSETS && total < MAX_TOTAL_BYTES {
                let file = self.read(&path, MAX_SCRIPT_BYTES).unwrap_or_default();
                total += file.len();
                for (name, shader) in shader::parse(&file) {
                    shaders.entry(name).or_insert(shader);
                }
            }
        }
        shaders
    }

    /// Some games put an underscore before the side, and some do not.
    fn sky_box(&mut self, stem: &str) -> Option<Sky> {
        self.sky(|assets, side| {
            let paths = [format!("{stem}{side}"), format!("{stem}_{side}")];
            let texture = Some(paths.iter().find_map(|path| assets.image(path))?);
            Some(assets.add_material(Material {
                texture,
                is_unlit: true,
                ..Material::plain(&paths[0])
            }))
        })
    }

    /// Whatever its extension: a script names `x.tga`, and the game ships `x.jpg`.
    fn image(&mut self, path: &str) -> Option<usize> {
        let has_extension = |(_, end): &(&str, &str)| image::EXTENSIONS.contains(end);
        let stem = path
            .rsplit_once('.')
            .filter(has_extension)
            .map_or(path, |(stem, _)| stem);
        self.once(Kind::Image, stem, |assets, stem| {
            image::EXTENSIONS.iter().find_map(|extension| {
                let path = format!("{stem}.{extension}");
                let file = assets.read(&path, MAX_ENTRY_BYTES)?;
                assets.add_texture(&path, image::read(file))
            })
        })
    }
}
