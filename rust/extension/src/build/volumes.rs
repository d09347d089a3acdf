//! A level's triggers as volume nodes.

use glam::Vec3;
use godot::classes::Area3D;
use godot::obj::bounds::DeclUser;
use godot::obj::{Bounds, NewAlloc};
use godot::prelude::*;
use surf_levels::{Action, Behavior, Effect, Event, Exit, Volume, Zone};

use crate::support::convert::ToGodotVector;
use crate::support::link::Link;
use crate::volumes::{
    EffectAction, EffectEvent, PushMode, SurfGravityZone3D, SurfJumpPad3D, SurfLadder3D,
    SurfPush3D, SurfTeleport3D, SurfTimerZone3D, SurfVolume3D, SurfVolumeEffect, SurfWater3D,
    TagSlot, VelocityMode, VolumeNode, ZoneType,
};

/// The node lacks its shapes, and what [`link`] gives it.
pub fn create(volume: &Volume) -> Gd<Area3D> {
    match volume.behavior {
        Behavior::Plain => node(volume, |_: &mut SurfVolume3D| {}),
        Behavior::Ladder => node(volume, |_: &mut SurfLadder3D| {}),
        Behavior::Water => node(volume, |_: &mut SurfWater3D| {}),
        Behavior::Teleport {
            exit,
            sets_view,
            turns,
            ..
        } => node(volume, |teleport: &mut SurfTeleport3D| {
            teleport.align_view = sets_view;
            teleport.turn_with_landmark = turns;
            (teleport.velocity_mode, teleport.exit_speed) = match exit {
                Exit::Keep => (VelocityMode::Keep, 0.0),
                Exit::Stop => (VelocityMode::Stop, 0.0),
                Exit::Redirect(speed) => (VelocityMode::Redirect, speed),
            };
        }),
        Behavior::Push(velocity) => push(volume, PushMode::Continuous, velocity),
        Behavior::Impulse(velocity) => push(volume, PushMode::Impulse, velocity),
        Behavior::Launch(velocity) => node(volume, |pad: &mut SurfJumpPad3D| {
            (pad.direction, pad.speed) = direction_and_speed(velocity);
            pad.continuous = true;
        }),
        Behavior::Arc { from_center, .. } => node(volume, |pad: &mut SurfJumpPad3D| {
            pad.aim_from_center = from_center;
            pad.continuous = from_center;
        }),
        Behavior::Gravity { scale, is_kept } => node(volume, |zone: &mut SurfGravityZone3D| {
            zone.gravity_scale = scale;
            zone.keep_after_exit = is_kept;
        }),
        Behavior::Timer { zone, track } => timer_zone(volume, zone, track),
    }
}

/// Points a node from [`create`] at those that it names. `entities` are the nodes of the whole level.
pub fn link(node: &Gd<Node3D>, behavior: Behavior, entities: &[Gd<Node3D>]) {
    let to = |index: Option<usize>| Link::to(index.and_then(|index| entities.get(index)));
    if let Behavior::Teleport {
        destination,
        landmark,
        ..
    } = behavior
        && let Ok(mut teleport) = node.clone().try_cast::<SurfTeleport3D>()
    {
        let mut teleport = teleport.bind_mut();
        teleport.destination = to(destination);
        teleport.landmark = to(landmark);
    } else if let Behavior::Arc { apex, .. } = behavior
        && let Ok(mut pad) = node.clone().try_cast::<SurfJumpPad3D>()
    {
        pad.bind_mut().target = to(Some(apex));
    }
}

fn node<T>(volume: &Volume, set_up: impl FnOnce(&mut T)) -> Gd<Area3D>
where
    T: VolumeNode + NewAlloc + Inherits<Area3D> + Bounds<Declarer = DeclUser>,
{
    let tags = |tags: &[String]| tags.iter().map(GString::from).collect();
    let mut node = T::new_alloc();
    {
        let mut node = node.bind_mut();
        let common = node.common();
        *common.enabled = !volume.is_disabled;
        *common.filter_tags = tags(&volume.filter.any_of);
        *common.filter_excluded_tags = tags(&volume.filter.none_of);
        *common.effects = volume.effects.iter().map(effect).map(Some).collect();
        set_up(&mut node);
    }
    let mut area = node.upcast::<Area3D>();
    // Swept crossings do not need it, and it costs the engine time on every tick.
    area.set_monitoring(false);
    area
}

fn push(volume: &Volume, mode: PushMode, velocity: Vec3) -> Gd<Area3D> {
    node(volume, |push: &mut SurfPush3D| {
        push.mode = mode;
        (push.direction, push.speed) = direction_and_speed(velocity);
    })
}

fn direction_and_speed(velocity: Vec3) -> (Vector3, f32) {
    (velocity.normalize_or(Vec3::Y).to_godot(), velocity.length())
}

fn timer_zone(volume: &Volume, zone: Zone, track: u32) -> Gd<Area3D> {
    node(volume, |node: &mut SurfTimerZone3D| {
        match zone {
            Zone::Start { speed_limit } => {
                node.zone_type = ZoneType::Start;
                node.speed_limit = speed_limit;
            }
            Zone::Stage(stage) => {
                node.zone_type = ZoneType::Stage;
                node.stage = stage.try_into().unwrap_or(i32::MAX);
            }
            Zone::End => node.zone_type = ZoneType::End,
        }
        if track > 0 {
            node.track = StringName::from(&format!("bonus_{track}"));
        }
    })
}

fn effect(effect: &Effect) -> Gd<SurfVolumeEffect> {
    let mut resource = SurfVolumeEffect::new_gd();
    let mut fields = resource.bind_mut();
    fields.delay = effect.delay;
    (fields.event, fields.interval) = match effect.event {
        Event::Enter => (EffectEvent::Enter, fields.interval),
        Event::Exit => (EffectEvent::Exit, fields.interval),
        Event::Stay(interval) => (EffectEvent::Stay, interval),
    };
    fields.action = match &effect.action {
        Action::AddVelocity(velocity) => {
            (fields.velocity, fields.local_axes) = (velocity.to_godot(), true);
            EffectAction::AddVelocity
        }
        Action::SetGravity(scale) => {
            fields.gravity_scale = *scale;
            EffectAction::SetGravity
        }
        Action::SetNameTag(tag) => {
            (fields.tag, fields.tag_slot) = (tag.into(), TagSlot::First);
            EffectAction::SetTag
        }
        Action::SetClassTag(tag) => {
            (fields.tag, fields.tag_slot) = (tag.into(), TagSlot::Second);
            EffectAction::SetTag
        }
    };
    drop(fields);
    resource
}
