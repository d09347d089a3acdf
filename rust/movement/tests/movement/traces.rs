//! The presets against recordings of the games. tests/movement/traces/README.md has the format.

use std::{env, fs};

use glam::{Affine3A, Vec2, Vec3};
use serde_json::Value;
use surf_movement::volumes::{Behavior, Form, Name, Primitive, Scene, Shape};
use surf_movement::{Character, Command, MAP_UNIT, Rules, Tuning};

use crate::place::Place;
use crate::planes::{Planes, Solid};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/movement/traces");
/// The limits, in map units: the games' collision skin with the body's inset, three times the
/// recordings' noise, and one step of Quake 3's rounding on each axis.
const POSITION_LIMIT: f32 = 0.3;
const VELOCITY_LIMIT: f32 = 0.2;
const ROUNDED_VELOCITY_LIMIT: f32 = 1.8;
/// How far along its path a contact inside the skin may come early or late.
const GRAZE: f32 = 1.0;
/// A free run may stray this far, and this share of the distance that it covers.
const DRIFT_LIMIT: (f32, f32) = (4.0, 0.01);

/// A tick's input, and the game's state after it.
struct Row {
    command: Command,
    position: Vec3,
    velocity: Vec3,
    grounded: bool,
    crouched: bool,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32)
}

fn numbers(list: &Value) -> Vec<f32> {
    items(list).filter_map(number).collect()
}

fn in_metres(map: &[f32]) -> Vec3 {
    Vec3::new(-map[1], map[2], -map[0]) * MAP_UNIT
}

fn in_map_units(vector: Vec3) -> Vec3 {
    Vec3::new(-vector.z, -vector.x, vector.y) / MAP_UNIT
}

impl Row {
    fn new(row: &Value) -> Self {
        let row = numbers(row);
        Self {
            command: Command {
                movement: Vec2::new(row[1], -row[0]),
                yaw: row[2].to_radians(),
                pitch: -row[3].to_radians(),
                jump: row[4] != 0.0,
                crouch: row[5] != 0.0,
            },
            position: in_metres(&row[6..]),
            velocity: in_metres(&row[9..]),
            grounded: row[12] != 0.0,
            crouched: row[13] != 0.0,
        }
    }
}

struct Player {
    trace: Value,
    tuning: Tuning,
    solids: Planes,
    scene: Scene,
    character: Character,
}

impl Player {
    fn new(trace: Value) -> Self {
        let preset = trace["preset"].as_str().and_then(Tuning::preset);
        let mut tuning = preset.unwrap_or_else(|| unreachable!("no such preset"));
        tuning.consistent_landings = trace["overrides"]["consistent_landings"] != false;
        let (mut solids, mut scene) = (Planes::default(), Scene::default());
        for (index, brush) in items(&trace["brushes"]).enumerate() {
            let corners = items(&brush["points"]).chain(["min", "max"].map(|end| &brush[end]));
            let corners = corners.filter(|corner| corner.is_array());
            let corners: Vec<_> = corners.map(|corner| in_metres(&numbers(corner))).collect();
            let kind = brush["kind"].as_str().unwrap_or_default();
            if kind.starts_with("solid") {
                solids.0.push(match corners[..] {
                    [a, b] => Solid::block(a.min(b), a.max(b)),
                    _ => Solid::around(&corners),
                });
            }
            let behavior = match kind {
                "solid" => continue,
                "water" => Behavior::Water,
                _ => Behavior::Ladder { normal: None },
            };
            let half_size = (corners[1] - corners[0]).abs() / 2.0;
            let pose = Affine3A::from_translation(corners[0].midpoint(corners[1]));
            let shape = Shape::new(Form::Primitive(Primitive::Box { half_size }), pose);
            let id = scene.insert(Name::new(index.to_string().chars()));
            scene.edit_shapes(id, |shapes| shapes.push(shape));
            if let Some(settings) = scene.settings_mut(id) {
                (settings.active, settings.behavior) = (true, behavior);
            }
        }
        Self {
            trace,
            tuning,
            solids,
            scene,
            character: Character::default(),
        }
    }

    fn step(&mut self, command: Command) {
        let mut place = Place::of(&mut self.solids);
        place.scene = Some(&mut self.scene);
        let delta = number(&self.trace["delta"]).unwrap_or_default();
        let rules = Rules::new(&self.tuning);
        (self.character).step(&command.into(), &rules, delta, &mut place, &mut ());
    }

    fn put(&mut self, row: &Row, offset: Vec3) {
        let state = self.character.state_mut();
        (state.position, state.velocity) = (row.position + offset, row.velocity);
    }

    /// An idle tick finds the ground and the volumes.
    fn start(&mut self, row: &Row) {
        self.character = Character::at(row.position);
        self.step(Command::default());
        self.put(row, Vec3::ZERO);
    }

    fn agrees_with(&self, row: &Row, offset: Vec3) -> bool {
        let state = self.character.state();
        let mut slip = state.velocity - row.velocity;
        let mut velocity_limit = VELOCITY_LIMIT;
        let mut hover = 0.0;
        if row.grounded {
            // The games may hover over their ground, and keep a vertical speed that moves nothing.
            (hover, slip.y) = (self.tuning.ground_probe_distance, 0.0);
            if self.tuning.velocity_rounding > 0.0 {
                velocity_limit = ROUNDED_VELOCITY_LIMIT;
            }
        }
        let limit =
            |name, usual| number(&self.trace["tolerance"][name]).unwrap_or(usual) * MAP_UNIT;
        let is_near = |expected: Vec3| {
            let gap = state.position - expected;
            gap.with_y(gap.y - gap.y.clamp(-hover, 0.0)).length()
                <= limit("position", POSITION_LIMIT)
        };
        // The games stop dead below one unit a second.
        let both_rest = row.velocity == Vec3::ZERO && state.velocity.length() < MAP_UNIT;
        (is_near(row.position) || is_near(row.position + offset))
            && (both_rest || slip.length() <= limit("velocity", velocity_limit))
            && (state.is_grounded(), state.is_crouching()) == (row.grounded, row.crouched)
    }

    /// Runs one tick from the game's own position and velocity, or from a skin's width away.
    fn follows(&mut self, from: &Row, to: &Row) -> bool {
        if self.character.state().is_grounded() != from.grounded {
            self.character.place(from.position);
        }
        let saved = self.character.save(&mut ());
        let facing = surf_movement::view_direction(to.command.yaw, 0.0);
        let sideways = [facing, facing.cross(Vec3::Y), Vec3::Y].map(|axis| axis * POSITION_LIMIT);
        let ahead = from.velocity.normalize_or_zero() * GRAZE;
        let offsets = [ahead].into_iter().chain(sideways);
        let offsets = offsets.flat_map(|offset| [offset * MAP_UNIT, -offset * MAP_UNIT]);
        // After a miss, the next tick goes on from the plain try.
        let mut tries = [Vec3::ZERO].into_iter().chain(offsets).chain([Vec3::ZERO]);
        tries.any(|offset| {
            assert_eq!(self.character.restore(&saved, &mut ()), Ok(()));
            self.put(from, offset);
            self.step(to.command);
            self.agrees_with(to, offset)
        })
    }

    /// Each tick that is wrong, and a free run that strays.
    fn faults(&mut self) -> Vec<String> {
        let rows: Vec<Row> = items(&self.trace["ticks"]).map(Row::new).collect();
        let mut faults = Vec::new();
        self.start(&rows[0]);
        for (tick, to) in rows.iter().enumerate().skip(1) {
            if !self.follows(&rows[tick - 1], to) {
                let body = self.character.state();
                let [game, body] = [
                    (to.position, to.velocity, to.grounded, to.crouched),
                    (
                        body.position,
                        body.velocity,
                        body.is_grounded(),
                        body.is_crouching(),
                    ),
                ]
                .map(|(at, velocity, grounded, crouched)| {
                    let [at, velocity] = [at, velocity].map(in_map_units);
                    format!("{at:.2} {velocity:.2} {grounded} {crouched}")
                });
                faults.push(format!("tick {tick}: game {game}, body {body}"));
            }
        }

        self.start(&rows[0]);
        let (mut drift, mut allowed) = (0.0_f32, DRIFT_LIMIT.0 * MAP_UNIT);
        for (tick, row) in rows.iter().enumerate().skip(1) {
            self.step(row.command);
            // A step that is climbed one tick early or late is no drift.
            let around = rows[tick - 1..].iter().take(3);
            let gaps = around.map(|row| row.position.distance(self.character.state().position));
            drift = drift.max(gaps.fold(f32::MAX, f32::min));
            allowed += DRIFT_LIMIT.1 * row.position.distance(rows[tick - 1].position);
        }
        if drift > allowed {
            faults.push(format!("a free run strays {:.1} u", drift / MAP_UNIT));
        }
        faults
    }
}

fn traces() -> Vec<(String, Value)> {
    let files = fs::read_dir(FOLDER).into_iter().flatten().flatten();
    let read = files.filter_map(|file| {
        let name = file.file_name().to_str()?.strip_suffix(".json")?.to_owned();
        let trace = serde_json::from_slice(&fs::read(file.path()).ok()?);
        Some((name, trace.unwrap_or_default()))
    });
    let mut traces: Vec<_> = read.collect();
    traces.sort_by(|a, b| a.0.cmp(&b.0));
    traces
}

/// `SURF_TRACE=PART_OF_A_NAME` runs only those traces, and lists every wrong tick.
#[test]
fn every_preset_follows_its_game_tick_by_tick() {
    let only = env::var("SURF_TRACE").ok();
    let shown = if only.is_some() { usize::MAX } else { 3 };
    let (mut played, mut report) = (0, Vec::new());
    for (name, trace) in traces() {
        if only.as_ref().is_none_or(|part| name.contains(part)) {
            played += 1;
            let faults = Player::new(trace).faults();
            if !faults.is_empty() {
                let first = faults[..shown.min(faults.len())].join("\n  ");
                report.push(format!("{name}, {} faults:\n  {first}", faults.len()));
            }
        }
    }
    let (differing, report) = (report.len(), report.join("\n"));
    assert!(
        played > 0 && differing == 0,
        "{report}\n{differing} of {played} differ"
    );
}
