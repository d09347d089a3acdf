//! The timer zone conventions of the games' server plugins, of Momentum Mod and of this addon.

use crate::model::level::{Behavior, Zone};
use crate::model::{Entity, Report, Space};

pub(super) const START: Zone = Zone::Start { speed_limit: 0.0 };

/// The zone that a server's timer would make of the entity, by its own name or its target's.
pub(super) fn from_names(entity: &Entity) -> Option<Behavior> {
    let name = entity.get("targetname");
    (name.and_then(bhoptimer)).or_else(|| match entity.class().as_str() {
        // Doors and teleports have such names too, and are no zones.
        "trigger_multiple" => name.and_then(surftimer),
        "func_button" => entity.get("target").and_then(kreedz),
        _ => None,
    })
}

/// Counter-Strike 1.6's climbing maps have buttons that work a clock on the wall.
fn kreedz(target: &str) -> Option<Behavior> {
    let zone = match target.to_ascii_lowercase().as_str() {
        "counter_start" | "clockstartbutton" => START,
        "counter_off" | "clockstopbutton" => Zone::End,
        _ => return None,
    };
    Some(Behavior::Timer { zone, track: 0 })
}

/// Mappers vary these names freely, so they are compared as words and numbers.
fn surftimer(name: &str) -> Option<Behavior> {
    let name = name.to_ascii_lowercase();
    let mut words: Vec<&[u8]> = (name.as_bytes().split(|&byte| byte == b'_'))
        .flat_map(|word| word.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()))
        .collect();
    let count = words.len();
    words.retain(|&word| !matches!(word, b"zone" | b"map" | b"timer" | b"trigger"));
    // A bare `start` or `cp1` could be anything.
    let is_marked = words.len() < count;
    let number = |word| Some(u32::from(str::from_utf8(word).ok()?.parse::<u16>().ok()?));
    let edge = |word: &[u8]| match word {
        b"start" | b"startzone" => Some(START),
        b"end" | b"endzone" => Some(Zone::End),
        _ => None,
    };
    let (zone, track) = match words[..] {
        [word] if is_marked || word.ends_with(b"zone") => (edge(word)?, 0),
        [b"cp" | b"checkpoint", digits] if is_marked => (after_checkpoint(number(digits)?), 0),
        [b"s" | b"stage", digits, b"start" | b"startzone"] => match number(digits)? {
            0 => return None,
            1 => (START, 0),
            stage => (Zone::Stage(stage), 0),
        },
        [b"bonus", word] => (edge(word)?, 1),
        [b"b" | b"bonus", digits, word] => (edge(word)?, number(digits)?.max(1)),
        _ => return None,
    };
    Some(Behavior::Timer { zone, track })
}

/// bhoptimer goes by the target name of any trigger or button.
fn bhoptimer(name: &str) -> Option<Behavior> {
    let name = name.to_ascii_lowercase();
    let rest = name
        .strip_prefix("mod_zone_")
        .or(name.strip_prefix("climb_"))?;
    let (track, rest) = match rest.strip_prefix("bonus") {
        Some(bonus) => {
            let bonus = bonus.trim_start_matches('_');
            let rest = bonus.trim_start_matches(|c: char| c.is_ascii_digit());
            (
                bonus[..bonus.len() - rest.len()].parse().unwrap_or(1),
                rest.trim_start_matches('_'),
            )
        }
        None => (0_u16, rest),
    };
    let zone = match rest {
        "start" | "startzone" | "startbutton" => START,
        "end" | "endzone" | "endbutton" => Zone::End,
        _ => after_checkpoint(
            rest.strip_prefix("checkpoint_")?
                .parse::<u16>()
                .ok()?
                .into(),
        ),
    };
    Some(Behavior::Timer {
        zone,
        track: track.into(),
    })
}

pub(super) fn from_class(
    entity: &Entity,
    class: &str,
    space: Space,
    report: &mut Report,
) -> Option<Behavior> {
    let kind = class
        .strip_prefix("trigger_momentum_timer_")
        .or(class.strip_prefix("zone_timer_"))
        .or(class.strip_prefix("df_trigger_"))
        .or(class.strip_prefix("surf_timer_"))?;
    let mut first_of = |keys: &[&str]| keys.iter().find_map(|key| report.number(entity, key));
    let zone = match kind {
        "start" => Zone::Start {
            speed_limit: space.length(
                first_of(&["speed_limit", "bhopleavespeed"])
                    .unwrap_or(0.0)
                    .max(0.0),
            ),
        },
        "stage" | "checkpoint" => {
            let own_key = format!("{kind}_number");
            let number = first_of(&["zone_number", "stage", &own_key])
                .map(|stage| Zone::Stage((stage as u32).max(2)));
            number.unwrap_or_else(|| {
                after_checkpoint(first_of(&["checkpoint"]).unwrap_or(1.0) as u32)
            })
        }
        "stop" | "end" | "finish" => Zone::End,
        _ => return None,
    };
    // Momentum's -1, for "every track", becomes the main one.
    Some(Behavior::Timer {
        zone,
        track: first_of(&["track_number", "track"]).unwrap_or(0.0) as u32,
    })
}

/// The first checkpoint begins the second stage.
pub(super) fn after_checkpoint(number: u32) -> Zone {
    Zone::Stage(number.max(1) + 1)
}
