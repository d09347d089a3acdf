//! SurfTimer's table `ck_zones`, which holds the zones of all of a server's maps.

use std::collections::BTreeSet;

use super::plan::{Plan, Region, Role, whole};
use super::sql::{self, Row};
use crate::model::limits::MAX_COORDINATE;
use crate::text::{Error, excerpt, number};

const TABLE: &str = "ck_zones";
/// In the table's order. Older servers lack the last four.
const COLUMNS: [&str; 18] = [
    "mapname",
    "zoneid",
    "zonetype",
    "zonetypeid",
    "pointa_x",
    "pointa_y",
    "pointa_z",
    "pointb_x",
    "pointb_y",
    "pointb_z",
    "vis",
    "team",
    "zonegroup",
    "zonename",
    "hookname",
    "targetname",
    "onejumplimit",
    "prespeed",
];
const OLD_COLUMN_COUNT: usize = 14;
const DEFAULT_PRESPEED: f64 = 350.0;

const STOP: u32 = 0;
const START: u32 = 1;
const END: u32 = 2;
const STAGE: u32 = 3;
const CHECKPOINT: u32 = 4;
const SPEED: u32 = 5;
const BACK_TO_START: u32 = 6;
const VALIDATOR: u32 = 7;
const CHECKER: u32 = 8;

pub(super) fn read(text: &str, map: &str) -> Result<Plan, Error> {
    let mut maps = BTreeSet::new();
    let mut staged_tracks = BTreeSet::new();
    let has_rows = rows(text, |row| {
        let name = row.text("mapname").unwrap_or_default().to_ascii_lowercase();
        if row.whole("zonetype") == Ok(STAGE) {
            staged_tracks.insert((name.clone(), row.track()?));
        }
        maps.insert(name);
        Ok(())
    })?;
    if !has_rows {
        return Err(Error::new(format!(
            "found neither JSON nor rows of SurfTimer's table `{TABLE}`"
        )));
    }
    // A file of one map's rows serves that map under any name.
    let map = match maps.first() {
        Some(only) if maps.len() == 1 => only.clone(),
        _ => map.to_ascii_lowercase(),
    };
    let mut plan = Plan::default();
    if !maps.contains(&map) {
        plan.other_maps = maps.into_iter().collect();
        return Ok(plan);
    }
    rows(text, |row| {
        if !(row.text("mapname").unwrap_or_default()).eq_ignore_ascii_case(&map) {
            return Ok(());
        }
        let is_staged = staged_tracks.contains(&(map.clone(), row.track()?));
        row.add_to(&mut plan, is_staged)
    })?;
    Ok(plan)
}

fn rows(text: &str, mut take: impl FnMut(&Row) -> Result<(), String>) -> Result<bool, Error> {
    sql::each_row(text, TABLE, |mut row| {
        let count = row.values.len();
        if row.columns.is_empty() {
            let is_old = count == OLD_COLUMN_COUNT;
            row.columns = &COLUMNS[..if is_old { count } else { COLUMNS.len() }];
        }
        let wanted = row.columns.len();
        let outcome = if count == wanted {
            take(&row)
        } else {
            Err(format!("the row has {count} values for {wanted} columns"))
        };
        outcome.map_err(|cause| Error::at(row.line, cause))
    })
}

impl Row<'_, '_> {
    fn add_to(&self, plan: &mut Plan, is_staged: bool) -> Result<(), String> {
        let role = match self.whole("zonetype")? {
            START => Role::Start {
                speed_limit: self.speed_limit()?,
            },
            END => Role::End,
            STAGE => {
                if self.text("prespeed").is_some() && self.speed_limit()? > 0.0 {
                    plan.ignore("speed limits of stages");
                }
                Role::Stage(self.whole("zonetypeid")? + 2)
            }
            CHECKPOINT if !is_staged => Role::Stage(self.whole("zonetypeid")? + 2),
            BACK_TO_START => Role::Respawn,
            other => {
                plan.ignore(match other {
                    CHECKPOINT => "checkpoints within stages",
                    STOP => "stop zones",
                    SPEED => "speed zones",
                    VALIDATOR => "validator zones",
                    CHECKER => "checker zones",
                    _ => "zones of other types",
                });
                return Ok(());
            }
        };
        plan.add(role, self.track()?, self.region()?)
    }

    fn region(&self) -> Result<Region, String> {
        let hook = self.text("hookname");
        if let Some(name) = hook.filter(|name| !name.eq_ignore_ascii_case("none")) {
            return Ok(Region::named(name));
        }
        let corner = |point: &str| -> Result<_, String> {
            let [x, y, z] = ["x", "y", "z"].map(|axis| self.number(&format!("{point}_{axis}")));
            Ok([x?, y?, z?])
        };
        Region::between(corner("pointa")?, corner("pointb")?)
    }

    fn speed_limit(&self) -> Result<f64, String> {
        let limit =
            (self.text("prespeed")).map_or(Ok(DEFAULT_PRESPEED), |_| self.number("prespeed"));
        Ok(limit?.clamp(0.0, MAX_COORDINATE))
    }

    fn track(&self) -> Result<u32, String> {
        (self.text("zonegroup")).map_or(Ok(0), |_| self.whole("zonegroup"))
    }

    fn whole(&self, column: &str) -> Result<u32, String> {
        whole(column, self.number(column)?)
    }

    fn number(&self, column: &str) -> Result<f64, String> {
        let text = (self.text(column)).ok_or_else(|| format!("the row has no `{column}`"))?;
        number(text)
            .ok_or_else(|| format!("`{column}` should be a number, not `{}`", excerpt(text)))
    }

    fn text(&self, column: &str) -> Option<&str> {
        let index = (self.columns.iter()).position(|name| name.eq_ignore_ascii_case(column))?;
        let value = *self.values.get(index)?;
        (!value.is_empty() && !value.eq_ignore_ascii_case("null")).then_some(value)
    }
}
