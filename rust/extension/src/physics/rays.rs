//! Rays that see what the body collides with, and nothing else.

use glam::Vec3;
use godot::classes::{
    CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D,
};
use godot::prelude::*;
use surf_movement::{Collider, Hit};

use crate::support::convert::{ToGlam, ToGodotVector};

pub struct Rays {
    body: Rid,
    query: Gd<PhysicsRayQueryParameters3D>,
    pub space: Rid,
    state: Option<Gd<PhysicsDirectSpaceState3D>>,
    /// A tick's first ray takes in the body's mask and exceptions.
    is_current: bool,
    mask: Option<u32>,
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
            space: Rid::Invalid,
            state: None,
            is_current: false,
            mask: None,
            exceptions: Vec::new(),
            keys: ["position", "normal", "rid"].map(|key| key.to_variant()),
        }
    }

    pub fn enter(&mut self, space: Rid) {
        if self.space != space {
            (self.space, self.state) = (space, None);
        }
    }

    /// Outside a physics frame the server is asked again, as it may be busy on its own thread.
    pub fn expire(&mut self, in_physics_frame: bool) {
        self.is_current = false;
        self.state.take_if(|_| !in_physics_frame);
    }

    pub fn state(&mut self) -> Option<&mut Gd<PhysicsDirectSpaceState3D>> {
        if self.state.is_none() {
            self.state = PhysicsServer3D::singleton().space_get_direct_state(self.space);
        }
        self.state.as_mut()
    }

    pub fn cast(&mut self, body: &mut Gd<CharacterBody3D>, from: Vec3, to: Vec3) -> Option<Hit> {
        self.update(body);
        self.query.set_from(from.to_godot());
        self.query.set_to(to.to_godot());
        let found = self.state.as_mut()?.intersect_ray(&self.query);
        let [point, normal, rid] = &self.keys;
        let point = Some(found.get_or_nil(point)).filter(|point| !point.is_nil())?;
        let point = point.try_to::<Vector3>().ok()?.to_glam();
        let (normal, rid) = (found.get_or_nil(normal), found.get_or_nil(rid));
        Some(Hit {
            point: point.is_finite().then_some(point)?,
            normal: normal.try_to::<Vector3>().ok()?.to_glam().try_normalize()?,
            collider: Collider(rid.try_to::<Rid>().ok()?.to_u64()),
        })
    }

    /// The shapes that overlap the query's, of all that a ray would see.
    pub fn overlaps(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        query: &mut Gd<PhysicsShapeQueryParameters3D>,
        most: i32,
    ) -> Option<Array<VarDictionary>> {
        self.update(body);
        query.set_collision_mask(self.query.get_collision_mask());
        query.set_exclude(&self.query.get_exclude());
        let search = self.state.as_mut()?.intersect_shape_ex(&*query);
        Some(search.max_results(most).done())
    }

    /// The body's exceptions have changed within the tick.
    pub fn outdate(&mut self) {
        self.is_current = false;
    }

    fn update(&mut self, body: &mut Gd<CharacterBody3D>) {
        if !std::mem::replace(&mut self.is_current, true) {
            self.state();
            let mask = body.get_collision_mask();
            if self.mask.replace(mask) != Some(mask) {
                self.query.set_collision_mask(mask);
            }
            self.follow_exceptions(body);
        }
    }

    fn follow_exceptions(&mut self, body: &mut Gd<CharacterBody3D>) {
        // Listing an exception whose body has been freed logs an error.
        for (_, freed) in self
            .exceptions
            .iter()
            .filter(|(id, _)| !id.lookup_validity())
        {
            PhysicsServer3D::singleton().body_remove_collision_exception(self.body, *freed);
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
