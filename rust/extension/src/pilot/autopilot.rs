//! `SurfAutopilot`.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, Path3D};
use godot::prelude::*;
use surf_pilot::Pilot;

use super::{path, senses};
use crate::body::SurfCharacterBody3D;
use crate::data::SurfCommand;
use crate::runs::is_live;
use crate::support::link::Link;
use crate::support::subscription::Subscription;

const NO_BODY: &str = "There is no body to steer. Make this node a child of a SurfCharacterBody3D.";

/// Rides a [SurfCharacterBody3D] with ordinary commands, for opponents, attract modes and tests.
///
/// Add it as a child of the body. It follows [member path], or with none finds its own way: it walks
/// the way that the body faces, rides each ramp to its end, and flies to the next that it can reach.
/// [SurfRidePreview3D] shows that line in the editor.
///
/// While it steers, a player's body is under [constant SurfCharacterBody3D.CONTROL_SCRIPT]. For a
/// body that you step yourself, call [method steer] before each step.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurfAutopilot {
    /// Turn it off to hand the body back.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The line to follow as seen from above, drawn along the ramps' faces. The body stops at the
    /// end of an open curve, and laps a closed one. Unset, the autopilot finds its own way.
    #[export]
    #[var(set)]
    pub(super) path: Link<Path3D>,

    pilot: Pilot,
    /// The path that the pilot has, and where it was.
    followed: Option<(InstanceId, Transform3D)>,
    is_redrawn: Rc<Cell<bool>>,
    curve_changes: Option<Subscription>,
    /// The body's count of teleports and respawns, as last seen.
    cuts: u64,
    control: Option<Control>,
    base: Base<Node>,
}

struct Control {
    body: Gd<SurfCharacterBody3D>,
    was_player: bool,
    _steps: Subscription,
}

#[godot_api]
impl INode for SurfAutopilot {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.take_control(),
            NodeNotification::EXIT_TREE => self.hand_back(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        match self.body() {
            Some(body) => path::warnings(self.path.get(), &body.bind().simulation().tuning()),
            None => [NO_BODY.into()].into(),
        }
    }
}

#[godot_api]
impl SurfAutopilot {
    /// Fills in `command` for the body's next step, of `delta` seconds. Call it once before each
    /// step of a body under [constant SurfCharacterBody3D.CONTROL_MANUAL]. The buttons are left alone.
    #[func]
    fn steer(&mut self, command: Option<Gd<SurfCommand>>, delta: f64) {
        let Some(command) = command else {
            return godot_error!("SurfAutopilot.steer: the command is null.");
        };
        if !(delta as f32 > 0.0 && delta <= 1.0) {
            return godot_error!(
                "SurfAutopilot.steer: delta must be above 0 and at most 1, not {delta}."
            );
        }
        if self.fill_in(&command, delta as f32).is_none() {
            godot_error!(
                "SurfAutopilot.steer: its parent must be a SurfCharacterBody3D in a running game, between ticks."
            );
        }
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.enabled, enabled) != enabled {
            self.hand_back();
            self.take_control();
        }
    }

    #[func]
    fn set_path(&mut self, path: Option<Gd<Path3D>>) {
        self.path = Link::to(path.as_ref());
        if Engine::singleton().is_editor_hint() {
            self.base_mut().update_configuration_warnings();
        }
    }
}

impl SurfAutopilot {
    fn body(&self) -> Option<Gd<SurfCharacterBody3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn take_control(&mut self) {
        let is_wanted = self.enabled && is_live(&self.base());
        let Some(mut body) = self.body().filter(|_| is_wanted) else {
            return;
        };
        let was_player =
            body.get("control_mode") == SurfCharacterBody3D::CONTROL_PLAYER.to_variant();
        if was_player {
            body.set(
                "control_mode",
                &SurfCharacterBody3D::CONTROL_SCRIPT.to_variant(),
            );
        }
        let this = Link::to(Some(&self.to_gd()));
        let on_step = move |command: Gd<SurfCommand>| {
            if let Some(mut this) = this.get() {
                let delta = this.get_physics_process_delta_time() as f32;
                this.bind_mut().fill_in(&command, delta);
            }
        };
        self.pilot.forget();
        self.control = Some(Control {
            _steps: Subscription::new(body.clone(), "before_step", on_step),
            body,
            was_player,
        });
    }

    fn hand_back(&mut self) {
        let Some(mut control) = self.control.take().filter(|it| it.body.is_instance_valid()) else {
            return;
        };
        if let Some(mut other) = self.other_in_control(&control.body) {
            let mut other = other.bind_mut();
            (other.control.iter_mut()).for_each(|it| it.was_player |= control.was_player);
            return;
        }
        // A scripted body would otherwise hold the last keys for ever.
        if let Ok(command) = control.body.get("command").try_to::<Gd<SurfCommand>>() {
            (command.bind()).edit(|it| (it.command.movement, it.command.jump) = Default::default());
        }
        let scripted = SurfCharacterBody3D::CONTROL_SCRIPT.to_variant();
        if control.was_player && control.body.get("control_mode") == scripted {
            (control.body).set(
                "control_mode",
                &SurfCharacterBody3D::CONTROL_PLAYER.to_variant(),
            );
        }
    }

    /// One that replaces this one may be added before this one is freed.
    fn other_in_control(&self, body: &Gd<SurfCharacterBody3D>) -> Option<Gd<Self>> {
        let (own, children) = (self.base().instance_id(), body.get_children());
        (children.iter_shared().filter(|it| it.instance_id() != own))
            .filter_map(|it| it.try_cast::<Self>().ok())
            .find(|it| it.bind().control.is_some())
    }

    fn fill_in(&mut self, command: &Gd<SurfCommand>, delta: f32) -> Option<()> {
        let body = self.body().filter(|_| is_live(&self.base()))?;
        let simulation = SurfCharacterBody3D::simulation_of(&body);
        let cuts = simulation.history().cuts;
        if std::mem::replace(&mut self.cuts, cuts) != cuts {
            self.pilot.forget();
        }
        self.read_path();
        let steered = senses::command_for(&simulation, &mut self.pilot, delta)?;
        command.bind().edit(|input| input.command = steered);
        Some(())
    }

    fn read_path(&mut self) {
        let path = self.path.get().filter(|path| path.is_inside_tree());
        let wanted = (path.as_ref()).map(|path| (path.instance_id(), path.get_global_transform()));
        if std::mem::replace(&mut self.followed, wanted) == wanted && !self.is_redrawn.take() {
            return;
        }
        self.pilot.follow(path.as_ref().and_then(path::line_of));
        let is_redrawn = self.is_redrawn.clone();
        let note = move |_: &[&Variant]| is_redrawn.set(true);
        self.curve_changes = path.map(|path| Subscription::raw(path, "curve_changed", note));
    }
}
