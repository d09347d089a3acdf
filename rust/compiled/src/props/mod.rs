//! Models put in their places, to block and to be drawn.

mod collision;
mod entities;

use glam::{Affine3A, DVec3, Mat3, Vec3};
use surf_levels::internal::{Assembly, Space};

use crate::assets::{Assets, Names};
use crate::model::looks::PlacedProp;
use crate::model::{Effort, Pose, Prop, Solidity};
use crate::support::{Error, Progress};
pub(crate) use entities::of_entities;

/// Enough for every ramp of a map that forgot to pack them.
const MAX_NAMES_IN_WARNING: usize = 40;

/// The props whose models were found.
pub(crate) struct Furniture<'p> {
    /// Each with an index into the library's models.
    drawn: Vec<(&'p Prop, usize)>,
    pub warnings: Vec<String>,
}

/// Gives each solid prop's shapes to its entity, or else to `world`.
pub(crate) async fn assemble<'p>(
    props: &'p [Prop],
    world: usize,
    assets: &mut Assets<'_>,
    assembly: &mut Assembly<'p, '_>,
    progress: Progress,
) -> Result<Furniture<'p>, Error> {
    let (mut missing, mut hollow, mut unseen) = <(Names, Names, Names)>::default();
    let (mut drawn, mut effort) = (Vec::new(), Effort::new());
    for (done, prop) in props.iter().enumerate() {
        progress.reach(done, props.len()).await;
        let Some(index) = assets.model(&prop.model) else {
            match prop.solidity {
                Solidity::None => unseen.add(&prop.model),
                _ => missing.add(&prop.model),
            }
            continue;
        };
        drawn.extend(prop.is_drawn.then_some((prop, index)));
        let model = &assets.library().models[index];
        if prop.solidity == Solidity::Physics && model.pieces.is_none() {
            hollow.add(&prop.model);
        }
        let brushwork = collision::brushwork(prop, model, &mut effort)?;
        if !brushwork.is_empty() {
            assembly.add(prop.source.unwrap_or(world), &brushwork)?;
        }
    }
    let warnings = [
        (
            missing,
            "Solid props are missing, because their models are neither in the map nor in `game_folders`",
        ),
        (
            hollow,
            "Solid props do not block, because their models have no .phy",
        ),
        (unseen, "Other props whose models are missing"),
    ];
    let sentence = |(names, heading): (Names, _)| names.sentence(heading, MAX_NAMES_IN_WARNING);
    Ok(Furniture {
        drawn,
        warnings: warnings.into_iter().filter_map(sentence).collect(),
    })
}

impl Furniture<'_> {
    /// `slots` has each source's index among the level's entities. `surroundings` gives the light at
    /// a point, and whether that is in the 3D skybox.
    pub fn place(
        &self,
        space: Space,
        slots: &[Option<usize>],
        surroundings: impl Fn(DVec3) -> (Vec3, bool),
    ) -> Vec<PlacedProp> {
        let place = |&(prop, model): &(&Prop, usize)| {
            let turn = Pose::new(prop.origin, prop.angles).turn;
            let axes = DVec3::AXES.map(|axis| space.vector(turn * (axis * prop.scale)));
            let axes = Mat3::from_cols(axes[0], axes[1], axes[2]);
            let (light, is_in_skybox) = surroundings(prop.origin);
            PlacedProp {
                model,
                skin: prop.skin,
                transform: Affine3A::from_mat3_translation(axes, space.vector(prop.origin)),
                entity: prop.source.and_then(|source| slots[source]),
                is_in_skybox,
                light,
            }
        };
        self.drawn.iter().map(place).collect()
    }
}
