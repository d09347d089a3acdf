//! A part's node. Its solids are where the body in hand finds them, and it is drawn where the viewer
//! finds it.

use glam::Vec3;
use godot::classes::StaticBody3D;
use godot::classes::node::PhysicsInterpolationMode;
use godot::prelude::*;
use surf_movement::Platform;
use surf_movement::logic::{LONGEST_REACH, Look, Part};

use super::pieces::Pieces;
use super::plan::{Planned, moved_in_own_axes};
use crate::support::convert::{ToGlam, ToGodotTransform, ToGodotVector};

/// Solids within this many metres of a body are posed for it. No ray of a tick goes further.
const NEAR: f32 = 2.0 * LONGEST_REACH;
/// A part that goes further than this in a tick, in metres, has jumped, and has no velocity.
const LONGEST_STEP: f32 = 4.0;

/// The counts of physics and process frames.
pub(super) type Moment = (u64, u64);

pub(super) struct Prop {
    node: Gd<Node3D>,
    pub is_own_frame: bool,
    /// Whether its part, or one that it rides, has a route.
    is_mobile: bool,
    is_unseen: bool,
    starts_on: bool,
    spare_layer: u32,
    /// Where it is built, under its parent and in the world, and where its parent is.
    rest: Transform3D,
    rest_in_world: Transform3D,
    parent: Transform3D,
    read_at: Option<Moment>,
    pieces: Option<Pieces>,
    drawn: Drawn,
    posed: Posed,
}

/// What the node shows.
#[derive(Clone, Copy)]
struct Drawn {
    motion: Transform3D,
    transform: Transform3D,
    is_on: bool,
    is_moving: bool,
}

/// What the physics world holds.
#[derive(Clone, Copy)]
struct Posed {
    /// `None` if that is the node's own transform.
    at: Option<Transform3D>,
    /// Where it was a tick ago, if that is elsewhere.
    before: Option<Transform3D>,
    is_on: bool,
    belt: Vec3,
}

/// What to do to a node once nothing is borrowed, since that may run scripts.
pub(super) struct Drawing {
    node: Gd<Node3D>,
    transform: Option<(Transform3D, Vec<Gd<StaticBody3D>>)>,
    is_visible: Option<bool>,
    signal: Option<&'static str>,
}

impl Prop {
    pub fn new(planned: Planned, part: &Part, is_mobile: bool, solid_layer: u32) -> Self {
        let (rest, is_on) = (planned.node.get_transform(), !part.starts_off);
        Self {
            node: planned.node,
            is_own_frame: planned.is_own_frame,
            is_mobile,
            is_unseen: part.is_unseen,
            starts_on: is_on,
            spare_layer: if is_on { 0 } else { solid_layer },
            rest,
            rest_in_world: rest,
            parent: Transform3D::IDENTITY,
            read_at: None,
            pieces: None,
            drawn: Drawn {
                motion: Transform3D::IDENTITY,
                transform: rest,
                is_on,
                is_moving: false,
            },
            posed: Posed {
                at: None,
                before: None,
                is_on,
                belt: Vec3::ZERO,
            },
        }
    }

    pub fn is_node(&self, node: InstanceId) -> bool {
        self.node.instance_id_unchecked() == node
    }

    /// Takes in what scripts have done. Returns false if the node is gone.
    fn read(&mut self, now: Moment) -> bool {
        if !self.node.is_instance_valid() {
            return false;
        }
        if self.read_at == Some(now) {
            return true;
        } else if !self.node.is_inside_tree() {
            return false;
        }
        let parent = self.node.get_parent_node_3d();
        let parent = parent.map_or(Transform3D::IDENTITY, |it| it.get_global_transform());
        let has_moved =
            self.take_in_move() | (std::mem::replace(&mut self.parent, parent) != parent);
        if self.drawn.motion == Transform3D::IDENTITY {
            self.rest_in_world = self.node.get_global_transform();
        } else if has_moved {
            self.rest_in_world = parent * self.rest;
        }
        if has_moved {
            self.posed.at = None;
        }
        self.read_at = Some(now);
        true
    }

    /// A script that moves the node moves its whole route.
    fn take_in_move(&mut self) -> bool {
        let transform = self.node.get_transform();
        let has_moved = std::mem::replace(&mut self.drawn.transform, transform) != transform;
        if has_moved {
            self.rest = self.moved(transform, self.drawn.motion.affine_inverse());
        }
        has_moved
    }

    fn moved(&self, from: Transform3D, motion: Transform3D) -> Transform3D {
        match self.is_own_frame {
            _ if motion == Transform3D::IDENTITY => from,
            true => moved_in_own_axes(from, motion),
            false => motion * from,
        }
    }

    fn in_world(&self, motion: Transform3D) -> Transform3D {
        match motion == Transform3D::IDENTITY {
            true => self.rest_in_world,
            false => self.parent * self.moved(self.rest, motion),
        }
    }

    /// Poses it for a body at `feet`, or wherever that is. `before` is its look a tick earlier.
    pub fn pose(&mut self, look: &Look, before: &Look, feet: Option<Vec3>, now: Moment) {
        if !self.read(now) {
            return;
        }
        let (at, was_at) = (
            self.in_world(look.motion.to_godot()),
            self.in_world(before.motion.to_godot()),
        );
        let present = (self.posed.at).unwrap_or_else(|| self.in_world(self.drawn.motion));
        let pieces = self.pieces.get_or_insert_with(|| Pieces::under(&self.node));
        let reach = NEAR + pieces.radius * at.basis.get_scale().abs().length();
        let is_near = |feet: Vec3| {
            [at, present]
                .iter()
                .any(|it| it.origin.distance_to(feet.to_godot()) < reach)
        };
        if !feet.is_none_or(is_near) || !at.is_finite() {
            return;
        }
        if self.is_mobile && self.posed.at != Some(at) {
            pieces.put_at(at);
            let is_with_node =
                at == self.rest_in_world && self.drawn.motion == Transform3D::IDENTITY;
            pieces.hold_volumes((!is_with_node).then_some(at));
        }
        if self.posed.is_on != look.is_on {
            pieces.switch(look.is_on, self.spare_layer);
        }
        self.posed = Posed {
            at: Some(at),
            before: (was_at != at).then_some(was_at),
            is_on: look.is_on,
            belt: self.parent.basis.to_glam() * look.belt,
        };
    }

    /// A static body that is put somewhere has no velocity of its own.
    pub fn give_velocity(&self, platform: &mut Platform, point: Vec3, delta: f32) {
        if self.posed.belt != Vec3::ZERO {
            (platform.velocity, platform.is_conveyor) = (self.posed.belt, true);
        } else if let Some((at, before)) = self.posed.at.zip(self.posed.before)
            && !platform.is_conveyor
        {
            let step = match at.basis == before.basis {
                true => (at.origin - before.origin).to_glam(),
                false => {
                    point - (before.to_glam() * at.to_glam().inverse()).transform_point3(point)
                }
            };
            if step.length() < LONGEST_STEP {
                platform.velocity = step / delta;
            }
        }
    }

    /// `None` if the node already shows that.
    pub fn draw(&mut self, look: &Look, is_moving: bool, now: Moment) -> Option<Drawing> {
        self.read_at = None;
        let (motion, was) = (look.motion.to_godot(), self.drawn);
        let is_same = (motion, look.is_on, is_moving) == (was.motion, was.is_on, was.is_moving);
        if is_same || !motion.is_finite() || !self.read(now) {
            return None;
        }
        let transform = self.moved(self.rest, motion);
        self.drawn = Drawn {
            motion,
            transform,
            is_on: look.is_on,
            is_moving,
        };
        let pieces = self.pieces.get_or_insert_with(|| Pieces::under(&self.node));
        let solids = (motion != was.motion).then(|| pieces.solids());
        if solids.is_some() {
            self.posed.at = None;
        }
        let signal = if is_moving { "started" } else { "stopped" };
        Some(Drawing {
            node: self.node.clone(),
            transform: solids.map(|solids| (transform, solids)),
            is_visible: (look.is_on != was.is_on).then_some(look.is_on && !self.is_unseen),
            signal: (self.is_own_frame && is_moving != was.is_moving).then_some(signal),
        })
    }
}

/// Leaves the node as it was built, so that it can be added again, or saved.
impl Drop for Prop {
    fn drop(&mut self) {
        let Some(pieces) = self.pieces.take().filter(|_| self.node.is_instance_valid()) else {
            return;
        };
        pieces.hold_volumes(None);
        pieces.switch(true, 0);
        if self.drawn.is_on != self.starts_on {
            self.node.set_visible(self.starts_on && !self.is_unseen);
        }
        if self.is_mobile {
            self.take_in_move();
            self.node.set_transform(self.rest);
        }
    }
}

impl Drawing {
    pub fn apply(mut self) {
        if let Some((transform, solids)) = self.transform.filter(|_| self.node.is_instance_valid())
        {
            // It is already drawn between ticks.
            self.node
                .set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            self.node.set_transform(transform);
            // Now, or the engine would do it later, and undo a body's posing.
            for mut solid in solids {
                if solid.is_instance_valid() && solid.is_inside_tree() {
                    solid.force_update_transform();
                }
            }
        }
        if let Some(is_visible) = self.is_visible.filter(|_| self.node.is_instance_valid()) {
            self.node.set_visible(is_visible);
        }
        if let Some(signal) = self.signal.filter(|_| self.node.is_instance_valid()) {
            self.node.emit_signal(signal, &[]);
        }
    }
}
