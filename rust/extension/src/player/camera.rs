//! Finds or makes the body's camera, and places it on every rendered frame.

use godot::classes::node::InternalMode;
use godot::classes::{Camera3D, CharacterBody3D, SpringArm3D};
use godot::prelude::*;

use super::borrowed::Borrowed;
use crate::simulation::View;

/// Source's 90° across a 4:3 screen, as the vertical angle that Godot takes.
const FIELD_OF_VIEW: f32 = 73.74;

/// A camera, and the body's child that carries it: the camera itself, a head or a spring arm.
pub struct CameraRig {
    camera: Gd<Camera3D>,
    carrier: Gd<Node3D>,
    /// The camera's first place on its carrier. Later moves, such as a head bob, show on top.
    rest_offset: Vector3,
    borrowed: Borrowed,
    is_own: bool,
}

impl CameraRig {
    /// Prefers a camera below `body` to our own, and makes our own only if one is `needed`.
    pub fn refresh(
        rig: Option<Self>,
        body: &mut CharacterBody3D,
        controlled: bool,
        needed: bool,
    ) -> Option<Self> {
        let rig = match rig {
            Some(rig) if !(controlled && rig.is_within(body)) => {
                rig.release();
                None
            }
            rig => rig,
        };
        if !controlled || rig.as_ref().is_some_and(|rig| !rig.is_own()) {
            return rig;
        }
        let Some(mut found) = Self::find(body) else {
            return rig.or_else(|| needed.then(|| Self::create(body)));
        };
        // An arm that pivots above the hull would otherwise fold on it when looking up.
        let ancestors = std::iter::successors(found.camera.get_parent(), |node| node.get_parent());
        for node in ancestors.take_while(|node| body.is_ancestor_of(node)) {
            if let Ok(mut arm) = node.try_cast::<SpringArm3D>() {
                arm.add_excluded_object(body.get_rid());
            }
        }
        if let Some(own) = rig {
            if own.camera.is_current() {
                found.camera.make_current();
            }
            own.release();
        }
        Some(found)
    }

    fn find(body: &Node) -> Option<Self> {
        spatial_children(body).find_map(|carrier| {
            let (camera, rest_offset) = camera_within(&carrier)?;
            Some(Self::take(camera, carrier, rest_offset, false))
        })
    }

    /// Gives `body` a camera of its own, which stays out of `get_children()` and saved scenes.
    fn create(body: &mut Node) -> Self {
        let mut camera = Camera3D::new_alloc();
        camera.set_name("Camera");
        camera.set_fov(FIELD_OF_VIEW);
        let rig = Self::take(camera.clone(), camera.clone().upcast(), Vector3::ZERO, true);
        if body.is_inside_tree() && !body.is_node_ready() {
            // A child's `_ready` is asking, and the body cannot take children until they are done.
            body.call_deferred("add_child", vslice![camera, false, InternalMode::BACK]);
        } else {
            body.add_child_ex(&camera)
                .internal(InternalMode::BACK)
                .done();
        }
        rig
    }

    fn take(
        camera: Gd<Camera3D>,
        mut carrier: Gd<Node3D>,
        rest_offset: Vector3,
        is_own: bool,
    ) -> Self {
        Self {
            borrowed: Borrowed::take(&mut carrier),
            camera,
            carrier,
            rest_offset,
            is_own,
        }
    }

    /// Frees our own camera, or hands back the user's.
    fn release(mut self) {
        if !self.carrier.is_instance_valid() {
            return;
        }
        match self.is_own {
            true => self.carrier.queue_free(),
            false => self.borrowed.give_back(&mut self.carrier),
        }
    }

    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// False once the camera has been freed or moved elsewhere.
    fn is_within(&self, body: &Node) -> bool {
        self.camera.is_instance_valid()
            && self.carrier.is_instance_valid()
            && (self.is_own() || body.is_ancestor_of(&self.camera))
    }

    pub fn camera(&self) -> Gd<Camera3D> {
        self.camera.clone()
    }

    pub fn place(&mut self, view: View) {
        if self.carrier.is_instance_valid() {
            self.carrier
                .set_transform(view.transform().translated_local(-self.rest_offset));
        }
    }
}

/// Stops at anything that is not a `Node3D`, so a `SubViewport`'s camera is left alone.
fn spatial_children(node: &Node) -> impl Iterator<Item = Gd<Node3D>> {
    (0..node.get_child_count()).filter_map(|index| node.get_child(index)?.try_cast().ok())
}

/// The first camera at or below `node`, and its position in `node`'s space.
fn camera_within(node: &Gd<Node3D>) -> Option<(Gd<Camera3D>, Vector3)> {
    if let Ok(camera) = node.clone().try_cast() {
        return Some((camera, Vector3::ZERO));
    }
    let moves_its_children = node.clone().try_cast::<SpringArm3D>().is_ok();
    spatial_children(node).find_map(|child| {
        let (camera, offset) = camera_within(&child)?;
        Some((
            camera,
            if moves_its_children {
                Vector3::ZERO
            } else {
                child.get_transform() * offset
            },
        ))
    })
}
