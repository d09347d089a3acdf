//! What each game's triggers do to a player.

use glam::DVec3;

use super::outputs::gravity_scale;
use super::timer;
use super::translator::Translator;
use crate::model::level::{Behavior, Exit};
use crate::model::{Entity, Game, forward};

const QUAKE_EXIT_SPEED: f64 = 300.0;
const QUAKE3_EXIT_SPEED: f64 = 400.0;
const QUAKE_PUSH_SPEED: f64 = 1000.0;
const QUAKE_PUSH_FACTOR: f64 = 10.0;

/// Momentum Mod's teleport to the last checkpoint, which only a circuit can follow.
pub(super) fn leads_to_checkpoint(entity: &Entity, class: &str) -> bool {
    let kind = class.strip_prefix("trigger_momentum_teleport_");
    matches!(kind, Some("checkpoint" | "progress")) && entity.get("target").is_none()
}

pub(super) fn keeps_only_a_fall(entity: &Entity, class: &str) -> bool {
    class.contains("teleport") && velocity_mode(entity) == Some("2")
}

/// Momentum Mod's, under its newer or its older key: 1 stops, 2 keeps only a fall, and 3 redirects.
fn velocity_mode<'a>(teleport: &Entity<'a>) -> Option<&'a str> {
    let is_older = teleport.class().starts_with("trigger_momentum_");
    teleport.get(if is_older { "mode" } else { "velocitymode" })
}

impl Translator<'_, '_> {
    /// Whether the trigger's flags leave players out.
    pub(super) fn ignores_players(&self, entity: &Entity, class: &str) -> bool {
        const SOURCE_PLAYERS_OR_ALL: u32 = 1 | 64;
        match (self.game, class) {
            (Game::Source, "trigger_gravity") => false,
            (Game::Source, _) if class.starts_with("trigger_") && !class.contains("_timer_") => {
                entity.get("spawnflags").is_some() && !entity.has_flag(SOURCE_PLAYERS_OR_ALL)
            }
            (Game::GoldSrc, "trigger_teleport" | "trigger_multiple" | "trigger_once") => {
                entity.has_flag(2)
            }
            (Game::GoldSrc, "trigger_hurt") => entity.has_flag(8),
            // It is for spectators.
            (Game::Quake3, "trigger_teleport") => entity.has_flag(1),
            _ => false,
        }
    }

    /// Whether the trigger waits for something to switch it on.
    pub(super) fn starts_off(&self, entity: &Entity, class: &str) -> bool {
        let by_game = match (self.game, class) {
            (Game::GoldSrc, "trigger_push" | "trigger_hurt") => entity.has_flag(2),
            (Game::Quake2 | Game::Quake3, "trigger_hurt") => entity.has_flag(1),
            // A targeted teleport waits to be fired, usually to bring in monsters.
            (Game::Quake, "trigger_teleport") => self.firers_of(entity) > 0,
            _ => false,
        };
        by_game || entity.is_on("startdisabled")
    }

    pub(super) fn by_class(&mut self, entity: &Entity, class: &str) -> Option<Behavior> {
        let report = &mut *self.report;
        Some(match class {
            _ if self.extras.runs_logic && leads_to_checkpoint(entity, class) => return None,
            "trigger_teleport" | "misc_teleporter" => self.game_teleport(entity),
            "trigger_momentum_teleport" | "trigger_momentum_teleport_checkpoint" => {
                let exit = match entity.is_on("stop") {
                    true => Exit::Stop,
                    false => self.source_exit(entity),
                };
                self.teleport(entity, exit, entity.get("resetang") != Some("0"))
            }
            "surf_teleport" => self.own_teleport(entity),
            "trigger_push" => self.game_push(entity)?,
            "trigger_momentum_push" => self.momentum_push(entity),
            "surf_push" if entity.is_on("impulse") => {
                Behavior::Impulse(self.along_angles(entity, 800.0))
            }
            "surf_push" => Behavior::Push(self.along_angles(entity, 800.0)),
            "surf_jump_pad" if entity.get("target").is_some() => self.arc(entity, false)?,
            // An editor saves no key that is at its default, and this one's is up.
            "surf_jump_pad" if entity.get("angles").or(entity.get("angle")).is_none() => {
                Behavior::Launch(self.along(entity, DVec3::Z, "speed", 600.0))
            }
            "surf_jump_pad" => Behavior::Launch(self.along_angles(entity, 600.0)),
            "trigger_gravity" => Behavior::Gravity {
                scale: gravity_scale(report.number(entity, "gravity").unwrap_or(1.0)),
                is_kept: true,
            },
            "surf_gravity" => {
                let scale = report.number(entity, "gravity").unwrap_or(0.5) as f32;
                Behavior::Gravity {
                    scale,
                    is_kept: entity.is_on("keep"),
                }
            }
            "func_ladder" | "surf_ladder" => Behavior::Ladder,
            "func_water" | "func_water_analog" | "surf_water" => Behavior::Water,
            "surf_volume" => Behavior::Plain,
            _ => timer::from_class(entity, class, self.space, report)?,
        })
    }

    pub(super) fn game_teleport(&mut self, entity: &Entity) -> Behavior {
        const SOURCE_KEEPS_VIEW: u32 = 32;
        let space = self.space;
        let exit = match self.game {
            Game::Quake => Exit::Redirect(space.length(QUAKE_EXIT_SPEED)),
            Game::Quake3 => Exit::Redirect(space.length(QUAKE3_EXIT_SPEED)),
            Game::Quake2 | Game::GoldSrc => Exit::Stop,
            Game::Source => self.source_exit(entity),
        };
        self.teleport(
            entity,
            exit,
            !(self.game == Game::Source && entity.has_flag(SOURCE_KEEPS_VIEW)),
        )
    }

    fn source_exit(&mut self, entity: &Entity) -> Exit {
        match velocity_mode(entity) {
            Some("2") if self.extras.runs_logic => Exit::Keep,
            Some("1" | "2") => Exit::Stop,
            Some("3") => {
                let speed = self.report.number(entity, "setspeed").unwrap_or(0.0);
                Exit::Redirect(self.space.length(speed.max(0.0)))
            }
            _ => Exit::Keep,
        }
    }

    fn own_teleport(&mut self, entity: &Entity) -> Behavior {
        let exit = match self.report.number(entity, "velocity") {
            Some(1.0) => Exit::Stop,
            Some(2.0) => Exit::Redirect(
                self.space
                    .length(self.report.number(entity, "speed").unwrap_or(0.0).max(0.0)),
            ),
            _ => Exit::Keep,
        };
        self.teleport(entity, exit, entity.get("align_view") != Some("0"))
    }

    fn teleport(&mut self, entity: &Entity, exit: Exit, sets_view: bool) -> Behavior {
        let landmark = entity
            .get("landmark")
            .and_then(|_| self.target(entity, "landmark"));
        let target = self.target(entity, "target");
        // With a landmark, only the offset between the two matters.
        let destination = target.map(|target| {
            if landmark.is_some() {
                self.slots[target]
            } else {
                self.arrival(target)
            }
        });
        let landmark = landmark.map(|landmark| self.slots[landmark]);
        Behavior::Teleport {
            destination,
            landmark,
            exit,
            sets_view: sets_view && landmark.is_none(),
            turns: entity.class() == "surf_teleport",
        }
    }

    fn game_push(&mut self, entity: &Entity) -> Option<Behavior> {
        const GOLDSRC_ONCE: u32 = 1;
        const SOURCE_ONCE: u32 = 128;
        let (velocity, once) = match self.game {
            Game::Quake3 => return self.arc(entity, true),
            Game::Quake | Game::Quake2 => {
                return Some(Behavior::Launch(
                    self.along_angles(entity, QUAKE_PUSH_SPEED) * QUAKE_PUSH_FACTOR as f32,
                ));
            }
            Game::GoldSrc => (self.along_angles(entity, 100.0), GOLDSRC_ONCE),
            Game::Source => {
                let angles = self.report.vector(entity, "pushdir").unwrap_or_default();
                (
                    self.along(entity, forward(angles), "speed", 100.0),
                    SOURCE_ONCE,
                )
            }
        };
        Some(if entity.has_flag(once) {
            Behavior::Impulse(velocity)
        } else {
            Behavior::Push(velocity)
        })
    }

    /// Its `pushdir` was once a vector, and is now angles. As angles, a vector would be a tilt of at
    /// most a degree, or a mere roll.
    fn momentum_push(&mut self, entity: &Entity) -> Behavior {
        let given = self.report.vector(entity, "pushdir").unwrap_or_default();
        let direction = match given.truncate().abs().max_element() <= 1.0 {
            true => given.normalize_or(DVec3::X),
            false => forward(given),
        };
        let velocity = self.along(entity, direction, "force", 300.0);
        match self.report.number(entity, "increase") {
            Some(1.0) => Behavior::Impulse(velocity),
            Some(3.0) => Behavior::Push(velocity),
            _ => Behavior::Launch(velocity),
        }
    }

    fn arc(&mut self, entity: &Entity, from_center: bool) -> Option<Behavior> {
        let target = self.target(entity, "target")?;
        Some(Behavior::Arc {
            apex: self.slots[target],
            from_center,
        })
    }

    pub(super) fn along_angles(&mut self, entity: &Entity, default_speed: f64) -> glam::Vec3 {
        let direction = self.report.direction(entity);
        self.along(entity, direction, "speed", default_speed)
    }

    /// The games read a speed of zero as none given.
    fn along(
        &mut self,
        entity: &Entity,
        direction: DVec3,
        speed_key: &str,
        default_speed: f64,
    ) -> glam::Vec3 {
        let speed = self
            .report
            .number(entity, speed_key)
            .filter(|&speed| speed != 0.0);
        self.space
            .vector(direction * speed.unwrap_or(default_speed))
    }
}
