//! A whole compiled file: unpacked, told apart, and put through the same assembly as a `.map`.

mod container;
mod entities;
mod scenery;
mod solids;
mod surroundings;

use surf_levels::internal::{Assembly, Gap, Report, Space};
use surf_levels::{Game, suggest_start};

use crate::assets::Assets;
use crate::files::Files;
use crate::model::{CompiledLevel, Map, Options};
use crate::props;
use crate::quake::QuakeMap;
use crate::quake3::Quake3Map;
use crate::source::SourceMap;
use crate::support::{Error, Progress};
use container::Family;
use scenery::Scenery;

pub async fn load(
    file: Vec<u8>,
    options: &Options,
    progress: Progress,
) -> Result<CompiledLevel, Error> {
    // Unpacking a whole file takes longer than all the rest.
    let unpacked = if container::is_packed(&file) {
        0.7
    } else {
        0.0
    };
    let contents = container::open(file, &options.file_name, progress.part(0.0, unpacked)).await?;
    let (file, progress) = (&contents.map, progress.part(unpacked, 1.0));
    let map: Box<dyn Map> = match contents.family {
        Family::Source => Box::new(SourceMap::open(file, progress.part(0.0, 0.1)).await?),
        Family::Quake => Box::new(QuakeMap::open(file)?),
        Family::Quake3 => Box::new(Quake3Map::open(file)?),
    };
    let pack = map.packed_files().or(contents.archive.as_deref());
    let assets = Assets::new(Files::new(pack, &options.game_folders));
    read(&*map, assets, options, progress.part(0.1, 1.0)).await
}

async fn read(
    map: &dyn Map,
    mut assets: Assets<'_>,
    options: &Options,
    progress: Progress,
) -> Result<CompiledLevel, Error> {
    let space = Space::new(options.level.scale, options.level.axes)?;
    let text = entities::text(map.entity_text())?;
    let entities = entities::parse(&text, map.game())?;
    let models = entities::models(map, &entities)?;
    let world = models[0].source;
    let mut props = map.static_props()?;
    if map.game() == Game::Source {
        props.extend(props::of_entities(&entities));
    }

    let mut report = Report::of_binary_file();
    let mut assembly = Assembly::new(
        &entities,
        map.game(),
        &options.level,
        &options.extras,
        &mut report,
    )?;
    solids::assemble(map, &models, &mut assembly, progress.part(0.0, 0.3)).await?;
    let part = progress.part(0.3, 0.5);
    let mut furniture = props::assemble(&props, world, &mut assets, &mut assembly, part).await?;
    let drawn: Vec<_> = (models
        .iter()
        .filter(|model| assembly.is_drawn(model.source)))
    .collect();
    let (mut detailed, slots) = assembly.finish(&[Gap::SolidProp])?;

    let scenery = Scenery {
        map,
        entities: &entities,
        slots: &slots,
        space,
    };
    let part = progress.part(0.5, 1.0);
    let mut looks = scenery.draw(&drawn, &furniture, &mut assets, part).await?;
    (looks.sky_name, looks.sky) = match looks.sky_faces.is_empty() {
        true => Default::default(),
        false => map.sky(&entities[world], &mut assets),
    };
    let (library, asset_warnings) = assets.finish();
    looks.library = library;

    let level = detailed.level_mut();
    level.start = level.start.or_else(|| {
        suggest_start(looks.world.iter().flat_map(|batch| {
            let triangles = batch.indices.as_chunks::<3>().0.iter();
            triangles.map(|corners| corners.map(|corner| batch.positions[corner as usize]))
        }))
    });
    furniture.warnings.append(&mut level.warnings);
    level.warnings = [furniture.warnings, asset_warnings].concat();
    Ok(CompiledLevel { detailed, looks })
}
