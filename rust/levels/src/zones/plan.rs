//! What a zone file asks for, in map units, whatever its format.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use crate::model::limits::{MAX_COORDINATE, MAX_ZONE_CORNERS, MAX_ZONES};
use crate::text::excerpt;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub zones: Vec<Planned>,
    /// Where each track's runners are put, if the file says.
    pub spawns: BTreeMap<u32, Spot>,
    /// How many there are of each thing that has no effect here.
    pub ignored: BTreeMap<String, usize>,
    /// The maps that the file is for, if this one is not among them.
    pub other_maps: Vec<String>,
}

impl Plan {
    pub fn add(&mut self, role: Role, track: u32, region: Region) -> Result<(), String> {
        if self.zones.len() == MAX_ZONES {
            return Err(format!("the map is over the limit of {MAX_ZONES} zones"));
        }
        self.zones.push(Planned {
            role,
            track,
            region,
        });
        Ok(())
    }

    pub fn ignore(&mut self, what: &str) {
        *self.ignored.entry(excerpt(what)).or_default() += 1;
    }
}

#[derive(Clone, Debug)]
pub(super) struct Planned {
    pub role: Role,
    /// 0 is the main route.
    pub track: u32,
    pub region: Region,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// A speed limit of zero is none.
    Start {
        speed_limit: f64,
    },
    Stage(u32),
    End,
    /// Returns the player to the track's start.
    Respawn,
    Teleport(DVec3),
}

#[derive(Clone, Debug)]
pub(super) enum Region {
    /// An outline seen from above, between two heights.
    Prism {
        outline: Vec<DVec2>,
        heights: [f64; 2],
    },
    /// The shape of the map's entities that have this value for one of the keys.
    Hook {
        keys: &'static [&'static str],
        value: String,
    },
}

impl Region {
    pub fn prism(outline: Vec<DVec2>, [a, b]: [f64; 2]) -> Result<Self, String> {
        if !(3..=MAX_ZONE_CORNERS).contains(&outline.len()) {
            return Err(format!(
                "an outline must have from 3 to {MAX_ZONE_CORNERS} points, not {}",
                outline.len()
            ));
        }
        for corner in &outline {
            point([corner.x, corner.y, a])?;
            point([corner.x, corner.y, b])?;
        }
        Ok(Self::Prism {
            outline,
            heights: [a.min(b), a.max(b)],
        })
    }

    /// The box between any two opposite corners.
    pub fn between(a: [f64; 3], b: [f64; 3]) -> Result<Self, String> {
        let outline = [[a[0], a[1]], [b[0], a[1]], [b[0], b[1]], [a[0], b[1]]];
        Self::prism(outline.map(DVec2::from_array).to_vec(), [a[2], b[2]])
    }

    pub fn named(name: &str) -> Self {
        Self::Hook {
            keys: &["targetname"],
            value: name.trim().to_owned(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Spot {
    At { feet: DVec3, yaw: Option<f64> },
    Named(String),
}

pub(super) fn point(coordinates: [f64; 3]) -> Result<DVec3, String> {
    match coordinates.iter().find(|c| c.abs() > MAX_COORDINATE) {
        Some(far) => Err(format!(
            "the coordinate {far:e} is over the limit of {MAX_COORDINATE} units"
        )),
        None => Ok(DVec3::from_array(coordinates)),
    }
}

/// Some writers give every number a fraction, so `2.0` will do.
pub(super) fn whole(key: &str, number: f64) -> Result<u32, String> {
    let most = f64::from(u16::MAX);
    if number.fract() == 0.0 && (0.0..=most).contains(&number) {
        return Ok(number as u32);
    }
    Err(format!(
        "`{key}` must be a whole number from 0 to {most}, not {}",
        excerpt(&number.to_string())
    ))
}
