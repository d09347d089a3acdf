//! The parts that do something to the player: hazards, catapults, slick ground and their kin.

use glam::DVec3;
use surf_movement::logic::{Axis, Change, Kind, On, Order, Part, Point, SpeedChange, Wire};

use super::Wirer;
use crate::entities::triggers;
use crate::model::level::{Behavior, Exit, Placement};
use crate::model::{Entity, Game, Medium, forward};

const HEALTH: f64 = 100.0;
/// Damage that would take longer than this to kill, in seconds, is no hazard.
const LONGEST_DYING: f64 = 60.0;
/// The seconds between two firings of a trigger that has no `wait` of its own.
const REFIRE: f32 = 0.5;

/// Whether a trigger needs a part even if nothing names it and it names nothing.
pub(super) fn acts_on_touch(entity: &Entity, class: &str) -> bool {
    matches!(
        class,
        "trigger_hurt"
            | "trigger_catapult"
            | "trigger_once"
            | "func_friction"
            | "trigger_momentum_slide"
    ) || sets_checkpoint(class)
        || is_lava(entity)
        || triggers::leads_to_checkpoint(entity, class)
        || triggers::keeps_only_a_fall(entity, class)
}

fn sets_checkpoint(class: &str) -> bool {
    let kind = class.strip_prefix("trigger_momentum_");
    matches!(kind, Some("progress" | "timer_checkpoint" | "timer_stage"))
}

fn is_lava(entity: &Entity) -> bool {
    entity.get("skin") == Some("-5") && entity.class().starts_with("func_")
}

impl Wirer<'_, '_, '_> {
    pub(super) fn sensor(&mut self, source: usize, class: &str, id: u32) -> Part {
        let entity = self.source(source);
        let usual_wait = if self.level.game == Game::Quake3 {
            0.5
        } else {
            0.2
        };
        let wait = match class {
            "trigger_once" | "trigger_secret" => None,
            "trigger_multiple" => {
                Some(self.number_or(entity, "wait", usual_wait) as f32).filter(|wait| *wait >= 0.0)
            }
            _ => Some(REFIRE),
        };
        // DeFRaG's timers and teleports are volumes of their own, which must work in every run.
        let mut part = Part::new(Kind::Sensor {
            wait: wait.or(self.level.sites[source].has_behavior.then_some(f32::MAX)),
        });
        part.starts_off = self.level.starts_off(entity, class);
        if self.level.sites[source].has_hard_filter {
            part.filter =
                (entity.get("filtername")).and_then(|name| self.part_of(self.level.find(name)?));
        }
        let mut on_entering = |change| part.wires.push(Wire::to_player(On::Entered, change));
        match class {
            "trigger_hurt" => part.wires = self.hurt(entity, id),
            "trigger_catapult" => (part.wires).extend(
                self.catapult(entity)
                    .map(|it| Wire::to_player(On::Triggered, it)),
            ),
            "func_friction" => {
                part.friction =
                    Some(self.number(entity, "modifier").unwrap_or(100.0).max(0.0) as f32 / 100.0)
            }
            "trigger_momentum_slide" => part.friction = Some(0.0),
            _ if is_lava(entity) => on_entering(Change::Hazard),
            _ if sets_checkpoint(class) => {
                let (feet, forward) = self.checkpoint(source);
                on_entering(Change::SetCheckpoint { feet, forward });
            }
            _ if triggers::leads_to_checkpoint(entity, class) => {
                let stops = entity.is_on("stop") || entity.get("mode") == Some("1");
                on_entering(Change::ToCheckpoint { stops });
            }
            _ if triggers::keeps_only_a_fall(entity, class) => on_entering(Change::KeepFall),
            _ => {}
        }
        part
    }

    /// The player is returned when the damage would have added up to their health.
    fn hurt(&mut self, entity: &Entity, id: u32) -> Vec<Wire> {
        const SLOW: u32 = 16;
        let (hit, interval) = match self.level.game {
            Game::Source => (self.number(entity, "damage").unwrap_or(10.0) / 2.0, 0.5),
            Game::GoldSrc => (self.number(entity, "dmg").unwrap_or(10.0) / 2.0, 0.5),
            Game::Quake => (self.number_or(entity, "dmg", 5.0), 1.0),
            _ => (
                self.number_or(entity, "dmg", 5.0),
                if entity.has_flag(SLOW) { 1.0 } else { 0.1 },
            ),
        };
        let dying = ((HEALTH / hit).ceil() - 1.0) * interval;
        let hazard = |event| Wire::to_player(event, Change::Hazard);
        if hit <= 0.0 || dying > LONGEST_DYING {
            return Vec::new();
        } else if dying == 0.0 {
            return vec![hazard(On::Entered)];
        }
        // The fuse is a part of its own, so that leaving cancels nothing else.
        const BURNT: u8 = u8::MAX;
        let mut fuse = Part::new(Kind::Relay);
        (fuse.wires)
            .push(Wire::new(On::Triggered, vec![id], Order::User(BURNT)).after(dying as f32));
        let fuse = self.add(fuse);
        vec![
            Wire::new(On::Entered, vec![fuse], Order::Trigger),
            Wire::new(On::Left, vec![fuse], Order::Cancel),
            hazard(On::User(BURNT)),
        ]
    }

    fn catapult(&mut self, entity: &Entity) -> Option<Change> {
        let speed = self.number_or(entity, "playerspeed", 450.0);
        if entity.is_on("onlyvelocitycheck") {
            return None;
        }
        let target =
            (entity.get("launchtarget")).and_then(|_| self.level.target(entity, "launchtarget"));
        Some(match target {
            Some(target) => Change::Throw {
                at: self.point(self.level.sites[target].origin),
                speed: self.level.space.length(speed.abs()),
            },
            None => {
                let angles = self.level.report.vector(entity, "launchdirection");
                Change::SetVelocity(self.point(forward(angles.unwrap_or_default()) * speed))
            }
        })
    }

    /// The middle of the trigger's floor.
    fn checkpoint(&mut self, source: usize) -> (Point, Point) {
        let site = &self.level.sites[source];
        let feet = (site.bounds).map_or(site.origin, |it| it.center().with_z(it.min.z + 1.0));
        let angles = self.level.report.vector(self.source(source), "lookangles");
        facing(self.level.space.placement(feet, angles.unwrap_or_default()))
    }

    /// A relay that changes the player.
    pub(super) fn actor(&mut self, source: usize, class: &str) -> Part {
        let entity = self.source(source);
        let change = match class {
            "target_kill" => Some(Change::Hazard),
            "target_speed" => Some(Change::Speed(self.speed_change(entity))),
            "target_push" => self
                .level
                .target_push(source)
                .map(|velocity| Change::SetVelocity(velocity.into())),
            "target_teleporter" => match self.level.game_teleport(entity) {
                Behavior::Teleport {
                    destination: Some(to),
                    exit: Exit::Redirect(speed),
                    ..
                } => Some(self.teleport(to, Some(speed))),
                _ => None,
            },
            "point_teleport" => {
                let moves_player = entity
                    .get("target")
                    .is_some_and(crate::entities::outputs::is_player);
                moves_player.then(|| self.teleport(self.level.slots[source], None))
            }
            _ => None,
        };
        let mut part = Part::new(Kind::Relay);
        (part.wires).extend(change.map(|change| Wire::to_player(On::Triggered, change)));
        part
    }

    fn teleport(&self, node: usize, speed: Option<f32>) -> Change {
        let (feet, forward) = facing(self.level.entities[node].placement);
        Change::Teleport {
            feet,
            forward,
            speed,
        }
    }

    /// DeFRaG's. Its flags name each way along each axis.
    fn speed_change(&mut self, entity: &Entity) -> SpeedChange {
        const PERCENTAGE: u32 = 1;
        const ADDS: u32 = 2;
        const FIRST_WAY: u32 = 4;
        const LAUNCHES: u32 = 256;
        let (space, launches) = (self.level.space, entity.has_flag(LAUNCHES));
        let axis = |(number, axis): (u32, DVec3)| {
            let [ahead, back] = [0, 1].map(|way| entity.has_flag(FIRST_WAY << (2 * number + way)));
            let is_one_way = ahead != back;
            let direction = space.direction(if ahead { axis } else { -axis }).into();
            (is_one_way || ahead && !launches).then_some(Axis {
                direction,
                is_one_way,
            })
        };
        let (speed, is_multiple) = (
            self.number(entity, "speed").unwrap_or(100.0),
            entity.has_flag(PERCENTAGE),
        );
        SpeedChange {
            axes: (0..).zip(DVec3::AXES).filter_map(axis).collect(),
            speed: if is_multiple {
                speed as f32 / 100.0
            } else {
                space.length(speed)
            },
            is_multiple,
            adds: entity.has_flag(ADDS),
            launches,
        }
    }

    /// Lava and slick ground, which are brushes and not entities. One part serves all of each.
    pub(super) fn add_fills(&mut self) {
        for medium in [Medium::Lava, Medium::Slick] {
            let fills = self.level.fills.iter().filter(|fill| fill.1 == medium);
            let nodes: Vec<usize> = fills.map(|fill| fill.0).collect();
            if nodes.is_empty() {
                continue;
            }
            let mut part = Part::new(Kind::Sensor { wait: Some(REFIRE) });
            match medium {
                Medium::Lava => part
                    .wires
                    .push(Wire::to_player(On::Entered, Change::Hazard)),
                _ => part.friction = Some(0.0),
            }
            let id = self.add(part);
            (self.logic.nodes).extend(nodes.into_iter().map(|node| (node, id)));
        }
    }
}

fn facing(Placement { position, rotation }: Placement) -> (Point, Point) {
    (position.into(), (rotation * glam::Vec3::NEG_Z).into())
}
