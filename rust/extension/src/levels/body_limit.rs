//! Keeps a level under the number of bodies that Jolt allows. Past it, new bodies do not collide.

use std::collections::{BTreeMap, BTreeSet};

use glam::{BVec3, Quat, Vec3};
use godot::classes::ProjectSettings;
use godot::obj::Singleton;
use surf_levels::{DetailedLevel, Kind, Level, Placement, Shape};

const SETTING: &str = "physics/jolt_physics_3d/limits/max_bodies";
/// Left for the players and the rest of the game.
const RESERVE: usize = 240;
/// Godot's cost of adding a shape grows with those that the body already has.
const SHAPES_IN_SHARED_BODY: usize = 64;

pub(super) struct BodyLimit<'l> {
    level: &'l Level,
    limit: usize,
    /// What the level would need with a body for each entity. Areas are bodies to Jolt.
    wanted: usize,
    /// The entities whose shapes go into shared bodies.
    sharing: BTreeSet<usize>,
    used: usize,
}

impl<'l> BodyLimit<'l> {
    pub fn new(detailed: &'l DetailedLevel) -> Self {
        let (level, logic) = (detailed.level(), detailed.logic());
        let parts: BTreeMap<usize, u32> = logic.nodes.iter().copied().collect();
        let limit = jolt_limit().unwrap_or(usize::MAX);
        let entities = &level.entities;
        let areas = (entities.iter()).filter(|entity| matches!(entity.kind, Kind::Volume(_)));
        let bodies = entities.iter().map(|entity| entity.geometry.bodies.len());
        let wanted = level.world.bodies.len() + areas.count() + bodies.sum::<usize>();

        // Those that nothing moves or can address are the first to give up their bodies.
        let mut order: Vec<usize> = (0..entities.len()).rev().collect();
        let starts_off = |index| {
            (parts.get(&index)).is_some_and(|&part| logic.circuit.parts[part as usize].starts_off)
        };
        order.retain(|&index| !entities[index].geometry.bodies.is_empty() && !starts_off(index));
        let is_named = |index: usize| entities[index].keys.iter().any(|key| key.0 == "targetname");
        order.sort_by_key(|&index| (is_named(index), parts.contains_key(&index)));
        let (mut sharing, mut own, mut shapes, mut used) = (BTreeSet::new(), wanted, 0, wanted);
        for index in order {
            if used <= limit.saturating_sub(RESERVE) {
                break;
            }
            let bodies = &entities[index].geometry.bodies;
            sharing.insert(index);
            own -= bodies.len();
            shapes += bodies.iter().map(Vec::len).sum::<usize>();
            used = own + shapes.div_ceil(SHAPES_IN_SHARED_BODY);
        }
        Self {
            level,
            limit,
            wanted,
            sharing,
            used,
        }
    }

    pub fn takes_shapes_of(&self, entity: usize) -> bool {
        self.sharing.contains(&entity)
    }

    /// The shapes that were taken, in the level's space.
    pub fn shared_bodies(&self) -> impl Iterator<Item = Vec<Shape>> {
        let mut shapes = self.sharing.iter().flat_map(|&index| {
            let entity = &self.level.entities[index];
            let place = entity.placement;
            let shapes = entity.geometry.bodies.iter().flatten();
            shapes.map(move |shape| placed(shape, place))
        });
        std::iter::from_fn(move || {
            let body: Vec<Shape> = shapes.by_ref().take(SHAPES_IN_SHARED_BODY).collect();
            (!body.is_empty()).then_some(body)
        })
    }

    pub fn warning(&self) -> Option<String> {
        let Self { limit, wanted, .. } = self;
        let outcome = if self.used > limit.saturating_sub(RESERVE) {
            "some of it, or the player, may not collide".to_owned()
        } else if self.sharing.is_empty() {
            return None;
        } else {
            let count = self.sharing.len();
            format!("{count} solid entities share the world's bodies, and cannot be moved")
        };
        Some(format!(
            "the level needs {wanted} physics bodies, and Jolt allows {limit} in the whole game, so \
             {outcome}; raise the project setting {SETTING}"
        ))
    }
}

fn jolt_limit() -> Option<usize> {
    let settings = ProjectSettings::singleton();
    let engine = settings.get_setting_with_override("physics/3d/physics_engine");
    let limit = (engine.to_string() == "Jolt Physics").then(|| settings.get_setting(SETTING))?;
    limit.try_to::<i64>().ok()?.try_into().ok()
}

fn placed(shape: &Shape, place: Placement) -> Shape {
    let turned = |point: &Vec3| place.rotation * *point;
    let moved = |point: &Vec3| place.position + turned(point);
    match shape {
        Shape::Box { center, size } if place.rotation == Quat::IDENTITY => Shape::Box {
            center: moved(center),
            size: *size,
        },
        Shape::Box { center, size } => {
            let side = |corner: u8| BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0);
            let corners = (0..8).map(|corner| Vec3::select(side(corner), *size, -*size) / 2.0);
            Shape::Hull {
                center: moved(center),
                points: corners.map(|corner| turned(&corner)).collect(),
            }
        }
        Shape::Hull { center, points } => Shape::Hull {
            center: moved(center),
            points: points.iter().map(turned).collect(),
        },
        Shape::Triangles { corners, two_sided } => Shape::Triangles {
            corners: corners.iter().map(moved).collect(),
            two_sided: *two_sided,
        },
    }
}
