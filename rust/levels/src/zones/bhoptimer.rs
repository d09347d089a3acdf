//! bhoptimer's JSON: an array of boxes.

use glam::DVec3;
use serde::Deserialize;

use super::json;
use super::plan::{Plan, Region, Role, Spot, point, whole};
use crate::text::Error;

const TARGET_IS_HAMMER_ID: u32 = 2;

#[derive(Deserialize)]
#[serde(expecting = "a zone")]
struct Entry {
    #[serde(rename = "type")]
    kind: String,
    point_a: Option<[f64; 3]>,
    point_b: Option<[f64; 3]>,
    dest: Option<[f64; 3]>,
    track: Option<f64>,
    data: Option<f64>,
    form: Option<f64>,
    flags: Option<f64>,
    target: Option<String>,
}

pub(super) fn read(text: &str) -> Result<Plan, Error> {
    let entries: Vec<Entry> = json::parse(text, "bhoptimer")?;
    let mut plan = Plan::default();
    for (number, entry) in (1..).zip(&entries) {
        (entry.add_to(&mut plan)).map_err(|cause| Error::new(format!("zone {number}: {cause}")))?;
    }
    renumber_stages(&mut plan);
    Ok(plan)
}

impl Entry {
    fn add_to(&self, plan: &mut Plan) -> Result<(), String> {
        let track = whole("track", self.track.unwrap_or(0.0))?;
        let dest = self.dest.map(point).transpose()?;
        let needed_dest = || dest.ok_or("it has no `dest`");
        let role = match self.kind.trim().to_ascii_lowercase().as_str() {
            "start" => {
                if let Some(feet) = dest.filter(|&dest| dest != DVec3::ZERO) {
                    (plan.spawns.entry(track)).or_insert(Spot::At { feet, yaw: None });
                }
                Role::Start { speed_limit: 0.0 }
            }
            "end" => Role::End,
            "stage" => Role::Stage(whole("data", self.data.unwrap_or(0.0))?),
            "respawn" | "slay" => Role::Respawn,
            "teleport" => Role::Teleport(needed_dest()?),
            "customspawn" => {
                let feet = needed_dest()?;
                plan.spawns.insert(track, Spot::At { feet, yaw: None });
                return Ok(());
            }
            other => {
                plan.ignore(&format!("{other} zones"));
                return Ok(());
            }
        };
        plan.add(role, track, self.region()?)
    }

    fn region(&self) -> Result<Region, String> {
        if self.form.unwrap_or(0.0) == 0.0 {
            let a = self.point_a.ok_or("it has no `point_a`")?;
            return Region::between(a, self.point_b.ok_or("it has no `point_b`")?);
        }
        let target = (self.target.as_deref()).ok_or("it has a `form` but no `target`")?;
        if whole("flags", self.flags.unwrap_or(0.0))? & TARGET_IS_HAMMER_ID == 0 {
            return Ok(Region::named(target));
        }
        Ok(Region::Hook {
            // The compiler renames the editor's key.
            keys: &["hammerid", "id"],
            value: target.trim().to_owned(),
        })
    }
}

/// Here the start begins stage 1. A file that numbers a zone below 2 has its track moved up.
fn renumber_stages(plan: &mut Plan) {
    let stages: Vec<(u32, u32)> = (plan.zones.iter())
        .filter_map(|zone| match zone.role {
            Role::Stage(number) => Some((zone.track, number)),
            _ => None,
        })
        .collect();
    for zone in &mut plan.zones {
        if let Role::Stage(number) = &mut zone.role {
            let on_track = stages.iter().filter(|(track, _)| *track == zone.track);
            *number += 2 - on_track.map(|&(_, number)| number).fold(2, u32::min);
        }
    }
}
