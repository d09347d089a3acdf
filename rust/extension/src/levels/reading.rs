//! The half of loading that makes no nodes. It chooses a reader by the file's extension, and by
//! whether the game still holds the file.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use surf_compiled::{CompiledLevel, Furnishings, Options, Progress};
use surf_levels::{DetailedLevel, Error, Format};

pub(super) enum Contents {
    Compiled(Box<CompiledLevel>),
    Drawn(Box<(DetailedLevel, Furnishings)>),
    Gltf(Vec<u8>),
    /// An exported game holds the scene that the editor imported, and not the file itself.
    Imported {
        is_gltf: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Compiled,
    Drawn(Format),
    Gltf,
}

pub(super) async fn read(
    path: String,
    mut options: Options,
    progress: Progress,
) -> Result<Contents, Error> {
    let path = GString::from(&path);
    let kind = match path.get_extension().to_lower().to_string().as_str() {
        "map" => Kind::Drawn(Format::Map),
        "vmf" => Kind::Drawn(Format::Vmf),
        "glb" | "gltf" => Kind::Gltf,
        "bsp" | "bz2" | "pk3" => Kind::Compiled,
        _ => {
            return Err(Error::new(
                "expected a .map, .vmf, .bsp, .bsp.bz2, .pk3, .glb or .gltf file",
            ));
        }
    };
    if !FileAccess::file_exists(&path) {
        let is_gltf = kind == Kind::Gltf;
        return Ok(Contents::Imported { is_gltf });
    }
    options.file_name = path.get_file().to_string();
    let file = bytes(&path, kind, progress.part(0.0, 0.05)).await?;
    let progress = progress.part(0.05, 1.0);
    Ok(match kind {
        Kind::Compiled => {
            Contents::Compiled(surf_compiled::load(file, &options, progress).await?.into())
        }
        Kind::Drawn(format) => Contents::Drawn(
            surf_compiled::furnish(&file, format, &options, progress)
                .await?
                .into(),
        ),
        Kind::Gltf => Contents::Gltf(file),
    })
}

/// In pieces, so that a large file is never held twice.
async fn bytes(path: &GString, kind: Kind, progress: Progress) -> Result<Vec<u8>, Error> {
    const PIECE: usize = 1 << 20;
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        Error::new(format!(
            "cannot open the file ({:?})",
            FileAccess::get_open_error()
        ))
    })?;
    let length = file.get_length();
    match kind {
        Kind::Compiled => surf_compiled::limits::check_file_size(length)?,
        _ => surf_levels::limits::check_file_size(length)?,
    }
    let length = length as usize;
    let mut bytes = surf_compiled::room_for(length)?;
    for done in (0..length).step_by(PIECE) {
        bytes.extend_from_slice(file.get_buffer(PIECE.min(length - done) as i64).as_slice());
        progress.reach(done, length).await;
    }
    Ok(bytes)
}
