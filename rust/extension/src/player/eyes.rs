//! What a body shows on each rendered frame: its camera and its model.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Camera3D, Engine};
use godot::prelude::*;
use surf_movement::Event;

use super::camera::CameraRig;
use super::model::Model;
use super::rays::SparedHull;
use crate::simulation::{Following, LiveTick, Simulation};
use crate::support::link::Link;

#[derive(Default)]
pub struct Eyes {
    /// Taken out while it is changed, since adding a camera runs scripts.
    rig: Cell<Option<CameraRig>>,
    model: Cell<Option<Model>>,
    /// The camera that ours replaced on screen, in case the body turns out to be a bot.
    displaced: Cell<Link<Camera3D>>,
    /// While there is a camera.
    helpers: RefCell<Option<(SparedHull, Following)>>,
}

impl Eyes {
    fn with_rig<T>(&self, act: impl FnOnce(&mut CameraRig) -> T) -> Option<T> {
        let mut rig = self.rig.take()?;
        let result = act(&mut rig);
        self.rig.set(Some(rig));
        Some(result)
    }

    pub fn camera(&self) -> Option<Gd<Camera3D>> {
        self.with_rig(|rig| rig.camera())
    }

    pub fn has_work(&self) -> bool {
        let model = self.model.take();
        let has_model = model.is_some();
        self.model.set(model);
        has_model || self.with_rig(|_| ()).is_some()
    }

    pub fn draw(&self, simulation: &Simulation) {
        self.with_rig(|rig| rig.place(simulation.drawn_eyes()));
        if let Some(mut model) = self.model.take() {
            model.place(simulation.drawn_feet());
            self.model.set(Some(model));
        }
    }

    /// Hands back any other model.
    pub fn show_model(&self, node: Option<Gd<Node3D>>, simulation: &Simulation) {
        let kept = self
            .model
            .take()
            .and_then(|model| model.keep_if(node.as_ref()));
        let borrow = || Model::borrow(node?, &simulation.node);
        self.model.set(kept.or_else(borrow));
    }

    /// Prefers a camera below the body to its own, and makes its own only if one is `needed`.
    pub fn refresh_camera(
        self: &Rc<Self>,
        simulation: &Simulation,
        controlled: bool,
        needed: bool,
        is_player: bool,
    ) {
        if Engine::singleton().is_editor_hint() {
            return;
        }
        let (rig, mut node) = (self.rig.take(), simulation.node.clone());
        let had_own = rig.as_ref().is_some_and(CameraRig::is_own);
        let rig = CameraRig::refresh(rig, &mut node, controlled, needed);
        if let Some(own) = rig
            .as_ref()
            .filter(|rig| rig.is_own() && !had_own && is_player)
        {
            let viewport = node.get_viewport();
            let current = viewport.and_then(|viewport| viewport.get_camera_3d());
            self.displaced.set(Link::to(current.as_ref()));
            own.camera().make_current();
        }
        let has_camera = rig.is_some();
        self.rig.set(rig);
        simulation.switch(|switches| switches.has_camera = has_camera);

        let helpers = self.helpers.take().filter(|_| has_camera);
        let start = || Some((SparedHull::new(&node)?, self.follow_teleports(simulation)));
        self.helpers
            .replace(helpers.or_else(|| has_camera.then(start)?));
        self.draw(simulation);
    }

    /// So that a handler of `teleported` finds the camera there.
    fn follow_teleports(self: &Rc<Self>, simulation: &Simulation) -> Following {
        let eyes = Rc::downgrade(self);
        simulation.followers.add(move |tick: &LiveTick| {
            if tick.events.contains(&Event::Teleported)
                && let Some(eyes) = eyes.upgrade()
            {
                eyes.draw(tick.simulation);
            }
        })
    }

    /// For a body that is made a bot just after it was added.
    pub fn give_back_screen(&self) {
        if let Some(mut camera) = self.displaced.take().get() {
            camera.make_current();
        }
    }
}
