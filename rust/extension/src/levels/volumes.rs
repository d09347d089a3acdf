//! A level's triggers as volume nodes. Properties are set by name, as a saved scene sets them.

use godot::classes::ClassDb;
use godot::prelude::*;
use surf_levels::{Action, Behavior, Effect, Event, Exit, Volume, Zone};

use crate::support::convert::ToGodotVector;
use crate::volumes::SurfVolumeEffect;

pub(super) fn create(behavior: Behavior) -> Gd<Node3D> {
    let class = match behavior {
        Behavior::Plain => "SurfVolume3D",
        Behavior::Teleport { .. } => "SurfTeleport3D",
        Behavior::Push(_) | Behavior::Impulse(_) => "SurfPush3D",
        Behavior::Launch(_) | Behavior::Arc { .. } => "SurfJumpPad3D",
        Behavior::Gravity { .. } => "SurfGravityZone3D",
        Behavior::Ladder => "SurfLadder3D",
        Behavior::Water => "SurfWater3D",
        Behavior::Timer { .. } => "SurfTimerZone3D",
    };
    ClassDb::singleton().instantiate(class).to()
}

/// `nodes` are those of all the level's entities.
pub(super) fn configure(node: &Gd<Node3D>, volume: &Volume, nodes: &[Gd<Node3D>]) {
    let mut node = Properties(node.clone().upcast());
    let tags = |tags: &[String]| {
        tags.iter()
            .map(GString::from)
            .collect::<PackedStringArray>()
    };
    // Swept crossings do not need it, and it costs the engine time on every tick.
    node.set("monitoring", false);
    node.set("enabled", !volume.is_disabled);
    node.set("filter_tags", tags(&volume.filter.any_of));
    node.set("filter_excluded_tags", tags(&volume.filter.none_of));
    node.set(
        "effects",
        volume
            .effects
            .iter()
            .map(|effect| Some(effect_resource(effect)))
            .collect::<Array<_>>(),
    );
    match volume.behavior {
        Behavior::Plain | Behavior::Ladder | Behavior::Water => &mut node,
        Behavior::Teleport {
            destination,
            landmark,
            exit,
            sets_view,
            turns,
        } => {
            let [destination, landmark] =
                [destination, landmark].map(|index| index.map(|index| nodes[index].clone()));
            node.set("destination", destination)
                .set("align_view", sets_view);
            node.set("landmark", landmark)
                .set("turn_with_landmark", turns);
            match exit {
                Exit::Keep => node.set("velocity_mode", 0),
                Exit::Stop => node.set("velocity_mode", 1),
                Exit::Redirect(speed) => node.set("velocity_mode", 2).set("exit_speed", speed),
            }
        }
        Behavior::Push(velocity) => node.aim(velocity).set("mode", 0),
        Behavior::Impulse(velocity) => node.aim(velocity).set("mode", 1),
        Behavior::Launch(velocity) => node.aim(velocity).set("continuous", true),
        Behavior::Arc { apex, from_center } => node
            .set("target", nodes[apex].clone())
            .set("aim_from_center", from_center)
            .set("continuous", from_center),
        Behavior::Gravity { scale, is_kept } => node
            .set("gravity_scale", scale)
            .set("keep_after_exit", is_kept),
        Behavior::Timer { zone, track } => match zone {
            Zone::Start { speed_limit } => node.set("type", 0).set("speed_limit", speed_limit),
            Zone::Stage(stage) => node.set("type", 1).set("stage", stage),
            Zone::End => node.set("type", 2),
        }
        .set("track", track_name(track)),
    };
}

fn track_name(track: u32) -> StringName {
    match track {
        0 => StringName::default(),
        bonus => StringName::from(&format!("bonus_{bonus}")),
    }
}

fn effect_resource(effect: &Effect) -> Gd<SurfVolumeEffect> {
    let resource = SurfVolumeEffect::new_gd();
    let mut properties = Properties(resource.clone().upcast());
    properties.set("delay", effect.delay);
    match effect.event {
        Event::Enter => properties.set("event", 0),
        Event::Exit => properties.set("event", 1),
        Event::Stay(interval) => properties.set("event", 2).set("interval", interval),
    };
    match &effect.action {
        Action::AddVelocity(velocity) => properties
            .set("action", 0)
            .set("velocity", velocity.to_godot()),
        Action::SetGravity(scale) => properties.set("action", 1).set("gravity_scale", *scale),
        Action::SetNameTag(tag) => properties
            .set("action", 2)
            .set("tag", tag.as_str())
            .set("tag_slot", 0),
        Action::SetClassTag(tag) => properties
            .set("action", 2)
            .set("tag", tag.as_str())
            .set("tag_slot", 1),
    };
    resource
}

struct Properties(Gd<Object>);

impl Properties {
    fn set(&mut self, name: &str, value: impl ToGodot) -> &mut Self {
        self.0.set(name, &value.to_variant());
        self
    }

    fn aim(&mut self, velocity: glam::Vec3) -> &mut Self {
        self.set("direction", velocity.normalize_or(glam::Vec3::Y).to_godot())
            .set("speed", velocity.length())
    }
}
