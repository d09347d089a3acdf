//! A level's logic as a node, and the movement that it asks for.

use glam::Vec3;
use godot::classes::StaticBody3D;
use godot::prelude::*;
use surf_levels::internal::Suggestions;
use surf_levels::{DetailedLevel, Game};
use surf_movement::logic::Place;
use surf_movement::{MAP_UNIT, Tuning};

use crate::build::nodes::attach;
use crate::data::SurfMovement;
use crate::logic::{SurfLevelLogic, to_text};

/// `entities` are the nodes of the level's.
pub(super) fn add_logic(
    detailed: &DetailedLevel,
    root: &Gd<Node3D>,
    entities: &[Gd<Node3D>],
    layer: u32,
) {
    let logic = detailed.logic();
    if logic.circuit.parts.is_empty() {
        return;
    }
    let (mut circuit, start) = (
        logic.circuit.clone(),
        detailed.level().start.unwrap_or_default(),
    );
    circuit.start = Place {
        feet: start.position.into(),
        forward: (start.rotation * Vec3::NEG_Z).into(),
    };
    let mut node = SurfLevelLogic::new_alloc();
    attach(&mut node, "Logic", &mut root.clone(), root);
    let mut fields = node.bind_mut();
    (fields.circuit, fields.collision_layer) = (GString::from(&to_text(&circuit)), layer);
    for &(entity, part) in &logic.nodes {
        let entity = &entities[entity];
        fields
            .nodes
            .push(&format!("../Entities/{}", entity.get_name()));
        fields.parts.push(part.cast_signed());
        if circuit.parts[part as usize].starts_off {
            let children = entity.get_children();
            let bodies = children
                .iter_shared()
                .filter_map(|it| it.try_cast::<StaticBody3D>().ok());
            bodies.for_each(|mut body| body.set_collision_layer(0));
        }
    }
}

/// The game's preset with the map's own settings, if it has any that a body could take.
pub(super) fn suggested_movement(detailed: &DetailedLevel) -> Option<Gd<SurfMovement>> {
    let Suggestions {
        air_accelerate,
        gravity,
        max_velocity,
    } = detailed.suggestions();
    air_accelerate.or(gravity).or(max_velocity)?;
    let mut tuning = Tuning::preset(match detailed.level().game {
        Game::Source => "source_surf",
        Game::GoldSrc => "goldsrc",
        Game::Quake | Game::Quake2 => "quakeworld",
        Game::Quake3 => "quake3",
    })?;
    // The games multiply it by the speed that the player wishes for.
    let wished = tuning.ground_speed_limit;
    let mut take = |field: fn(&mut Tuning) -> &mut f32, value: Option<f64>, unit: f32| {
        let mut changed = tuning;
        *field(&mut changed) = value? as f32 * unit;
        changed.validate().ok().map(|()| tuning = changed)
    };
    take(|it| &mut it.air_acceleration, air_accelerate, wished);
    take(|it| &mut it.gravity, gravity, MAP_UNIT);
    take(|it| &mut it.max_axis_speed, max_velocity, MAP_UNIT);
    Some(SurfMovement::from_tuning(tuning))
}
