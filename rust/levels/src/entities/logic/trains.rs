//! Trains, and the chains of points that they follow.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use glam::DVec3;
use surf_movement::logic::{Key, Kind, On, Order, Part, Route, Wire};

use super::{Wirer, seconds};
use crate::model::{Bounds, Entity, Game};

/// Map units before a corner in which a train on a track turns to its next heading.
const TURNING_DISTANCE: f64 = 64.0;

impl Wirer<'_, '_, '_> {
    pub(super) fn train(&mut self, source: usize, class: &str, id: u32) -> Part {
        const STARTS_ON: u32 = 1;
        let (entity, game) = (self.source(source), self.level.game);
        let (on_track, full_speed) = (class != "func_train", self.full_speed(source));
        let first_speed = match (on_track, game) {
            (true, Game::Source) => self.number_or(entity, "speed", 0.0),
            (true, _) => self.number_or(entity, "startspeed", 0.0),
            (_, Game::Quake3) => full_speed,
            (_, Game::Quake2) if entity.has_flag(STARTS_ON) => full_speed,
            _ => entity.get("targetname").map_or(full_speed, |_| 0.0),
        };
        let starts_moving = first_speed != 0.0;
        let pace = if starts_moving {
            (first_speed / full_speed).clamp(-1e3, 1e3)
        } else {
            1.0
        };
        let mut part = Part::new(Kind::Runner {
            pace: pace as f32,
            starts_moving,
        });
        let (stops, loops_to) = self.path(entity);
        let route = self.route(source, &stops, loops_to, on_track);
        part.route = self.about_origin(source, route, DVec3::Z);
        for &stop in stops.iter().filter(|_| on_track) {
            self.trains_at.entry(stop).or_default().push(source);
            let speed = self.number_or(self.source(stop), "speed", 0.0);
            if let Some(point) = self.part_of(stop).filter(|_| speed != 0.0) {
                let order = Order::SetSpeed(Some((speed / full_speed).clamp(-1e3, 1e3) as f32));
                (self.part_mut(point).wires).push(Wire::new(On::Passed, vec![id], order));
            }
        }
        part
    }

    /// The sources along it, and which of those follows the last.
    fn path(&mut self, train: &Entity) -> (Vec<usize>, Option<usize>) {
        let (mut stops, mut places) = (Vec::new(), HashMap::new());
        let mut next = train
            .get("target")
            .and_then(|_| self.level.target(train, "target"));
        while let Some(stop) = next.filter(|_| self.links_left > 0) {
            let entity = self.source(stop);
            if !entity.class().starts_with("path_") {
                break;
            }
            if let Some(&place) = places.get(&stop) {
                return (stops, Some(place));
            }
            places.insert(stop, stops.len());
            stops.push(stop);
            (self.level.used[stop], self.links_left) = (true, self.links_left - 1);
            next = entity.get("target").and_then(|name| self.level.find(name));
        }
        (stops, None)
    }

    fn route(
        &mut self,
        train: usize,
        stops: &[usize],
        loops_to: Option<usize>,
        on_track: bool,
    ) -> Route {
        const NEVER_TURNS: u32 = 16;
        let (entity, game, space) = (self.source(train), self.level.game, self.level.space);
        let anchor = self.anchor(train, on_track);
        let turns =
            on_track && !entity.has_flag(NEVER_TURNS) && entity.get("orientationtype") != Some("0");
        // GoldSrc's trains are built facing backwards.
        let built_yaw = if game == Game::GoldSrc { PI } else { 0.0 };
        let visits: Vec<usize> = (0..stops.len()).chain(loops_to).collect();
        let (mut route, mut times) = (Route::default(), Vec::new());
        let (mut speed, mut time, mut yaw) = (self.full_speed(train), 0.0, None);
        for (visit, &place) in visits.iter().enumerate() {
            let (stop, at) = (
                self.source(stops[place]),
                self.level.sites[stops[place]].origin,
            );
            let next = visits.get(visit + 1).copied();
            let after =
                (next.or_else(|| visits.get(loops_to? + 1).copied())).map(|next| stops[next]);
            let way = after.map_or(DVec3::ZERO, |after| self.level.sites[after].origin - at);
            if turns && way.truncate().length() > 1.0 {
                let heading = way.y.atan2(way.x) - built_yaw;
                yaw = Some(yaw.map_or(heading, |yaw: f64| {
                    yaw + (heading - yaw + PI).rem_euclid(TAU) - PI
                }));
            }
            let key = |time, at: DVec3| {
                Key::new(time, space.vector(at - anchor), yaw.unwrap_or(0.0) as f32)
            };
            let wait = if on_track {
                0.0
            } else {
                self.number_or(stop, "wait", 0.0)
            };
            let waits_for_order =
                !on_track && matches!(game, Game::GoldSrc | Game::Source) && stop.has_flag(1);
            times.push(time);
            route.keys.push(Key {
                halts: visit > 0 && (wait < 0.0 && game != Game::Quake || waits_for_order),
                tells: self.part_of(stops[place]),
                ..key(time, at)
            });
            let Some(after) = after.filter(|_| next.is_some()) else {
                break;
            };
            if wait > 0.0 {
                time += wait as f32;
                route.keys.push(key(time, at));
            }
            if !on_track {
                speed = self.number_or(stop, "speed", speed);
            }
            let length = if jumps_to(self.source(after), on_track, game) {
                0.0
            } else {
                way.length()
            };
            if turns && length > TURNING_DISTANCE {
                let straight = length - TURNING_DISTANCE;
                route.keys.push(key(
                    time + seconds(straight, speed),
                    at + way * (straight / length),
                ));
            }
            time += seconds(length, speed);
        }
        route.loops_to = loops_to.and_then(|place| times.get(place).copied());
        route
    }

    /// The point of the train, as it is built, that goes through the points of its path.
    fn anchor(&mut self, train: usize, on_track: bool) -> DVec3 {
        let height = self.number_or(self.source(train), "height", 0.0);
        let site = &self.level.sites[train];
        let corner_or_middle = match self.level.game {
            _ if on_track => return site.origin - DVec3::Z * height,
            Game::Quake3 => None,
            Game::Quake | Game::Quake2 => site.bounds.map(|bounds| bounds.min),
            Game::GoldSrc | Game::Source => site.bounds.map(Bounds::center),
        };
        corner_or_middle.unwrap_or(site.origin)
    }
}

/// Whether a train gets to this point at once.
fn jumps_to(stop: &Entity, on_track: bool, game: Game) -> bool {
    match (on_track, game) {
        (true, Game::Source) => stop.has_flag(16),
        (false, Game::Source | Game::GoldSrc) => stop.has_flag(2),
        (false, Game::Quake2) => stop.has_flag(1),
        _ => false,
    }
}
