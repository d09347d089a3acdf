//! Keeps one volume of a scene in step with its node.

use godot::classes::collision_object_3d::DisableMode;
use godot::classes::{Area3D, CollisionObject3D, Engine};
use godot::prelude::*;
use surf_movement::volumes::{Behavior, Bounds, Scene, Settings, VolumeId};

use super::shapes::Reading;
use super::warnings;
use crate::support::Problem;

/// A volume node of any class.
pub(super) trait Described {
    fn behavior(&self) -> Result<Behavior, Problem>;

    /// Whether its `filter_group` lets the body in.
    fn counts(&self, body: &CollisionObject3D) -> bool;

    /// Copies the members that all volumes have.
    fn describe(&self, area: &Area3D, settings: &mut Settings) -> Result<(), Problem>;
}

/// How far a volume's shapes lag behind its node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lag {
    None,
    Moved,
    Reshaped,
}

pub(super) struct Entry {
    pub area: Gd<Area3D>,
    pub node: Box<dyn Described>,
    pub id: VolumeId,
    pub lag: Lag,
    /// Where a mover has it for the body in hand.
    pub held_at: Option<Transform3D>,
    reading: Reading,
    /// The last problem that was logged, so that each is logged once.
    warned: Option<Problem>,
}

impl Entry {
    pub fn new(area: Gd<Area3D>, node: Box<dyn Described>, id: VolumeId) -> Self {
        Self {
            area,
            node,
            id,
            lag: Lag::None,
            held_at: None,
            reading: Reading::default(),
            warned: None,
        }
    }

    pub fn catch_up(&mut self, scene: &mut Scene) {
        match std::mem::replace(&mut self.lag, Lag::None) {
            Lag::Reshaped => self.read(scene),
            Lag::Moved => self.place(scene),
            Lag::None => {}
        }
    }

    fn read(&mut self, scene: &mut Scene) {
        scene.edit_shapes(self.id, |shapes| self.reading.read(&self.area, shapes));
        self.place(scene);
    }

    fn place(&mut self, scene: &mut Scene) {
        let placement = (self.held_at).unwrap_or_else(|| self.area.get_global_transform());
        if !self.reading.is_placed_at(placement) {
            scene.edit_shapes(self.id, |shapes| self.reading.place(placement, shapes));
        }
    }

    /// Looks for any unannounced change of shape, and returns whether there was one.
    pub fn audit(&mut self, scene: &mut Scene) -> bool {
        let has_changed = !self.reading.holds(&self.area);
        if has_changed {
            self.read(scene);
        }
        has_changed
    }

    /// Makes the volume exact for a body that is about to test `region` of it.
    pub fn refresh(&mut self, scene: &mut Scene, body: &CollisionObject3D, region: &Bounds) {
        self.place(scene);
        if !self.reading.holds_within(&self.area, region) {
            self.read(scene);
        }
        let behavior = self.node.behavior();
        let aim =
            behavior.and_then(|behavior| warnings::check_aim(&behavior, scene.shapes(self.id)));
        let sees_body = self.area.get_collision_mask() & body.get_collision_layer() != 0
            && self.node.counts(body)
            && !self.is_taken_out();
        scene.set_sees_body(self.id, sees_body);
        let Some(settings) = scene.settings_mut(self.id) else {
            return;
        };
        let effects = self.node.describe(&self.area, settings);
        settings.active &= sees_body;
        settings.priority = self.area.get_priority();
        settings.behavior = behavior.unwrap_or_default();
        if let Err(problem) = aim.and(effects)
            && settings.active
            && !Engine::singleton().is_editor_hint()
            && self.warned.replace(problem) != Some(problem)
        {
            godot_warn!("{} {problem}.", self.area.get_path());
        }
    }

    /// Whether a disabled process mode has taken the area out of the physics world.
    fn is_taken_out(&self) -> bool {
        !self.area.can_process()
            && !self.area.get_tree().is_paused()
            && self.area.get_disable_mode() == DisableMode::REMOVE
    }

    pub fn release(mut self) {
        self.reading.unwatch(&self.area);
    }
}
