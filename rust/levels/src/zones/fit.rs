//! Holds a zone file against a level, and makes entities of the zones that fit.

use std::collections::BTreeMap;
use std::mem::discriminant;

use glam::DVec3;

use super::judge::{Judge, Placed, has};
use super::plan::{Plan, Planned, Role, Spot};
use super::start;
use crate::model::Space;
use crate::model::level::{Behavior, Entity, Exit, Kind, Level, Placement, Volume, Zone};
use crate::text::{Error, excerpt};

const MAX_LISTED: usize = 8;

pub(super) fn add(plan: &Plan, level: &mut Level, space: Space) -> Result<Vec<String>, Error> {
    let judge = Judge::new(level, space);
    let (mut fitting, mut misfits) = (Vec::new(), Vec::new());
    for zone in &plan.zones {
        match judge.place(zone) {
            Ok(placed) => fitting.push((zone, placed)),
            Err(cause) => misfits.push((zone, format!("{} {cause}", describe(zone)))),
        }
    }
    check_whole(plan, &fitting, &misfits)?;
    let mut warnings = Vec::new();
    if !misfits.is_empty() {
        let causes = list(misfits.into_iter().map(|(_, cause)| cause), "; ");
        warnings.push(format!("left out zones that do not fit this map: {causes}"));
    }
    if !plan.ignored.is_empty() {
        let counts = (plan.ignored.iter()).map(|(what, count)| format!("{what} ({count})"));
        warnings.push(format!("these have no effect: {}", list(counts, ", ")));
    }

    let (timers, teleports): (Vec<_>, Vec<_>) =
        (fitting.into_iter()).partition(|(zone, _)| timer_zone(zone.role, space).is_some());
    retire_own_zones(level, timers.iter().map(|(zone, _)| *zone), space);
    for (zone, placed) in timers {
        let track = zone.track;
        if let Some(kind) = timer_zone(zone.role, space) {
            add_volume(level, zone, placed, Behavior::Timer { zone: kind, track });
        }
    }
    // Before the starts are sought, since those keep clear of teleports.
    let first_teleport = level.entities.len();
    for (zone, placed) in &teleports {
        add_volume(level, zone, placed.clone(), teleport(None, zone.role));
    }
    level.start = start_of(plan, level, 0, space).or(level.start);
    let mut returns = BTreeMap::new();
    for (index, (zone, _)) in (first_teleport..).zip(teleports) {
        let destination = match zone.role {
            Role::Teleport(feet) => add_marker(level, zone, space.placement(feet, DVec3::ZERO)),
            _ => *returns.entry(zone.track).or_insert_with(|| {
                let start = start_of(plan, level, zone.track, space).or(level.start);
                add_marker(level, zone, start.unwrap_or_default())
            }),
        };
        if let Kind::Volume(volume) = &mut level.entities[index].kind {
            volume.behavior = teleport(Some(destination), zone.role);
        }
    }
    warnings.extend(lack(level).map(|lack| format!("the main route has no {lack} zone")));
    Ok(warnings)
}

/// A file is for another map if most of its zones miss, or the main route's start or end does.
fn check_whole(
    plan: &Plan,
    fitting: &[(&Planned, Placed)],
    misfits: &[(&Planned, String)],
) -> Result<(), Error> {
    let is_lost = |zone: &Planned| {
        let is_like = |other: &Planned| {
            other.track == 0 && discriminant(&other.role) == discriminant(&zone.role)
        };
        zone.track == 0
            && matches!(zone.role, Role::Start { .. } | Role::End)
            && !fitting.iter().any(|(other, _)| is_like(other))
    };
    let cause = if !plan.other_maps.is_empty() {
        let maps = plan.other_maps.iter().map(|map| excerpt(map));
        format!("its rows are for {}", list(maps, ", "))
    } else if plan.zones.is_empty() {
        "it has no zones".to_owned()
    } else if misfits.len() > fitting.len() || misfits.iter().any(|(zone, _)| is_lost(zone)) {
        list(misfits.iter().map(|(_, cause)| cause.clone()), "; ")
    } else {
        return Ok(());
    };
    Err(Error::new(format!(
        "the zone file does not fit this map: {cause}"
    )))
}

fn timer_zone(role: Role, space: Space) -> Option<Zone> {
    match role {
        Role::Start { speed_limit } => Some(Zone::Start {
            speed_limit: space.length(speed_limit),
        }),
        Role::Stage(number) => Some(Zone::Stage(number)),
        Role::End => Some(Zone::End),
        Role::Respawn | Role::Teleport(_) => None,
    }
}

fn teleport(destination: Option<usize>, role: Role) -> Behavior {
    let is_respawn = role == Role::Respawn;
    Behavior::Teleport {
        destination,
        landmark: None,
        exit: if is_respawn { Exit::Stop } else { Exit::Keep },
        sets_view: is_respawn,
        turns: false,
    }
}

/// The file's starts, stages or ends on a track replace the map's own.
fn retire_own_zones<'p>(level: &mut Level, zones: impl Iterator<Item = &'p Planned>, space: Space) {
    let given: Vec<_> = zones
        .filter_map(|zone| Some((zone.track, discriminant(&timer_zone(zone.role, space)?))))
        .collect();
    for entity in &mut level.entities {
        if let Kind::Volume(volume) = &mut entity.kind
            && let Behavior::Timer { zone, track } = volume.behavior
            && given.contains(&(track, discriminant(&zone)))
        {
            volume.behavior = Behavior::Plain;
        }
    }
}

fn start_of(plan: &Plan, level: &Level, track: u32, space: Space) -> Option<Placement> {
    let wanted = plan.spawns.get(&track).and_then(|spot| match spot {
        Spot::At { feet, yaw } => Some(space.placement(*feet, DVec3::Y * yaw.unwrap_or(0.0))),
        Spot::Named(name) => (level.entities.iter())
            .find(|entity| has(entity, &["targetname"], name))
            .map(|entity| entity.placement),
    });
    start::of_track(level, track, wanted, space)
}

/// What the main route needs for a run, and does not have.
fn lack(level: &Level) -> Option<&'static str> {
    let has = |wanted: Zone| {
        level.entities.iter().any(|entity| {
            matches!(&entity.kind, Kind::Volume(volume) if matches!(
                volume.behavior,
                Behavior::Timer { zone, track: 0 } if discriminant(&zone) == discriminant(&wanted)
            ))
        })
    };
    let needs = [
        (Zone::Start { speed_limit: 0.0 }, "start"),
        (Zone::End, "end"),
    ];
    (needs.into_iter()).find_map(|(zone, name)| (!has(zone)).then_some(name))
}

fn add_volume(level: &mut Level, zone: &Planned, (position, shapes): Placed, behavior: Behavior) {
    level.entities.push(Entity {
        name: node_name(zone),
        placement: Placement {
            position,
            ..Placement::default()
        },
        kind: Kind::Volume(Box::new(Volume {
            behavior,
            shapes,
            ..Volume::default()
        })),
        ..Entity::default()
    });
}

fn add_marker(level: &mut Level, zone: &Planned, placement: Placement) -> usize {
    level.entities.push(Entity {
        name: format!("{}_destination", node_name(zone)),
        placement,
        ..Entity::default()
    });
    level.entities.len() - 1
}

fn title(zone: &Planned) -> String {
    let role = match zone.role {
        Role::Start { .. } => "start".to_owned(),
        Role::Stage(number) => format!("stage {number}"),
        Role::End => "end".to_owned(),
        Role::Respawn => "respawn".to_owned(),
        Role::Teleport(_) => "teleport".to_owned(),
    };
    match zone.track {
        0 => role,
        bonus => format!("bonus {bonus} {role}"),
    }
}

fn describe(zone: &Planned) -> String {
    format!("the {} zone", title(zone))
}

fn node_name(zone: &Planned) -> String {
    format!("zone_{}", title(zone).replace(' ', "_"))
}

fn list(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let unlisted = items.len().saturating_sub(MAX_LISTED);
    let mut listed: Vec<String> = items.take(MAX_LISTED).collect();
    listed.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
    listed.join(separator)
}
