//! Lets the engine see the walls, ceilings and rigid bodies that the hull only skims, so that
//! `is_on_wall()` and its kin report them.

use glam::Vec3;
use surf_movement::{Character, Contact, ContactKind, Hull};

use super::{GodotWorld, colliders};
use crate::support::convert::ToGodotVector;

/// How far into each surface the move presses, in skins. The inset shape is one away.
const PRESS_SKINS: f32 = 3.0;
/// The move starts this much of a skin nearer each surface, or closing that gap would count as
/// speed in `get_real_velocity()`.
const HEAD_START: f32 = 0.9;
/// Normals whose dot product is below this face each other, and cannot both be pressed.
const FACING: f32 = -0.9;

impl GodotWorld {
    /// Repeats the tick's last leg, pressing on what the body touches. The node is put back by
    /// [`GodotWorld::end_tick`], so this changes only what the engine reports.
    pub fn show_contacts(&mut self, hull: &Hull, character: &Character) {
        let (state, mut press, mut count) = (character.state(), Vec3::ZERO, 0);
        let mut feet = state.position;
        for contact in character.contacts() {
            if contact.lasts
                && self.is_shown(contact, state.is_grounded())
                && press.normalize_or_zero().dot(-contact.normal) > FACING
            {
                press -= contact.normal * (hull.skin() * PRESS_SKINS);
                let height = (feet + hull.centre() - contact.position).dot(contact.normal);
                let gap = height - hull.reach(contact.normal);
                if contact.kind == ContactKind::Wall && gap > hull.skin() {
                    feet -= contact.normal * gap;
                }
                count += 1;
            }
        }
        if count == 0 {
            // A tick that never moved the node, as under noclip, leaves the last one's flags.
            if self.node_at.is_some() && character.contacts().is_empty() {
                self.forget_contacts();
            }
            return;
        }
        let floor = state.surface_normal().filter(|_| state.is_grounded());
        let gaps = press / PRESS_SKINS - floor.unwrap_or_default() * hull.skin();
        let end =
            feet + gaps.clamp(Vec3::splat(-hull.skin()), Vec3::splat(hull.skin())) * HEAD_START;
        let points = character.outcome().path.points();
        let leg = (points.windows(2).rev())
            .find(|ends| ends[1].fraction > ends[0].fraction)
            .map_or(Vec3::ZERO, |ends| ends[1].position - ends[0].position);
        // A wall that began part of the way along the leg is found from its end.
        for leg in [leg, Vec3::ZERO] {
            let velocity = (leg + press) / self.engine_delta;
            if !velocity.is_finite() {
                return;
            }
            self.hull.resize(hull);
            self.place(end - leg);
            self.body.set_velocity(velocity.to_godot());
            self.body.set_max_slides(count + 1);
            let collided = self.body.move_and_slide();
            self.body.set_max_slides(1);
            self.node_at = None;
            if collided || leg == Vec3::ZERO {
                return;
            }
        }
    }

    fn forget_contacts(&mut self) {
        let body = &mut self.body;
        if body.is_on_floor() || body.is_on_wall() || body.is_on_ceiling() {
            let mask = body.get_collision_mask();
            body.set_collision_mask(0);
            body.set_velocity(Vec3::ZERO.to_godot());
            body.move_and_slide();
            body.set_collision_mask(mask);
        }
    }

    fn is_shown(&mut self, contact: &Contact, is_grounded: bool) -> bool {
        match contact.kind {
            ContactKind::Ramp if is_grounded => true,
            ContactKind::Floor | ContactKind::Ramp => {
                let collider = contact.collider;
                self.last_support.take_if(|(known, _)| *known != collider);
                let look_up = || (collider, colliders::is_rigid(collider));
                self.last_support.get_or_insert_with(look_up).1
            }
            _ => true,
        }
    }
}
