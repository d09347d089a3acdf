//! Rays that see what the body collides with, and nothing else.

use glam::Vec3;
use godot::classes::{
    CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
};
use godot::prelude::*;
use surf_movement::{Collider, Hit};

use crate::convert::{ToGlam, ToGodotVector};

pub struct Rays {
    body: Rid,
    query: Gd<PhysicsRayQueryParameters3D>,
    /// Fetched by a tick's first ray.
    space: Option<Gd<PhysicsDirectSpaceState3D>>,
    exceptions: Vec<(InstanceId, Rid)>,
    /// The result's keys, made once: position, normal, rid.
    keys: [Variant; 3],
}

impl Rays {
    pub fn new(body: &Gd<CharacterBody3D>) -> Self {
        let mut query = PhysicsRayQueryParameters3D::new_gd();
        query.set_exclude(&array![body.get_rid()]);
        Self {
            body: body.get_rid(),
            query,
            space: None,
            exceptions: Vec::new(),
            keys: ["position", "normal", "rid"].map(|key| key.to_variant()),
        }
    }

    /// The body's space, mask and exceptions may have changed.
    pub fn expire(&mut self) {
        self.space = None;
    }

    pub fn cast(&mut self, body: &mut Gd<CharacterBody3D>, from: Vec3, to: Vec3) -> Option<Hit> {
        if self.space.is_none() {
            let mut server = PhysicsServer3D::singleton();
            let space = server.body_get_space(self.body);
            self.space = server.space_get_direct_state(space);
            self.query.set_collision_mask(body.get_collision_mask());
            self.follow_exceptions(body, &mut server);
        }
        self.query.set_from(from.to_godot());
        self.query.set_to(to.to_godot());
        let found = self.space.as_mut()?.intersect_ray(&self.query);
        if found.is_empty() {
            return None;
        }
        let [point, normal, rid] = self.keys.each_ref().map(|key| found.get_or_nil(key));
        Some(Hit {
            point: Some(point.try_to::<Vector3>().ok()?.to_glam()).filter(|p| p.is_finite())?,
            normal: normal.try_to::<Vector3>().ok()?.to_glam().try_normalize()?,
            collider: Collider(rid.try_to::<Rid>().ok()?.to_u64()),
        })
    }

    fn follow_exceptions(&mut self, body: &mut Gd<CharacterBody3D>, server: &mut PhysicsServer3D) {
        // Listing an exception whose body has been freed logs an error.
        for (_, freed) in self
            .exceptions
            .iter()
            .filter(|(id, _)| !id.lookup_validity())
        {
            server.body_remove_collision_exception(self.body, *freed);
        }
        let listed = body.get_collision_exceptions();
        if listed.is_empty() && self.exceptions.is_empty() {
            return;
        }
        // As variants, because the list holds null for a body that is not a node.
        let listed = listed.upcast_any_array();
        let bodies = listed.iter_shared().filter_map(|other| {
            let other = other.try_to::<Gd<godot::classes::PhysicsBody3D>>().ok()?;
            Some((other.instance_id(), other.get_rid()))
        });
        self.exceptions.clear();
        self.exceptions.extend(bodies);
        let others = self.exceptions.iter().map(|(_, rid)| *rid);
        self.query.set_exclude(&others.chain([self.body]).collect());
    }
}
