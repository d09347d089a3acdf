//! Gives each entity the brushes of its model.

use surf_levels::internal::{Assembly, Brushwork, Contents};

use super::entities::Placed;
use crate::model::{Effort, Map, Solids};
use crate::support::{Error, Progress};

/// The world's brushes and surfaces in one step.
const STEP: usize = 256;

pub(super) async fn assemble<'m>(
    map: &'m dyn Map,
    models: &[Placed],
    assembly: &mut Assembly<'m, '_>,
    progress: Progress,
) -> Result<(), Error> {
    let mut effort = Effort::new();
    for (
        done,
        &Placed {
            source,
            model,
            pose,
        },
    ) in models.iter().enumerate()
    {
        let Solids {
            mut convex,
            surfaces,
        } = map.solids(model, assembly.blocks(source), &mut effort)?;
        let is_world = assembly.is_world(source);
        convex.retain(|solid| !is_world || solid.contents != Contents::Empty);
        let (step, total) = (
            if is_world { STEP } else { usize::MAX },
            convex.len() + surfaces.len(),
        );
        let (mut convex, mut surfaces) = (convex.into_iter(), surfaces.into_iter());
        while convex.len() + surfaces.len() > 0 {
            let mut brushwork = Brushwork {
                brushes: convex
                    .by_ref()
                    .take(step)
                    .map(|solid| solid.placed(&pose))
                    .collect(),
                grids: surfaces.by_ref().take(step).collect(),
                ..Brushwork::default()
            };
            let points = brushwork.grids.iter_mut().flat_map(|grid| &mut grid.points);
            points.for_each(|point| *point = pose.point(*point));
            assembly.add(source, &brushwork)?;
            // The world is most of the work.
            match model {
                0 => {
                    progress
                        .part(0.0, 0.8)
                        .reach(total - convex.len() - surfaces.len(), total)
                        .await
                }
                _ => progress.part(0.8, 1.0).reach(done, models.len()).await,
            }
        }
    }
    Ok(())
}
