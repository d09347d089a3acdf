//! Momentum Mod's JSON: tracks of segments of checkpoints, each a list of outlines.

use glam::DVec2;
use serde::Deserialize;

use super::json;
use super::plan::{Plan, Region, Role, Spot, point};
use crate::text::Error;

const FORMAT_VERSION: f64 = 1.0;
/// The file only says whether there is a limit, so this is SurfTimer's default, in units a second.
const START_SPEED_LIMIT: f64 = 350.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    format_version: Option<f64>,
    tracks: Tracks,
    global_regions: Option<GlobalRegions>,
}

#[derive(Deserialize)]
struct GlobalRegions {
    #[serde(default)]
    cancel: Vec<Outline>,
}

#[derive(Deserialize)]
struct Tracks {
    main: Option<Track>,
    #[serde(default)]
    bonuses: Vec<Track>,
}

#[derive(Deserialize)]
struct Track {
    /// A bonus that is the main route with other rules has none.
    zones: Option<Zones>,
}

#[derive(Deserialize)]
struct Zones {
    segments: Vec<Segment>,
    end: Option<Zone>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Segment {
    checkpoints: Vec<Zone>,
    #[serde(default)]
    cancel: Vec<Zone>,
    #[serde(default)]
    limit_start_ground_speed: bool,
}

#[derive(Deserialize)]
struct Zone {
    regions: Vec<Outline>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a region")]
struct Outline {
    points: Vec<[f64; 2]>,
    bottom: f64,
    height: f64,
    tele_dest_targetname: Option<String>,
    tele_dest_pos: Option<[f64; 3]>,
    tele_dest_yaw: Option<f64>,
}

pub(super) fn read(text: &str) -> Result<Plan, Error> {
    let file: File = json::parse(text, "Momentum Mod")?;
    if let Some(version) = (file.format_version).filter(|&version| version > FORMAT_VERSION) {
        return Err(Error::new(format!(
            "`formatVersion` is {version}, and only {FORMAT_VERSION} is known"
        )));
    }
    let mut plan = Plan::default();
    let main = file.tracks.main.iter().map(|track| (0, track));
    for (number, track) in main.chain((1..).zip(&file.tracks.bonuses)) {
        match &track.zones {
            Some(zones) => (zones.add_to(&mut plan, number))
                .map_err(|cause| Error::new(format!("track {number}: {cause}")))?,
            None => plan.ignore("tracks with no zones"),
        }
    }
    let cancels = file.global_regions.iter().flat_map(|all| &all.cancel);
    cancels.for_each(|_| plan.ignore("cancel zones"));
    Ok(plan)
}

impl Zones {
    /// A track of one segment is split at its checkpoints, and any other at its segments.
    fn add_to(&self, plan: &mut Plan, track: u32) -> Result<(), String> {
        let splits_each = if self.segments.len() == 1 {
            usize::MAX
        } else {
            1
        };
        let mut stage = 0;
        for segment in &self.segments {
            (segment.cancel.iter()).for_each(|_| plan.ignore("cancel zones"));
            for (index, zone) in segment.checkpoints.iter().enumerate() {
                if index >= splits_each {
                    plan.ignore("checkpoints within stages");
                    continue;
                }
                stage += 1;
                if stage > 1 {
                    zone.add_to(plan, Role::Stage(stage), track)?;
                    continue;
                }
                let speed_limit = START_SPEED_LIMIT * f64::from(segment.limit_start_ground_speed);
                zone.add_to(plan, Role::Start { speed_limit }, track)?;
                if let Some(spot) = zone.regions.iter().find_map(Outline::spot) {
                    plan.spawns.insert(track, spot?);
                }
            }
        }
        (self.end.iter()).try_for_each(|end| end.add_to(plan, Role::End, track))
    }
}

impl Zone {
    fn add_to(&self, plan: &mut Plan, role: Role, track: u32) -> Result<(), String> {
        self.regions.iter().try_for_each(|region| {
            let outline = region.points.iter().copied().map(DVec2::from_array);
            let heights = [region.bottom, region.bottom + region.height];
            plan.add(role, track, Region::prism(outline.collect(), heights)?)
        })
    }
}

impl Outline {
    fn spot(&self) -> Option<Result<Spot, String>> {
        let name = (self.tele_dest_targetname.clone()).filter(|name| !name.is_empty());
        let yaw = self.tele_dest_yaw;
        let at = |feet| Some(point(feet).map(|feet| Spot::At { feet, yaw }));
        (name.map(Spot::Named).map(Ok)).or_else(|| self.tele_dest_pos.and_then(at))
    }
}
