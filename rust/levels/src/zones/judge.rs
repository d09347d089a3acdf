//! Finds a zone's shapes in a level, and whether a player could be in them.

use glam::{Vec3, Vec3Swizzles};

use super::body::{Body, Extent, extent};
use super::outline;
use super::plan::{Planned, Region, Role};
use super::room::{Room, spread};
use crate::model::Space;
use crate::model::level::{Entity, Kind, Level, Placement, Shape};
use crate::text::excerpt;

/// Map units around a hooked button in which a player counts as pressing it.
const BUTTON_REACH: f64 = 48.0;
/// Map units below a start zone within which it must have a floor.
const MAX_START_DROP: f64 = 512.0;
/// Map units of open air that a zone needs above its floor, which is a crouching player's height.
const MIN_HEADROOM: f64 = 36.0;
/// Of the entities that share a hooked name.
const MAX_HOOKED: usize = 64;

/// A zone's middle, and its shapes around that.
pub(super) type Placed = (Vec3, Vec<Shape>);

pub(super) struct Judge<'l> {
    level: &'l Level,
    space: Space,
    /// Whether players begin between a floor and a roof, as in any map that a compiler has sealed.
    is_sealed: bool,
}

impl<'l> Judge<'l> {
    pub fn new(level: &'l Level, space: Space) -> Self {
        let is_sealed = level.start.is_some_and(|Placement { position, .. }| {
            let gaps = Room::around(level, [position; 2], space).gaps(position.xz());
            gaps.last()
                .is_some_and(|top| top[0] > position.y + space.length(MIN_HEADROOM))
        });
        Self {
            level,
            space,
            is_sealed,
        }
    }

    pub fn place(&self, zone: &Planned) -> Result<Placed, String> {
        let (outline, heights) = match &zone.region {
            Region::Prism { outline, heights } => (outline, *heights),
            Region::Hook { keys, value } => return self.hook(keys, value),
        };
        let (middle, shapes) = outline::shapes(outline, heights, self.space);
        let center = self.space.vector(middle);
        let bodies = Body::all(&shapes, center);
        let is_start = matches!(zone.role, Role::Start { .. });
        match self.fault(&bodies, is_start) {
            Some(fault) => Err(format!(
                "at ({:.0} {:.0} {:.0}) {fault}",
                middle.x, middle.y, middle.z
            )),
            None => Ok((center, shapes)),
        }
    }

    fn fault(&self, zone: &[Body], is_start: bool) -> Option<&'static str> {
        if zone.is_empty() {
            return Some("has no size");
        }
        let area = extent(zone.iter().flat_map(|body| body.extent));
        let room = Room::around(self.level, area, self.space);
        let [headroom, drop] = [MIN_HEADROOM, MAX_START_DROP].map(|it| self.space.length(it));
        // An open level's zones may hang anywhere near it.
        let [least, most] = self.level.bounds;
        let is_near = area[0].cmple(most + drop).all() && area[1].cmpge(least - drop).all();
        let mut fault = "is inside a solid";
        for at in spread(area) {
            for [floor, roof] in room.gaps(at) {
                if roof <= area[0].y || floor >= area[1].y || roof - floor < headroom {
                    continue;
                }
                if !is_near || self.is_sealed && (roof - floor).is_infinite() {
                    fault = "is outside the map";
                } else if is_start && area[0].y - floor > drop {
                    fault = "has no floor";
                } else {
                    return None;
                }
            }
        }
        Some(fault)
    }

    fn hook(&self, keys: &[&str], value: &str) -> Result<Placed, String> {
        let hooked = (self.level.entities.iter()).filter(|entity| has(entity, keys, value));
        let parts = hooked.map(|entity| (entity.placement.position, self.sensor(entity)));
        let mut parts = parts.filter(|(_, it)| !it.is_empty()).take(MAX_HOOKED);
        let (origin, mut shapes) = parts.next().ok_or_else(|| {
            format!(
                "needs a trigger or button `{}`, which the map lacks",
                excerpt(value)
            )
        })?;
        for (at, more) in parts {
            shapes.extend(more.into_iter().map(|mut shape| {
                if let Shape::Box { center, .. } | Shape::Hull { center, .. } = &mut shape {
                    *center += at - origin;
                }
                shape
            }));
        }
        Ok((origin, shapes))
    }

    fn sensor(&self, entity: &Entity) -> Vec<Shape> {
        if let Kind::Volume(volume) = &entity.kind {
            return volume.shapes.clone();
        }
        let corners = |shape: &Shape| -> Extent {
            match shape {
                Shape::Triangles { corners, .. } => extent(corners.iter().copied()),
                _ => extent(
                    Body::new(shape, Vec3::ZERO)
                        .into_iter()
                        .flat_map(|it| it.extent),
                ),
            }
        };
        let [least, most] = extent(entity.geometry.bodies.iter().flatten().flat_map(corners));
        Vec::from_iter(least.is_finite().then(|| Shape::Box {
            center: (least + most) / 2.0,
            size: most - least + 2.0 * self.space.length(BUTTON_REACH),
        }))
    }
}

pub(super) fn has(entity: &Entity, keys: &[&str], wanted: &str) -> bool {
    entity.keys.iter().any(|(key, value)| {
        value.trim().eq_ignore_ascii_case(wanted)
            && keys.iter().any(|it| key.eq_ignore_ascii_case(it))
    })
}
