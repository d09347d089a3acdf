//! The parts that do not move: brushes, breakables, relays, timers, counters and filters.

use surf_movement::logic::{Kind, On, Order, Part, Test, Touch, Wire};

use super::Wirer;
use super::doors::SHOT;
use super::roles::Role;
use crate::entities::class;
use crate::entities::filters::Passes;
use crate::entities::keys::exactly;
use crate::model::{Entity, Game};

const CASES: usize = 16;

impl Wirer<'_, '_, '_> {
    pub(super) fn switch(&mut self, source: usize, class: &str, role: Role, id: u32) -> Part {
        const ONLY_ONCE: u32 = 1;
        let entity = self.source(source);
        let mut number = |key| self.number(entity, key).unwrap_or(0.0) as f32;
        let mut part = Part::new(match role {
            Role::Breakable => return self.breakable(entity),
            Role::Timer => return self.timer(entity),
            Role::Filter => return Part::new(self.filter(source)),
            Role::Counter => return self.counter(entity, class, id),
            Role::Case => {
                let value = |case| entity.get(&format!("case{case:02}")).and_then(exactly);
                let values = (1..=CASES).map(|case| value(case).map(|[value]| value as f32));
                Kind::Case {
                    values: values.collect(),
                }
            }
            Role::Branch | Role::Compare => Kind::Compare {
                start: number("initialvalue"),
                against: number("comparevalue"),
            },
            Role::Brush => Kind::Brush,
            _ => Kind::Relay,
        });
        part.starts_off = match role {
            Role::Brush => class::is_switched_off(entity, class) && class::can_be_switched(entity),
            _ => entity.is_on("startdisabled"),
        };
        let is_valve = matches!(self.level.game, Game::Source | Game::GoldSrc);
        if is_valve && class.ends_with("_relay") && entity.has_flag(ONLY_ONCE) {
            (part.wires).push(Wire::new(On::Triggered, vec![id], Order::Kill));
        }
        part
    }

    /// A runner has no weapon, so one that could be shot breaks when it is run into, or by the use key.
    fn breakable(&mut self, entity: &Entity) -> Part {
        const ONLY_BY_ORDER: u32 = 1;
        const BY_TOUCH_OR_PRESSURE: u32 = 2 | 4;
        const UNBREAKABLE_GLASS: &str = "7";
        let can_be_shot = match self.level.game {
            Game::Source | Game::GoldSrc => {
                let has_health = self.level.game == Game::GoldSrc
                    || entity.get("health") != Some("0")
                    || entity.is_on("propdata");
                has_health
                    && !entity.has_flag(ONLY_BY_ORDER)
                    && entity.get("material") != Some(UNBREAKABLE_GLASS)
            }
            _ => entity.get("targetname").is_none() || entity.is_on("health"),
        };
        let mut part = Part::new(Kind::Breakable);
        if can_be_shot {
            let gives_way =
                entity.has_flag(BY_TOUCH_OR_PRESSURE) && entity.class() == "func_breakable";
            part.touch = if gives_way { Touch::Any } else { Touch::Side };
            part.reach = self.level.space.length(SHOT);
        }
        part
    }

    fn timer(&mut self, entity: &Entity) -> Part {
        const STARTS_ON: u32 = 1;
        let is_source = self.level.game == Game::Source;
        let (shortest, longest) = if !is_source {
            let (wait, spread) = (
                self.number_or(entity, "wait", 1.0),
                self.number_or(entity, "random", 0.0),
            );
            (wait - spread, wait + spread)
        } else if entity.is_on("userandomtime") {
            (
                self.number_or(entity, "lowerrandombound", 0.0),
                self.number_or(entity, "upperrandombound", 0.0),
            )
        } else {
            let wait = self.number_or(entity, "refiretime", 0.0);
            (wait, wait)
        };
        let (shortest, longest) = (shortest as f32, longest as f32);
        let mut part = Part::new(Kind::Timer { shortest, longest });
        part.starts_off = match is_source {
            true => entity.is_on("startdisabled"),
            false => !entity.has_flag(STARTS_ON),
        };
        part
    }

    fn counter(&mut self, entity: &Entity, class: &str, id: u32) -> Part {
        let (start, least, most) = match class {
            "math_counter" => ["startvalue", "min", "max"]
                .map(|key| self.number_or(entity, key, 0.0))
                .into(),
            "trigger_counter" => (0.0, 0.0, self.number_or(entity, "count", 2.0)),
            _ => (0.0, 0.0, self.level.firers_of(entity) as f64),
        };
        let limits = (least != 0.0 || most != 0.0)
            .then_some((least.min(most) as f32, least.max(most) as f32));
        let mut part = Part::new(Kind::Counter {
            start: start as f32,
            limits,
        });
        part.starts_off = entity.is_on("startdisabled");
        if class == "multisource" && limits.is_some() {
            // A master that is gone has been satisfied.
            (part.wires).push(Wire::new(On::HitMax, vec![id], Order::Kill));
        }
        part
    }

    /// The filter that GoldSrc's `master` amounts to. One that nothing fires is always satisfied.
    pub(super) fn master(&mut self, entity: &Entity) -> Option<u32> {
        let master = self.level.find(entity.get("master")?)?;
        let source = self.source(master);
        let waits = source.class() == "multisource" && self.level.firers_of(source) > 0;
        let test = Test::IsOn(self.part_of(master).filter(|_| waits)?);
        let is_negated = true;
        Some(self.add(Part::new(Kind::Filter { test, is_negated })))
    }

    fn filter(&mut self, source: usize) -> Kind {
        let entity = self.source(source);
        let (test, is_inverse) = match entity.class().as_str() {
            "filter_multi" => {
                let filters = self.level.parts_of_multi(entity).into_iter();
                let filters = filters.filter_map(|source| self.part_of(source)).collect();
                match entity.is_on("filtertype") {
                    true => (Test::Any(filters), false),
                    false => (Test::All(filters), false),
                }
            }
            "filter_activator_context" => (
                Test::IsOn(self.context(entity.get("responsecontext").unwrap_or_default())),
                false,
            ),
            _ => match self.level.plain_test(entity) {
                Some(Passes::Those(those)) if those.any_of.is_empty() => {
                    (Test::Tags(those.none_of), true)
                }
                Some(Passes::Those(those)) => (Test::Tags(those.any_of), false),
                _ => (Test::Tags(Vec::new()), false),
            },
        };
        let is_negated = is_inverse != entity.is_on("negated");
        Kind::Filter { test, is_negated }
    }

    /// The part that is on while the player has a context, which is written `name:value`.
    pub(super) fn context(&mut self, text: &str) -> u32 {
        let name = text
            .split(':')
            .next()
            .unwrap_or_default()
            .trim()
            .to_lowercase();
        if let Some(&id) = self.contexts.get(&name) {
            return id;
        }
        let id = self.add(Part {
            starts_off: true,
            ..Part::default()
        });
        *self.contexts.entry(name).or_insert(id)
    }
}
