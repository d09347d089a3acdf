//! Rays that see what the body collides with, and nothing else.

use glam::Vec3;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{
    CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsShapeQueryParameters3D,
    RayCast3D,
};
use godot::prelude::*;
use surf_movement::{Collider, Hit};

use crate::support::convert::{ToGlam, ToGodotVector};

pub struct Rays {
    body: Rid,
    /// An internal child. `intersect_ray` builds a dictionary, and takes three times as long.
    ray: Gd<RayCast3D>,
    pub space: Rid,
    state: Option<Gd<PhysicsDirectSpaceState3D>>,
    /// A tick's first ray takes in the body's mask and exceptions.
    is_current: bool,
    mask: Option<u32>,
    exceptions: Vec<(InstanceId, Rid)>,
}

impl Rays {
    pub fn new(body: &mut Gd<CharacterBody3D>) -> Self {
        let mut ray = RayCast3D::new_alloc();
        ray.set_name("Feeler");
        ray.set_enabled(false);
        ray.set_as_top_level(true);
        ray.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        body.add_child_ex(&ray).internal(InternalMode::FRONT).done();
        Self {
            body: body.get_rid(),
            ray,
            space: Rid::Invalid,
            state: None,
            is_current: false,
            mask: None,
            exceptions: Vec::new(),
        }
    }

    /// False while the body enters or leaves the tree.
    pub fn are_ready(&mut self, body: &mut Gd<CharacterBody3D>) -> bool {
        if !self.ray.is_instance_valid() {
            *self = Self::new(body);
        }
        self.ray.is_inside_tree()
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
        let ray = &mut *self.ray;
        ray.set_position(from.to_godot());
        ray.set_target_position((from != to).then_some(to - from)?.to_godot());
        ray.force_raycast_update();
        let point = ray.is_colliding().then(|| ray.get_collision_point())?;
        Some(Hit {
            point: point.is_finite().then_some(point.to_glam())?,
            normal: ray.get_collision_normal().to_glam().try_normalize()?,
            collider: Collider(ray.get_collider_rid().to_u64()),
        })
    }

    /// The shapes that overlap the query's, of all that a ray would see.
    pub fn overlaps(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        query: &mut Gd<PhysicsShapeQueryParameters3D>,
        most: i32,
    ) -> Option<Array<VarDictionary>> {
        self.limit(body, query)?;
        let search = self.state()?.intersect_shape_ex(&*query);
        Some(search.max_results(most).done())
    }

    /// Has a query see only what a ray would.
    pub fn limit(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        query: &mut Gd<PhysicsShapeQueryParameters3D>,
    ) -> Option<()> {
        self.update(body);
        query.set_collision_mask(self.mask?);
        let others = self.exceptions.iter().map(|(_, rid)| *rid);
        query.set_exclude(&others.chain([self.body]).collect());
        Some(())
    }

    /// The body's exceptions have changed within the tick.
    pub fn outdate(&mut self) {
        self.is_current = false;
    }

    fn update(&mut self, body: &mut Gd<CharacterBody3D>) {
        if !std::mem::replace(&mut self.is_current, true) {
            let body = &mut **body;
            let mask = body.get_collision_mask();
            if self.mask.replace(mask) != Some(mask) {
                self.ray.set_collision_mask(mask);
            }
            self.follow_exceptions(body);
        }
    }

    fn follow_exceptions(&mut self, body: &mut CharacterBody3D) {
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
        self.ray.clear_exceptions();
        for (_, other) in &self.exceptions {
            self.ray.add_exception_rid(*other);
        }
    }
}
