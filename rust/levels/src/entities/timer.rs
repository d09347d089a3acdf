//! The timer zone conventions of bhoptimer, Momentum Mod and this addon. DeFRaG's are in `relays`.

use crate::model::level::{Behavior, Zone};
use crate::model::{Entity, Report, Space};

pub(super) const START: Zone = Zone::Start { speed_limit: 0.0 };

/// bhoptimer goes by the target name of any trigger or button.
pub(super) fn from_name(name: &str) -> Option<Behavior> {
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
            let number =
                first_of(&["zone_number", "stage"]).map(|stage| Zone::Stage((stage as u32).max(2)));
            number.unwrap_or_else(|| {
                after_checkpoint(first_of(&["checkpoint"]).unwrap_or(1.0) as u32)
            })
        }
        "stop" | "end" => Zone::End,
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
