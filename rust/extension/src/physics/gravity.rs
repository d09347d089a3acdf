//! The gravity of ordinary areas at a point.
//!
//! `PhysicsBody3D.get_gravity()` tells of the last physics step, so a replayed tick cannot use it.

use glam::Vec3;
use godot::classes::area_3d::SpaceOverride;
use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::{
    Area3D, PhysicsDirectSpaceState3D, PhysicsPointQueryParameters3D, PhysicsServer3D,
};
use godot::prelude::*;

use crate::support::convert::{ToGlam, ToGodotVector};

/// Godot's own default, for a project that has set its gravity to 0.
const EARTH: f32 = 9.8;

pub struct AreaGravity {
    query: Gd<PhysicsPointQueryParameters3D>,
}

impl Default for AreaGravity {
    fn default() -> Self {
        let mut query = PhysicsPointQueryParameters3D::new_gd();
        query.set_collide_with_areas(true);
        query.set_collide_with_bodies(false);
        Self { query }
    }
}

impl AreaGravity {
    /// As a multiple of the project's gravity, so ordinary gravity is `NEG_Y`. `None` outside areas.
    pub fn at(
        &mut self,
        point: Vec3,
        layer: u32,
        space: Rid,
        state: &mut PhysicsDirectSpaceState3D,
    ) -> Option<Vec3> {
        self.query.set_position(point.to_godot());
        let mut areas: Vec<Gd<Area3D>> = (state.intersect_point(&self.query).iter_shared())
            .filter_map(|hit| hit.get("collider")?.try_to::<Gd<Area3D>>().ok())
            .filter(|area| area.get_gravity_space_override_mode() != SpaceOverride::DISABLED)
            .filter(|area| area.get_collision_mask() & layer != 0)
            .collect();
        if areas.is_empty() {
            return None;
        }
        // The engine's order of hits differs between processes.
        areas.sort_by(|a, b| {
            let by_tree = || a.is_greater_than(b).cmp(&b.is_greater_than(a));
            b.get_priority().cmp(&a.get_priority()).then_with(by_tree)
        });
        areas.dedup();

        let usual = PhysicsServer3D::singleton().area_get_param(space, AreaParameter::GRAVITY);
        let usual = (usual.try_to::<f32>().ok()).filter(|usual| *usual > 0.0);
        let mut total = Vec3::ZERO;
        for area in &areas {
            let (own, mode) = (
                pull_of(area, point) / usual.unwrap_or(EARTH),
                area.get_gravity_space_override_mode(),
            );
            total = match mode {
                SpaceOverride::COMBINE | SpaceOverride::COMBINE_REPLACE => total + own,
                _ => own,
            };
            if [SpaceOverride::REPLACE, SpaceOverride::COMBINE_REPLACE].contains(&mode) {
                return total.is_finite().then_some(total);
            }
        }
        total.is_finite().then_some(total + Vec3::NEG_Y)
    }
}

fn pull_of(area: &Area3D, point: Vec3) -> Vec3 {
    if !area.is_gravity_a_point() {
        return area.get_gravity_direction().to_glam() * area.get_gravity();
    }
    let center = area.get_global_transform() * area.get_gravity_point_center();
    let (direction, distance) = (center.to_glam() - point).normalize_and_length();
    let falloff = match area.get_gravity_point_unit_distance() {
        _ if distance == 0.0 => 0.0,
        unit if unit > 0.0 => (unit / distance) * (unit / distance),
        _ => 1.0,
    };
    direction * area.get_gravity() * falloff
}
