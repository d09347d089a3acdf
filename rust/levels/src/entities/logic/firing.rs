//! The Quake family's `target` and `killtarget`, as wires.

use surf_movement::logic::{Kind, On, Order, Part, Wire};

use super::Wirer;
use super::roles::{Role, fires_on_touch};
use crate::entities::keys::exactly;
use crate::entities::relays;
use crate::model::Game;

/// The seconds for which Quake's teleports work after they are fired.
const TELEPORT_WINDOW: f32 = 0.2;

impl Wirer<'_, '_, '_> {
    pub(super) fn wire_targets(&mut self, source: usize, class: &str, role: Role, part: &mut Part) {
        let (entity, game) = (self.source(source), self.level.game);
        if class == "multi_manager" {
            for &(name, delay) in &entity.keys {
                let targets = self.matching(name.split('#').next().unwrap_or_default());
                let delay = exactly(delay).map_or(0.0, |[delay]| delay as f32);
                self.fire(&targets, On::Triggered, delay, part);
            }
            return;
        }
        let toggles = matches!(part.kind, Kind::Door { toggles: true, .. });
        let (events, key): (&[On], _) = match role {
            Role::Button if toggles => (&[On::Opened, On::Closed], "target"),
            Role::Door if game == Game::GoldSrc => (&[On::Opened, On::Closed], "target"),
            Role::Button => (&[On::Opened], "target"),
            Role::Door => (&[On::Opening], "target"),
            Role::Breakable => (&[On::Broken], "target"),
            Role::Counter => (&[On::HitMax], "target"),
            Role::Starter => (&[On::Start], "target"),
            Role::Stop if game == Game::GoldSrc => (&[On::Passed], "message"),
            Role::Stop => (&[On::Passed], "pathtarget"),
            Role::Relay | Role::Timer => (&[On::Triggered], "target"),
            Role::Sensor if fires_on_touch(class) => (&[On::Triggered], "target"),
            _ => return,
        };
        let mut delay = self.number_or(entity, "delay", 0.0);
        if class == "target_delay" && delay == 0.0 {
            delay = self.number_or(entity, "wait", 1.0);
        }
        let mut named = |key| {
            entity
                .get(key)
                .map(|name| self.matching(name))
                .unwrap_or_default()
        };
        let (mut targets, killed) = (named(key), named("killtarget"));
        if game == Game::Quake3 && class == "trigger_multiple" {
            targets = self.level.fired_through_relays(entity);
            targets.retain(|&target| !relays::is_made_a_volume(&self.source(target).class()));
        }
        let killed: Vec<u32> = killed
            .into_iter()
            .filter_map(|it| self.part_of(it))
            .collect();
        for &event in events {
            self.fire(&targets, event, delay as f32, part);
            let kill = Wire::new(event, killed.clone(), Order::Kill).after(delay as f32);
            part.wires.extend((!killed.is_empty()).then_some(kill));
        }
    }

    fn fire(&mut self, targets: &[usize], event: On, delay: f32, part: &mut Part) {
        let [mut triggered, mut toggled, mut pulsed]: [Vec<u32>; 3] = Default::default();
        for &target in targets {
            let Some((role, id)) = self.parts[target] else {
                continue;
            };
            match (role, self.source(target).class().as_str()) {
                (Role::Sensor, "trigger_teleport") if self.level.game == Game::Quake => {
                    pulsed.push(id)
                }
                (Role::Sensor, "trigger_push" | "trigger_hurt")
                | (Role::Brush, "func_wall_toggle") => toggled.push(id),
                // Firing a wall changes its texture.
                (Role::Brush, _) => continue,
                _ => triggered.push(id),
            }
            self.level.used[target] = true;
        }
        let wires = [
            Wire::new(event, triggered, Order::Trigger).after(delay),
            Wire::new(event, toggled, Order::Toggle).after(delay),
            Wire::new(event, pulsed.clone(), Order::Enable).after(delay),
            Wire::new(event, pulsed, Order::Disable).after(delay + TELEPORT_WINDOW),
        ];
        (part.wires).extend(wires.into_iter().filter(|wire| !wire.targets.is_empty()));
    }
}
