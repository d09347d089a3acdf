//! Images to textures. Each is made on first use, and its bytes are freed at once.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use surf_compiled::library::{Encoding, Texture};
use surf_compiled::looks::Lightmap;

enum Slot<T> {
    Waiting(T),
    Made(Option<Gd<Texture2D>>),
}

pub(super) struct Textures<T> {
    slots: Vec<Slot<T>>,
    image: fn(T) -> Option<Gd<Image>>,
}

impl<T> Textures<T> {
    /// `None` if the engine cannot decode it.
    pub fn get(&mut self, index: usize) -> Option<Gd<Texture2D>> {
        let slot = self.slots.get_mut(index)?;
        let texture = match std::mem::replace(slot, Slot::Made(None)) {
            Slot::Made(texture) => texture,
            Slot::Waiting(source) => {
                ImageTexture::create_from_image(&(self.image)(source)?).map(Gd::upcast)
            }
        };
        *slot = Slot::Made(texture.clone());
        texture
    }
}

pub(super) fn of_library(textures: Vec<Texture>) -> Textures<Texture> {
    Textures {
        slots: textures.into_iter().map(Slot::Waiting).collect(),
        image: library_image,
    }
}

pub(super) fn of_lightmaps(pages: Vec<Lightmap>) -> Textures<Lightmap> {
    Textures {
        slots: pages.into_iter().map(Slot::Waiting).collect(),
        image: |page| {
            let (width, height) = (page.width as i32, page.height as i32);
            let texels = PackedByteArray::from(page.texels.as_slice());
            Image::create_from_data(width, height, false, Format::RGBE9995, &texels)
        },
    }
}

fn library_image(texture: Texture) -> Option<Gd<Image>> {
    let bytes = PackedByteArray::from(texture.bytes.as_slice());
    let (width, height) = (texture.width as i32, texture.height as i32);
    let raw = |format| Image::create_from_data(width, height, texture.has_mipmaps, format, &bytes);
    let file = |decode: fn(&mut Image, &PackedByteArray) -> godot::global::Error| {
        let mut image = Image::new_gd();
        (decode(&mut image, &bytes) == godot::global::Error::OK).then_some(image)
    };
    let mut image = match texture.encoding {
        Encoding::Rgba8 => raw(Format::RGBA8),
        Encoding::Dxt1 => raw(Format::DXT1),
        Encoding::Dxt3 => raw(Format::DXT3),
        Encoding::Dxt5 => raw(Format::DXT5),
        Encoding::Png => file(Image::load_png_from_buffer),
        Encoding::Jpeg => file(Image::load_jpg_from_buffer),
        Encoding::Tga => file(Image::load_tga_from_buffer),
    }?;
    if !image.has_mipmaps() && !image.is_compressed() {
        image.generate_mipmaps();
    }
    Some(image)
}
