//! The circuits of one world, and their nodes.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use godot::classes::{Area3D, Engine};
use godot::prelude::*;
use surf_movement::Collider;
use surf_movement::logic::{PartId, Playthrough, Works};
use surf_movement::volumes::Name;

use super::plan::Plan;
use super::prop::{Drawing, Moment, Prop};
use crate::physics::colliders;
use crate::support::convert::ToGlam;
use crate::volumes;

/// Bodies come and go, so what is known of them is dropped when it grows to this many.
const MOST_KNOWN_COLLIDERS: usize = 4096;
/// A viewer that has not ticked for this many physics frames gives way to any other body.
const VIEWER_PATIENCE: u64 = 30;

#[derive(Default)]
pub(super) struct Site {
    pub works: Rc<Works>,
    installed: HashMap<InstanceId, Installed>,
    /// The owner of each circuit, by its first part.
    owners: BTreeMap<PartId, Gd<Node3D>>,
    props: BTreeMap<PartId, Vec<Prop>>,
    parts_by_node: HashMap<InstanceId, PartId>,
    known_colliders: HashMap<u64, Option<(PartId, InstanceId)>>,
    /// The parts that move with no order, and all that ride them.
    restless: Vec<PartId>,
    /// Those that may not be posed, or drawn, as they would be untouched.
    unposed: Vec<PartId>,
    undrawn: Vec<PartId>,
    /// Kept for its buffer.
    due: Vec<PartId>,
    viewer: Option<Viewer>,
    shown: Playthrough,
    /// How long there has been no viewer, in seconds.
    unwatched: f64,
    pub has_warned_of_loop: bool,
}

struct Installed {
    first: PartId,
    wired: Vec<(InstanceId, PartId)>,
}

/// The body whose playthrough is drawn.
#[derive(Clone, Copy)]
struct Viewer {
    body: InstanceId,
    has_camera: bool,
    /// The physics frame of its last tick.
    frame: u64,
}

fn now() -> Moment {
    let engine = Engine::singleton();
    (engine.get_physics_frames(), engine.get_process_frames())
}

impl Site {
    pub fn install(&mut self, owner: Gd<Node3D>, plan: Plan) {
        let path = volumes::shared_name(&owner.clone().upcast());
        let name = Name::new(format!("{path}{}", plan.identity).chars());
        let first = Rc::make_mut(&mut self.works).install(name, plan.circuit);
        let (works, untouched) = (self.works.clone(), Playthrough::default());
        let mut wired = Vec::new();
        for planned in plan.nodes {
            let id = first.sibling(planned.part);
            let Some(part) = works.part(id) else { continue };
            let node = planned.node.instance_id();
            wired.extend(
                planned
                    .node
                    .clone()
                    .try_cast::<Area3D>()
                    .ok()
                    .map(|_| (node, id)),
            );
            self.parts_by_node.insert(node, id);
            let lineage = || works.lineage(id).map(|(_, part)| part);
            let is_mobile = lineage().any(|part| !part.route.keys.is_empty());
            let look = untouched.look(&works, id, 0.0);
            if lineage().any(|part| part.is_restless()) {
                self.restless.push(id);
            } else if look.motion != Affine3A::IDENTITY || look.belt != Vec3::ZERO {
                self.unposed.push(id);
                self.undrawn.push(id);
            }
            let prop = Prop::new(planned, part, is_mobile, plan.solid_layer);
            self.props.entry(id).or_default().push(prop);
        }
        wired.extend(
            (plan.heard.iter()).map(|(area, part)| (area.instance_id(), first.sibling(*part))),
        );
        (wired.iter()).for_each(|&(area, part)| volumes::rewire(area, |parts| parts.push(part)));
        self.installed
            .insert(owner.instance_id(), Installed { first, wired });
        self.owners.insert(first, owner);
        self.known_colliders.clear();
    }

    pub fn remove(&mut self, owner: InstanceId) {
        let Some(Installed { first, wired }) = self.installed.remove(&owner) else {
            return;
        };
        for (area, part) in wired {
            volumes::rewire(area, |parts| parts.retain(|other| *other != part));
        }
        let is_kept = |id: &PartId| id.sibling(0) != first;
        Rc::make_mut(&mut self.works).remove(first);
        self.owners.remove(&first);
        self.props.retain(|id, _| is_kept(id));
        self.parts_by_node.retain(|_, id| is_kept(id));
        self.restless.retain(is_kept);
        self.known_colliders.clear();
    }

    pub fn first_part_of(&self, owner: InstanceId) -> Option<PartId> {
        Some(self.installed.get(&owner)?.first)
    }

    pub fn frame_of(&self, part: PartId) -> Affine3A {
        let owner = self.owners.get(&part.sibling(0));
        let owner = owner.filter(|owner| owner.is_instance_valid() && owner.is_inside_tree());
        owner.map_or(Affine3A::IDENTITY, |it| it.get_global_transform().to_glam())
    }

    /// The part that a body belongs to, and that part's node above it.
    pub fn part_of(&mut self, collider: Collider) -> Option<(PartId, InstanceId)> {
        if self.known_colliders.len() == MOST_KNOWN_COLLIDERS {
            self.known_colliders.clear();
        }
        *self.known_colliders.entry(collider.0).or_insert_with(|| {
            let body = Gd::<Node>::try_from_instance_id(colliders::object_of(collider)?).ok();
            let lineage = std::iter::successors(body, |node| node.get_parent());
            (lineage.map(|node| node.instance_id()))
                .find_map(|node| Some((*self.parts_by_node.get(&node)?, node)))
        })
    }

    pub fn prop_of(&mut self, collider: Collider) -> Option<&Prop> {
        let (part, node) = self.part_of(collider)?;
        self.props
            .get(&part)?
            .iter()
            .find(|prop| prop.is_node(node))
    }

    /// Returns the parts in `earlier`, those that `play` has touched, and the restless ones. It leaves
    /// the touched ones in `earlier`, sorted, for next time.
    fn list_due(&mut self, play: &Playthrough, earlier: &mut Vec<PartId>) -> Vec<PartId> {
        let mut due = std::mem::take(&mut self.due);
        due.clear();
        due.append(earlier);
        earlier.extend(play.touched().flat_map(|id| self.works.with_riders(id)));
        earlier.sort_unstable();
        due.extend(earlier.iter().chain(&self.restless));
        due.sort_unstable();
        due.dedup();
        due
    }

    pub fn arrange(&mut self, play: &Playthrough, feet: Vec3) {
        if self.unposed.is_empty() && self.restless.is_empty() && play.touched().next().is_none() {
            return;
        }
        let mut touched = std::mem::take(&mut self.unposed);
        let (due, now) = (self.list_due(play, &mut touched), now());
        for &id in &due {
            let [look, before] = [0.0, 1.0].map(|lag| play.look(&self.works, id, lag));
            // One that has come to rest is not looked at again, so it is posed however far it is.
            let stays_due = look != before || touched.binary_search(&id).is_ok();
            for prop in self.props.get_mut(&id).into_iter().flatten() {
                prop.pose(&look, &before, stays_due.then_some(feet), now);
            }
        }
        (self.due, self.unposed) = (due, touched);
    }

    /// A body has had a fresh tick. The one with a camera is the viewer, or else the first.
    pub fn offer_view(&mut self, play: &Playthrough, body: InstanceId, has_camera: bool) {
        let frame = Engine::singleton().get_physics_frames();
        let gives_way = |viewer: Viewer| {
            viewer.body == body
                || has_camera && !viewer.has_camera
                || frame > viewer.frame + VIEWER_PATIENCE
        };
        if self.viewer.is_none_or(gives_way) {
            self.viewer = Some(Viewer {
                body,
                has_camera,
                frame,
            });
            play.copy_looks_to(&mut self.shown);
        }
    }

    /// `delta` is how long the game has run since the last frame.
    pub fn draw(&mut self, delta: f64) -> Vec<Drawing> {
        let now = now();
        self.viewer = self.viewer.filter(|viewer| viewer.body.lookup_validity());
        let lag = match self.viewer {
            Some(viewer) if viewer.frame == now.0 => {
                1.0 - Engine::singleton().get_physics_interpolation_fraction()
            }
            Some(_) => 0.0,
            None => {
                self.unwatched += delta;
                self.shown = Playthrough::idle(self.unwatched, delta as f32);
                0.0
            }
        };
        let (shown, mut touched) = (
            std::mem::take(&mut self.shown),
            std::mem::take(&mut self.undrawn),
        );
        let (due, mut drawings) = (self.list_due(&shown, &mut touched), Vec::new());
        for &id in &due {
            let look = |lag| shown.look(&self.works, id, lag);
            let is_moving = look(0.0) != look(1.0);
            for prop in self.props.get_mut(&id).into_iter().flatten() {
                // A level stays as it is built until someone plays it.
                if self.viewer.is_none() && !prop.is_own_frame {
                    touched.push(id);
                } else if let Some(drawing) = prop.draw(&look(lag as f32), is_moving, now) {
                    drawings.push(drawing);
                    self.unposed.push(id);
                }
            }
        }
        self.unposed.sort_unstable();
        self.unposed.dedup();
        (self.due, self.undrawn, self.shown) = (due, touched, shown);
        drawings
    }
}
