use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use surf_movement::Event;
use surf_movement::runs::{StrafeMeter, StrafeTick};

use super::follow;
use crate::body::SurfCharacterBody3D;
use crate::simulation::{Following, LiveTick};
use crate::support::link::Link;

/// Measures how well a body air-strafes: sync, gain per jump, and the turn rate against the ideal.
///
/// Add it under a [SurfCharacterBody3D]. Speeds are horizontal, in m/s. A chain of jumps ends with a
/// teleport or a quarter of a second on the ground.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurfStrafeMeter {
    /// The body to measure. Unset, it is the nearest ancestor that is one.
    #[export]
    #[var(set)]
    body: Link<SurfCharacterBody3D>,

    /// Shared, so that a tick does not borrow the node.
    meter: Rc<RefCell<StrafeMeter>>,
    following: Option<Following>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurfStrafeMeter {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.subscribe(),
            NodeNotification::EXIT_TREE => self.following = None,
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        follow::warn_of_no_body(self.find_body().is_some())
    }
}

#[godot_api]
impl SurfStrafeMeter {
    /// The body jumped at `speed`. `gain` and `sync` cover the time since the jump or fall before,
    /// and are 0 for the first of a chain.
    #[signal]
    fn jump_measured(speed: f32, gain: f32, sync: f32);

    #[func]
    fn set_body(&mut self, body: Option<Gd<SurfCharacterBody3D>>) {
        self.body = Link::to(body.as_ref());
        self.meter = Rc::default();
        self.subscribe();
        self.base_mut().update_configuration_warnings();
    }

    /// Of the airborne ticks since the last jump in which the view turned, the share that pressed
    /// into the turn, from 0 to 1.
    #[func]
    fn get_sync(&self) -> f32 {
        self.meter.borrow().sync()
    }

    /// The speed gained since the last jump.
    #[func]
    fn get_gain(&self) -> f32 {
        self.meter.borrow().gain()
    }

    /// How fast the view is turning either way, in radians a second, averaged over 0.1 s.
    #[func]
    fn get_turn_rate(&self) -> f32 {
        self.meter.borrow().turn_rate()
    }

    /// The turn rate that gains most at this speed, tuning and tick rate. It is 0 on the ground,
    /// and where turning gains nothing.
    #[func]
    fn get_ideal_turn_rate(&self) -> f32 {
        self.meter.borrow().ideal_turn_rate()
    }
}

impl SurfStrafeMeter {
    fn find_body(&self) -> Option<Gd<SurfCharacterBody3D>> {
        self.body.or_ancestor_of(&self.base())
    }

    fn subscribe(&mut self) {
        self.following = None;
        let Some(body) = self.find_body().filter(|_| follow::is_live(&self.base())) else {
            return;
        };
        let simulation = SurfCharacterBody3D::simulation_of(&body);
        let (this, meter) = (self.to_gd(), self.meter.clone());
        let cuts = Cell::new(simulation.history().cuts);
        self.following = Some(simulation.followers.add(move |tick: &LiveTick| {
            let strafe = StrafeTick {
                command: tick.input.command,
                delta: tick.delta as f32,
                velocity: tick.state.velocity,
                grounded: tick.state.is_grounded(),
                jumped: tick.events.contains(&Event::Jumped),
                teleported: cuts.replace(tick.history.cuts) != tick.history.cuts,
            };
            let jump = meter.borrow_mut().tick(&strafe, tick.tuning);
            if let Some(jump) = jump {
                (this.signals().jump_measured()).emit(jump.speed, jump.gain, jump.sync);
            }
        }));
    }
}
