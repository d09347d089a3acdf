//! Doors, buttons and lifts, and the things that turn, bob or carry at a steady pace.

use std::f32::consts::TAU;

use glam::{DVec3, Vec3};
use surf_movement::logic::{Key, Kind, On, Order, Part, Route, Touch, Wire};

use super::roles::Role;
use super::{Wirer, seconds};
use crate::model::{Bounds, Entity, Game, forward, level};

/// Map units from the eyes within which the use key presses something, or stands in for a shot.
const ARM: f64 = 96.0;
pub(super) const SHOT: f64 = 2048.0;
/// Map units around one of the Quake games' doors in which a player opens it.
const FIELD: DVec3 = DVec3::new(60.0, 60.0, 8.0);
/// Each such volume counts as a physics body. Further doors open by touch.
const MAX_FIELDS: usize = 1024;

const STARTS_OPEN: u32 = 1;
const REVERSED: u32 = 2;
const TOGGLES: u32 = 32;
const LOCKED: u32 = 2048;

impl Wirer<'_, '_, '_> {
    pub(super) fn door(&mut self, source: usize, class: &str, role: Role, id: u32) -> Part {
        let (entity, game) = (self.source(source), self.level.game);
        let is_prop = class.starts_with("prop_");
        let usual_wait = match (role, game) {
            (Role::Slider, _) => -1.0,
            (Role::Button, Game::Source | Game::GoldSrc | Game::Quake2) => 3.0,
            (Role::Button, _) => 1.0,
            (_, Game::Source | Game::GoldSrc) if role == Role::Door => 4.0,
            (_, Game::Quake3) => 2.0,
            _ => 3.0,
        };
        let wait = match is_prop {
            true => self.number(entity, "returndelay").unwrap_or(-1.0),
            false => self.number(entity, "wait").unwrap_or(usual_wait),
        };
        let wait = match (role, game) {
            _ if wait != 0.0 => wait,
            (Role::Button, Game::Source | Game::GoldSrc) => 1.0,
            (_, Game::Source | Game::GoldSrc) => wait,
            _ => usual_wait,
        };
        let toggles = is_prop || game != Game::Quake3 && entity.has_flag(TOGGLES);
        let (route, start) = match role {
            Role::Slider => self.slider_route(entity),
            Role::Lift => (self.lift_route(source), 0.0),
            _ => (
                self.door_route(source, class, role),
                f32::from(entity.is_on("spawnpos")),
            ),
        };
        let wait = (wait >= 0.0 && (is_prop || !toggles)).then_some(wait as f32);
        let mut part = Part::new(Kind::Door {
            wait,
            toggles,
            start,
        });
        part.route = route;
        part.starts_locked = game == Game::Source && entity.has_flag(LOCKED);
        let (touch, reach) = presses(entity, class, role, game);
        (part.touch, part.reach) = (touch, self.level.space.length(reach));
        let is_quake = !matches!(game, Game::Source | Game::GoldSrc);
        if is_quake && role == Role::Door && touch == Touch::Any {
            self.add_field(source, id);
        }
        part
    }

    fn door_route(&mut self, source: usize, class: &str, role: Role) -> Route {
        const STILL: u32 = 1;
        const ABOUT_X: u32 = 64;
        const ABOUT_Y: u32 = 128;
        let (entity, game) = (self.source(source), self.level.game);
        let is_valve = matches!(game, Game::Source | Game::GoldSrc);
        let (usual_speed, usual_lip) = match (role, game) {
            (Role::Button, _) => (40.0, 4.0),
            (_, Game::Quake3) => (400.0, 8.0),
            _ => (100.0, if is_valve { 0.0 } else { 8.0 }),
        };
        let speed = self.number_or(entity, "speed", usual_speed);
        let route = if class.contains("rot") {
            let is_prop = class.starts_with("prop_");
            let degrees = self.number_or(entity, "distance", 90.0);
            let axis = if is_prop {
                DVec3::Z
            } else {
                axis_by_flags(entity, ABOUT_X, ABOUT_Y)
            };
            let end = Key::new(
                seconds(degrees, speed),
                Vec3::ZERO,
                degrees.to_radians() as f32,
            );
            self.about_origin(source, Route::to(end), axis)
        } else if role == Role::Button && is_valve && entity.has_flag(STILL) {
            Route::to(Key::default())
        } else {
            let direction = self.move_direction(entity);
            // The Quake games measure a model one unit larger on every side.
            let size = self.size(source) + if is_valve { 0.0 } else { 2.0 };
            let distance = direction.abs().dot(size) - self.number_or(entity, "lip", usual_lip);
            self.straight(direction * distance, speed)
        };
        let is_inverted = role == Role::Door
            && entity.has_flag(STARTS_OPEN)
            && class.starts_with("func_door")
            && class != "func_door_secret";
        if is_inverted { route.reversed() } else { route }
    }

    /// A lift is built at the top, and rests at the bottom.
    fn lift_route(&mut self, source: usize) -> Route {
        let entity = self.source(source);
        let usual_height = self.size(source).z - self.number_or(entity, "lip", 8.0);
        let height = self.number_or(entity, "height", usual_height);
        let usual_speed = if self.level.game == Game::Quake3 {
            200.0
        } else {
            150.0
        };
        let speed = self.number_or(entity, "speed", usual_speed);
        self.straight(DVec3::NEG_Z * height, speed).reversed()
    }

    /// With the share of its travel at which it is built.
    fn slider_route(&mut self, entity: &Entity) -> (Route, f32) {
        let travel = self.move_direction(entity) * self.number_or(entity, "movedistance", 100.0);
        let start = self.number_or(entity, "startposition", 0.0).clamp(0.0, 1.0);
        let speed = self.number_or(entity, "speed", 100.0);
        let mut route = self.straight(travel, speed);
        for (key, share) in route.keys.iter_mut().zip([-start, 1.0 - start]) {
            key.offset = self.point(travel * share);
        }
        (route, start as f32)
    }

    fn add_field(&mut self, source: usize, door: u32) {
        /// A door stays open while the player is near.
        const RETRIGGER: f32 = 0.1;
        let site = &self.level.sites[source];
        let Some(Bounds { min, max }) = site.bounds.filter(|_| self.fields < MAX_FIELDS) else {
            return;
        };
        self.fields += 1;
        let field = Bounds {
            min: min - FIELD,
            max: max + FIELD,
        };
        let shapes = vec![field.to_box(field.center(), self.level.space)];
        let node =
            (self.level).add_volume("door_field", field.center(), level::Behavior::Plain, shapes);
        let mut part = Part::new(Kind::Sensor {
            wait: Some(RETRIGGER),
        });
        let toggles = self.source(source).has_flag(TOGGLES);
        let event = if toggles { On::Entered } else { On::Triggered };
        part.wires
            .push(Wire::new(event, vec![door], Order::Trigger));
        let id = self.add(part);
        self.logic.nodes.push((node, id));
    }

    pub(super) fn steady_mover(&mut self, source: usize, role: Role) -> Part {
        const STARTS_ON: u32 = 1;
        const ABOUT_X: u32 = 4;
        const ABOUT_Y: u32 = 8;
        const NO_PUSH: u32 = 1;
        let (entity, game) = (self.source(source), self.level.game);
        if role == Role::Conveyor {
            let speed = if entity.has_flag(NO_PUSH) {
                0.0
            } else {
                self.full_speed(source)
            };
            let velocity = self.move_direction(entity) * speed;
            let velocity = self.point(velocity);
            return Part::new(Kind::Conveyor { velocity });
        }
        let mut part = Part::new(Kind::Runner {
            pace: 1.0,
            starts_moving: game == Game::Quake3 || entity.has_flag(STARTS_ON),
        });
        part.route = if role == Role::Bobber {
            self.bobbing_route(entity)
        } else {
            let speed = self.full_speed(source);
            let turn = Key::new(
                seconds(360.0, speed),
                Vec3::ZERO,
                TAU.copysign(speed as f32),
            );
            self.about_origin(
                source,
                Route::to(turn),
                axis_by_flags(entity, ABOUT_X, ABOUT_Y),
            )
        }
        .looped();
        part
    }

    fn bobbing_route(&mut self, entity: &Entity) -> Route {
        const STEPS: u32 = 32;
        const ALONG_X: u32 = 1;
        const ALONG_Y: u32 = 2;
        let axis = match (entity.has_flag(ALONG_X), entity.has_flag(ALONG_Y)) {
            (true, _) => DVec3::X,
            (_, true) => DVec3::Y,
            _ => DVec3::Z,
        };
        let (height, phase) = (
            self.number_or(entity, "height", 32.0),
            self.number_or(entity, "phase", 0.0),
        );
        let period = self.number_or(entity, "speed", 4.0).abs();
        let key = |step| {
            let share = f64::from(step) / f64::from(STEPS);
            let offset = axis * height * ((share - phase) * std::f64::consts::TAU).sin();
            Key::new(
                (share * period) as f32,
                self.level.space.vector(offset),
                0.0,
            )
        };
        Route {
            keys: (0..=STEPS).map(key).collect(),
            ..Route::default()
        }
    }

    /// In map units or degrees a second. Orders that set a speed give a share of it.
    pub(super) fn full_speed(&mut self, source: usize) -> f64 {
        let entity = self.source(source);
        let key = match (self.level.game, entity.class().as_str()) {
            (Game::Source, "func_rotating") => "maxspeed",
            (Game::Source, "func_tracktrain" | "func_tanktrain") => "startspeed",
            _ => "speed",
        };
        self.number_or(entity, key, 100.0)
    }

    fn straight(&self, travel: DVec3, speed: f64) -> Route {
        Route::to(Key::new(
            seconds(travel.length(), speed),
            self.level.space.vector(travel),
            0.0,
        ))
    }

    pub(super) fn about_origin(&self, source: usize, route: Route, axis: DVec3) -> Route {
        let space = self.level.space;
        route.about(
            space.vector(self.level.sites[source].origin),
            space.direction(axis),
        )
    }

    fn move_direction(&mut self, entity: &Entity) -> DVec3 {
        let direction = match self.level.report.vector(entity, "movedir") {
            Some(angles) if self.level.game == Game::Source => forward(angles),
            _ => self.level.report.direction(entity),
        };
        // Or a right angle's rounding would lift a door off its floor.
        direction.map(|part| if part.abs() < 1e-9 { 0.0 } else { part })
    }

    fn size(&self, source: usize) -> DVec3 {
        (self.level.sites[source].bounds).map_or(DVec3::ZERO, Bounds::size)
    }
}

fn axis_by_flags(entity: &Entity, about_x: u32, about_y: u32) -> DVec3 {
    let axis = match (entity.has_flag(about_x), entity.has_flag(about_y)) {
        (true, _) => DVec3::X,
        (_, true) => DVec3::Y,
        _ => DVec3::Z,
    };
    if entity.has_flag(REVERSED) {
        -axis
    } else {
        axis
    }
}

/// Which contacts press it, and from how many map units the use key does.
fn presses(entity: &Entity, class: &str, role: Role, game: Game) -> (Touch, f64) {
    let flag = |flags| entity.has_flag(flags);
    let is_named = entity.get("targetname").is_some();
    let hears_damage =
        (entity.outputs.iter()).any(|(event, _)| event.eq_ignore_ascii_case("ondamaged"));
    let is_shot = entity.is_on("health");
    let (by_touch, by_use, by_shot) = match (role, game) {
        (Role::Lift, _) => return (Touch::Top, 0.0),
        (Role::Slider, _) => (false, false, false),
        (Role::Door, _) if class.starts_with("prop_") => (false, true, false),
        (Role::Door, _) if class == "func_door_secret" => (false, false, true),
        (Role::Door, Game::Source) => (flag(1024), flag(256), false),
        (Role::Door, Game::GoldSrc) => (!is_named && !flag(256), flag(256), false),
        (Role::Door, _) => (!is_named && !is_shot, false, is_shot),
        (_, Game::Source) => (flag(256), flag(1024), flag(512) || hears_damage),
        (_, Game::GoldSrc) => (flag(256), !flag(256), is_shot),
        _ => (!is_shot, !is_shot, is_shot),
    };
    let reach = match (by_shot, by_use) {
        (true, _) => SHOT,
        (_, true) => ARM,
        _ => 0.0,
    };
    (if by_touch { Touch::Any } else { Touch::Never }, reach)
}
