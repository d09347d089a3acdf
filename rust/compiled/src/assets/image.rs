//! Ordinary image files, which the engine decodes once their size is known to be safe.

use imagesize::ImageType;

use super::data::{Encoding, Texture};
use crate::support::Error;
use crate::support::limits::MAX_IMAGE_SIDE;

pub(super) const EXTENSIONS: [&str; 4] = ["tga", "jpg", "png", "jpeg"];

pub(super) fn read(bytes: Vec<u8>) -> Result<Texture, Error> {
    let encoding = match imagesize::image_type(&bytes) {
        Ok(ImageType::Png) => Encoding::Png,
        Ok(ImageType::Jpeg) => Encoding::Jpeg,
        Ok(ImageType::Tga) => Encoding::Tga,
        _ => return Err(Error::new("it is not a TGA, JPEG or PNG image")),
    };
    let size = imagesize::blob_size(&bytes)
        .map_err(|_| Error::new("the image is cut short or corrupt"))?;
    check_dimensions(size.width, size.height)?;
    Ok(Texture {
        width: size.width as u32,
        height: size.height as u32,
        encoding,
        has_mipmaps: false,
        bytes,
    })
}

pub(super) fn check_dimensions(width: usize, height: usize) -> Result<(), Error> {
    if width.min(height) == 0 || width.max(height) > MAX_IMAGE_SIDE {
        return Err(Error::new(format!(
            "it is {width} by {height} pixels, and a side must be from 1 to {MAX_IMAGE_SIDE}"
        )));
    }
    Ok(())
}

/// Bytes once the engine holds it.
pub(super) fn weight(texture: &Texture) -> usize {
    match texture.encoding {
        Encoding::Png | Encoding::Jpeg | Encoding::Tga => {
            (4 * texture.width as usize * texture.height as usize).max(texture.bytes.len())
        }
        _ => texture.bytes.len(),
    }
}
