//! A body's movement state, and keeping it in step with the node.

mod api;
mod followers;
mod step;

use followers::Followers;
pub use followers::{Following, LiveTick};
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use surf_movement::{Command, Hull, State, Tuning};

use crate::physics::{GodotWorld, upright_at};
use crate::support::convert::{ToGlam, ToGodotVector};
use crate::support::shared::Peek;
use crate::volumes::Contacts;

/// A tick takes these out of the body, so that the body is not borrowed while the node moves.
struct Machinery {
    world: GodotWorld,
    contacts: Contacts,
}

pub struct Simulation {
    pub state: State,
    pub followers: Followers,
    standing: Hull,
    command: Peek<Command>,
    /// The node's transform as we last left it. Any other value is a script's doing.
    seen: Option<Transform3D>,
    /// What `surf_started` and `surf_ended` last said.
    announced_surfing: bool,
    /// The name of the signal of every tick, which is too slow to make each time.
    stepped: StringName,
    machinery: Option<Box<Machinery>>,
    is_ticking: bool,
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            state: State::default(),
            followers: Followers::default(),
            standing: Tuning::default().hull(),
            command: Peek::default(),
            seen: None,
            announced_surfing: false,
            stepped: "stepped".into(),
            machinery: None,
            is_ticking: false,
        }
    }
}

impl Simulation {
    /// The hull while standing, as of the last tick.
    pub fn standing_hull(&self) -> &Hull {
        &self.standing
    }

    /// The camera's height above the feet, smoothed over steps and crouches.
    pub fn eye_height(&self, tuning: &Tuning) -> f32 {
        self.state.eye_height(&self.standing, tuning)
    }

    /// `None` before the body first enters a running game's tree, and during a tick.
    pub fn contacts(&mut self) -> Option<&mut Contacts> {
        Some(&mut self.machinery.as_mut()?.contacts)
    }

    pub fn children_changed(&mut self) {
        if let Some(machinery) = &mut self.machinery {
            machinery.world.hull.children_changed();
        }
    }

    /// Gives the body its hull, without waiting for a tick. Not for the editor.
    pub fn prepare(&mut self, body: &Gd<CharacterBody3D>, tuning: &Tuning) {
        if self.is_ticking {
            return;
        }
        let machinery = self.machinery.get_or_insert_with(|| {
            Box::new(Machinery {
                world: GodotWorld::new(body.clone()),
                contacts: Contacts::default(),
            })
        });
        self.standing = machinery.world.hull.standing(tuning);
        machinery
            .world
            .hull
            .resize(&self.state.hull(&self.standing, tuning));
    }

    fn read_node(&mut self, body: &mut Gd<CharacterBody3D>) {
        self.take_in(transform_of(body), body);
    }

    /// Takes in what scripts wrote to the node's position and velocity. Returns whether the node is
    /// just as it was left. A value that is not finite is an error, and is replaced.
    fn take_in(&mut self, transform: Transform3D, body: &mut Gd<CharacterBody3D>) -> bool {
        let velocity = body.get_velocity();
        if !velocity.is_finite() {
            godot_error!("SurfCharacterBody3D: velocity must be finite, not {velocity}.");
            body.set_velocity(self.state.velocity.to_godot());
        } else if velocity.to_glam() != self.state.velocity {
            self.state.set_velocity(velocity.to_glam());
        }

        let seen = self.seen.replace(transform);
        if seen == Some(transform) {
            return true;
        }
        let position = transform.origin;
        if !position.is_finite() {
            godot_error!("SurfCharacterBody3D: position must be finite, not {position}.");
        } else if seen.is_none_or(|seen| seen.origin != position) {
            self.state.teleport(position.to_glam());
        }
        false
    }
}

/// Outside the tree there is no global transform, and the local one will become it.
fn transform_of(body: &Gd<CharacterBody3D>) -> Transform3D {
    if body.is_inside_tree() {
        body.get_global_transform()
    } else {
        body.get_transform()
    }
}

/// Puts the node where `state` says, and returns its transform as it then reads.
fn write_node(body: &mut Gd<CharacterBody3D>, state: &State) -> Transform3D {
    if body.is_inside_tree() {
        body.set_global_transform(upright_at(state.position));
    } else {
        body.set_position(state.position.to_godot());
    }
    body.set_velocity(state.velocity.to_godot());
    transform_of(body)
}
