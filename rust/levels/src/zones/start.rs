//! Where a player can stand in a track's start zone.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::body::{Body, Extent, extent, overlap_from_above};
use super::room::{Room, spread};
use crate::model::Space;
use crate::model::level::{Behavior, Entity, Kind, Level, Placement, Volume, Zone};

/// Of the largest of the games' hulls, in map units, with a little to spare.
const HALF_WIDTH: f64 = 17.0;
const HEIGHT: f64 = 72.0;
/// Map units above a floor or a zone's bottom at which the feet are put.
const CLEARANCE: f64 = 0.5;
/// Map units that a zone may be drawn above its floor, and still hold a crouching player.
const MAX_HOVER: f64 = 32.0;
/// Map units from a zone within which a spawn or a destination shows which way the route leads.
const NEAR: f64 = 512.0;
/// Bounds the work in a level that is all start zones, or all spawns.
const MAX_TRIED: usize = 16;

/// `None` if the track has no start zone with room for a player. `wanted` is tried first.
pub(super) fn of_track(
    level: &Level,
    track: u32,
    wanted: Option<Placement>,
    space: Space,
) -> Option<Placement> {
    let zones = volumes(level).filter(|(_, volume)| {
        matches!(volume.behavior, Behavior::Timer { zone: Zone::Start { .. }, track: own } if own == track)
    });
    let searches: Vec<Search> = (zones.take(MAX_TRIED))
        .map(|(entity, volume)| Search::new(level, entity, volume, space))
        .collect();
    let given = wanted.into_iter().chain(level.start);
    let mut kept = given.filter(|spot| searches.iter().any(|it| it.holds(spot.position)));
    if let Some(spot) = kept
        .next()
        .filter(|&spot| wanted.is_none_or(|it| it == spot))
    {
        return Some(spot);
    }
    let marks: Vec<Placement> = wanted.into_iter().chain(marks(level)).collect();
    // A zone in mid-air starts the run at once, so it is the last resort.
    [MAX_HOVER, f64::INFINITY].into_iter().find_map(|hover| {
        (searches.iter()).find_map(|search| search.best(&marks, space.length(hover)))
    })
}

fn volumes(level: &Level) -> impl Iterator<Item = (&Entity, &Volume)> {
    (level.entities.iter()).filter_map(|entity| match &entity.kind {
        Kind::Volume(volume) if !volume.is_disabled => Some((entity, &**volume)),
        _ => None,
    })
}

/// The places at which the mapper puts players. A teleport's are turned with more care than spawns.
fn marks(level: &Level) -> impl Iterator<Item = Placement> {
    let destinations = volumes(level).filter_map(|(_, volume)| match volume.behavior {
        Behavior::Teleport {
            destination,
            landmark: None,
            ..
        } => level.entities.get(destination?),
        _ => None,
    });
    let spawns = (level.entities.iter()).filter(|entity| entity.kind == Kind::Spawn);
    destinations.chain(spawns).map(|entity| entity.placement)
}

struct Search<'l> {
    zone: Vec<Body<'l>>,
    extent: Extent,
    room: Room<'l>,
    /// The teleports that would take a player away.
    traps: Vec<Body<'l>>,
    space: Space,
}

impl<'l> Search<'l> {
    fn new(level: &'l Level, entity: &Entity, volume: &'l Volume, space: Space) -> Self {
        let zone = Body::all(&volume.shapes, entity.placement.position);
        let extent = extent(zone.iter().flat_map(|body| body.extent));
        let reach = space.length(HALF_WIDTH);
        let area = [extent[0] - reach, extent[1] + reach];
        let traps = volumes(level)
            .filter(|(_, volume)| {
                matches!(volume.behavior, Behavior::Teleport { .. })
                    && volume.filter.any_of.is_empty()
            })
            .flat_map(|(entity, volume)| Body::all(&volume.shapes, entity.placement.position))
            .filter(|body| overlap_from_above(body.extent, area));
        Self {
            zone,
            extent,
            room: Room::around(level, area, space),
            traps: traps.collect(),
            space,
        }
    }

    fn holds(&self, feet: Vec3) -> bool {
        let slack = self.space.length(CLEARANCE);
        let mut spans = self.zone.iter().filter_map(|body| body.span(feet.xz()));
        spans.any(|[bottom, top]| (bottom - slack..top).contains(&feet.y)) && !self.is_trap(feet)
    }

    fn best(&self, marks: &[Placement], hover: f32) -> Option<Placement> {
        let [least, most] = self.extent;
        let distance =
            |mark: &Placement| mark.position.distance(mark.position.max(least).min(most));
        let near = || (marks.iter()).filter(|mark| distance(mark) < self.space.length(NEAR));
        let over = near().filter(|mark| overlap_from_above(self.extent, [mark.position; 2]));
        let marked = over
            .take(MAX_TRIED)
            .map(|it| (it.position.xz(), it.rotation));
        let nearest = near().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let rotation = nearest.map_or(Quat::IDENTITY, |mark| mark.rotation);
        let others = spread(self.extent).into_iter().map(|at| (at, rotation));
        marked.chain(others).find_map(|(at, rotation)| {
            let position = self.stand(at, hover)?;
            Some(Placement { position, rotation })
        })
    }

    /// The lowest place in the zone for the feet, at a point seen from above.
    fn stand(&self, at: Vec2, hover: f32) -> Option<Vec3> {
        let [bottom, top] = self.zone.iter().find_map(|body| body.span(at))?;
        let [clearance, height] = [CLEARANCE, HEIGHT].map(|units| self.space.length(units));
        let columns: Vec<_> = self.under_hull(at).map(|at| self.room.gaps(at)).collect();
        let mut floors: Vec<f32> = columns.iter().flatten().map(|gap| gap[0]).collect();
        floors.sort_by(f32::total_cmp);
        floors.into_iter().find_map(|floor| {
            let feet = Vec3::new(at.x, floor.max(bottom) + clearance, at.y);
            let fits = |&[below, above]: &[f32; 2]| below <= floor && feet.y + height <= above;
            let is_good = bottom - floor <= hover
                && feet.y < top
                && columns.iter().all(|gaps| gaps.iter().any(fits));
            (is_good && !self.is_trap(feet)).then_some(feet)
        })
    }

    fn is_trap(&self, feet: Vec3) -> bool {
        let head = feet.y + self.space.length(HEIGHT);
        self.under_hull(feet.xz()).any(|at| {
            let mut spans = self.traps.iter().filter_map(|trap| trap.span(at));
            spans.any(|[bottom, top]| bottom < head && top > feet.y)
        })
    }

    fn under_hull(&self, middle: Vec2) -> impl Iterator<Item = Vec2> + use<> {
        let steps = [-1.0, 0.0, 1.0].map(|step| step * self.space.length(HALF_WIDTH));
        (steps.into_iter()).flat_map(move |x| steps.map(|z| middle + Vec2::new(x, z)))
    }
}
