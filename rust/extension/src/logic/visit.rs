//! A world's logic, for the length of one body's tick.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use surf_movement::logic::{self, PartId, Playthrough, Works};
use surf_movement::{Collider, Hit, Platform};

use super::site::Site;
use crate::physics::{colliders, surfaces};
use crate::support::convert::ToGodotVector;

/// It borrows the site only within each call, since abilities run between them.
pub struct Visit(pub(super) Rc<RefCell<Site>>);

impl Visit {
    fn with<T>(&self, act: impl FnOnce(&mut Site) -> Option<T>) -> Option<T> {
        act(&mut *self.0.try_borrow_mut().ok()?)
    }

    pub fn give_velocity(
        &self,
        collider: Collider,
        platform: &mut Platform,
        point: Vec3,
        delta: f32,
    ) {
        self.with(|site| {
            site.prop_of(collider)
                .map(|prop| prop.give_velocity(platform, point, delta))
        });
    }

    pub fn offer_view(&self, playthrough: &Playthrough, body: InstanceId, has_camera: bool) {
        if let Ok(mut site) = self.0.try_borrow_mut() {
            site.offer_view(playthrough, body, has_camera);
        }
    }

    /// Only the first loop in a world is logged.
    pub fn warn_of_loop(&self, part: PartId) {
        let name = self.with(|site| {
            let is_first = !std::mem::replace(&mut site.has_warned_of_loop, true);
            Some(site.works.part(part).filter(|_| is_first)?.name.clone())
        });
        if let Some(name) = name {
            godot_warn!("The level's logic loops through {name:?}, and was cut off.");
        }
    }
}

impl logic::Site for Visit {
    fn works(&self) -> Rc<Works> {
        self.with(|site| Some(site.works.clone()))
            .unwrap_or_default()
    }

    fn arrange(&mut self, playthrough: &Playthrough, feet: Vec3) {
        if let Ok(mut site) = self.0.try_borrow_mut() {
            site.arrange(playthrough, feet);
        }
    }

    fn part_of(&mut self, collider: Collider) -> Option<PartId> {
        self.with(|site| Some(site.part_of(collider)?.0))
    }

    fn is_clip(&self, hit: &Hit) -> bool {
        let body =
            colliders::object_of(hit.collider).and_then(|id| Gd::try_from_instance_id(id).ok());
        let (point, normal) = (hit.point.to_godot(), hit.normal.to_godot());
        body.is_some_and(|body| surfaces::surface_at(&body, point, normal).contains("clip"))
    }

    fn frame_of(&self, part: PartId) -> Affine3A {
        self.with(|site| Some(site.frame_of(part)))
            .unwrap_or_default()
    }
}
