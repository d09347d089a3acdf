//! A `.map` or `.vmf` with what it names in the game folders: textures, props and instances.

mod instances;
mod moving;

use std::collections::BTreeSet;

use glam::Vec3;
use surf_levels::internal::{self, Assembly, Gap, Report, Space};
use surf_levels::{DetailedLevel, Format, Game, Level};
use typed_arena::Arena;

use crate::assets::{Assets, Library};
use crate::files::Files;
use crate::model::Options;
use crate::model::looks::PlacedProp;
use crate::props;
use crate::support::{Error, Progress};

#[derive(Default)]
pub struct Furnishings {
    pub library: Library,
    /// For each of the level's materials, an index into the library's.
    pub found: Vec<Option<usize>>,
    pub props: Vec<PlacedProp>,
}

pub async fn furnish(
    file: &[u8],
    format: Format,
    options: &Options,
    progress: Progress,
) -> Result<(DetailedLevel, Furnishings), Error> {
    surf_levels::limits::check_file_size(file.len() as u64)?;
    let space = Space::new(options.level.scale, options.level.axes)?;
    let mut assets = Assets::new(Files::new(None, &options.game_folders));
    let (text, arena, mut report) = (internal::decode(file)?, Arena::new(), Report::default());
    let mut document = internal::parse(&text, format, &mut report)?;
    let game = (options.level.game).unwrap_or_else(|| internal::detect_game(&document));
    let has_folders = !options.game_folders.is_empty();
    if has_folders {
        instances::collapse(&mut document, &mut assets, &arena, &mut report)?;
    }
    let entities = &document.entities;
    let world = entities
        .iter()
        .position(|entity| entity.class() == "worldspawn");
    let props = match (game, world) {
        (Game::Source, Some(_)) if has_folders => props::of_entities(entities),
        _ => Vec::new(),
    };

    let mut assembly = Assembly::new(entities, game, &options.level, &options.extras, &mut report)?;
    for (source, brushwork) in document.brushwork.into_iter().enumerate() {
        progress.part(0.0, 0.4).reach(source, entities.len()).await;
        assembly.add(source, &brushwork)?;
    }
    let (world, part) = (world.unwrap_or_default(), progress.part(0.4, 0.7));
    let mut furniture = props::assemble(&props, world, &mut assets, &mut assembly, part).await?;
    let filled: &[Gap] = if props.is_empty() {
        &[]
    } else {
        &[Gap::SolidProp]
    };
    let (mut detailed, slots) = assembly.finish(filled)?;

    if !has_folders {
        return Ok((detailed, Furnishings::default()));
    }
    let level = detailed.level_mut();
    let mut found = vec![None; level.materials.len()];
    for index in drawn_materials(level) {
        progress.part(0.7, 1.0).reach(index, found.len()).await;
        let name = &level.materials[index].name;
        found[index] = match game {
            Game::Source => assets.source_material(name),
            _ => assets.map_material(name),
        };
    }
    let props = furniture.place(space, &slots, |_| (Vec3::ONE, false));
    let (library, asset_warnings) = assets.finish();
    furniture.warnings.append(&mut level.warnings);
    level.warnings = [furniture.warnings, asset_warnings].concat();
    Ok((
        detailed,
        Furnishings {
            library,
            found,
            props,
        },
    ))
}

fn drawn_materials(level: &Level) -> BTreeSet<usize> {
    let parts = level.entities.iter().map(|entity| &entity.geometry);
    let meshes = parts.chain([&level.world]).flat_map(|part| &part.meshes);
    meshes.flatten().map(|surface| surface.material).collect()
}
