//! Source's outputs and inputs, as wires.

use surf_movement::logic::{Change, Kind, On, Order, Part, Wire};

use super::Wirer;
use super::roles::Role;
use crate::entities::class;
use crate::entities::keys::exactly;
use crate::entities::outputs::{self, Output};
use crate::entities::suggestions::is_suggestion;
use crate::model::level::Action;

impl Wirer<'_, '_, '_> {
    pub(super) fn wire_outputs(&mut self, source: usize, role: Role, part: &mut Part) {
        let entity = self.source(source);
        let toggles = matches!(part.kind, Kind::Door { toggles: true, .. });
        for &(name, text) in &entity.outputs {
            let output = Output::parse(text);
            if role == Role::Sensor && outputs::is_effect(name, &output, self.level.space) {
                continue;
            }
            let events = events(&name.to_ascii_lowercase(), role, toggles);
            let orders = if events.is_empty() {
                Vec::new()
            } else {
                self.orders(source, &output)
            };
            if orders.is_empty() && !is_suggestion(entity, &output) {
                output.count_as_unused(self.level.report);
            }
            for (on, (targets, order)) in
                (events.iter()).flat_map(|on| orders.iter().map(move |it| (*on, it)))
            {
                let mut wire =
                    Wire::new(on, targets.clone(), order.clone()).after(output.delay as f32);
                wire.times = output.times;
                part.wires.push(wire);
            }
        }
    }

    /// For an entity that is no part.
    pub(super) fn count_idle_outputs(&mut self, source: usize) {
        let is_volume = self.level.sites[source].is_volume;
        for &(name, text) in &self.source(source).outputs {
            let output = Output::parse(text);
            if !(is_volume && outputs::is_effect(name, &output, self.level.space)) {
                output.count_as_unused(self.level.report);
            }
        }
    }

    /// What an output tells which parts. Entities of one name may be of several kinds.
    fn orders(&mut self, source: usize, output: &Output) -> Vec<(Vec<u32>, Order)> {
        let input = output.input.to_ascii_lowercase();
        let trains = (self.trains_at.get(&source).cloned())
            .filter(|_| output.target.eq_ignore_ascii_case("!activator"));
        if trains.is_none() && outputs::is_player(output.target) {
            return Vec::from_iter(self.order_to_player(&input, output));
        }
        let is_itself = ["!self", "!caller"]
            .iter()
            .any(|name| output.target.eq_ignore_ascii_case(name));
        let targets = match trains {
            Some(trains) => trains,
            None if is_itself => vec![source],
            None => self.matching(output.target),
        };
        let mut orders: Vec<(Vec<u32>, Order)> = Vec::new();
        for target in targets {
            let Some((role, id)) = self.parts[target] else {
                continue;
            };
            self.level.used[target] = true;
            for order in self.orders_to(target, role, &input, output.parameter) {
                let same = orders
                    .iter_mut()
                    .rev()
                    .take(2)
                    .find(|(_, known)| *known == order);
                match same {
                    Some((targets, _)) => targets.push(id),
                    None => orders.push((vec![id], order)),
                }
            }
        }
        orders
    }

    fn order_to_player(&mut self, input: &str, output: &Output) -> Option<(Vec<u32>, Order)> {
        let is_fatal = |health| exactly(health).is_some_and(|[health]| health <= 0.0);
        let change = match (input, output.action(self.level.space)) {
            ("addcontext", _) => {
                return Some((vec![self.context(output.parameter)], Order::Enable));
            }
            ("removecontext", _) => {
                return Some((vec![self.context(output.parameter)], Order::Disable));
            }
            ("sethealth", _) if is_fatal(output.parameter) => Change::Hazard,
            (_, action) => match action? {
                Action::AddVelocity(velocity) => Change::AddVelocity(velocity.into()),
                Action::SetGravity(scale) => Change::SetGravity(scale),
                Action::SetNameTag(tag) => Change::SetTag { slot: 0, tag },
                Action::SetClassTag(tag) => Change::SetTag { slot: 1, tag },
            },
        };
        Some((Vec::new(), Order::Player(change)))
    }

    fn orders_to(&mut self, target: usize, role: Role, input: &str, parameter: &str) -> Vec<Order> {
        let number = exactly(parameter).map(|[number]| number as f32);
        let entity = self.source(target);
        let is_switched = match role {
            Role::Brush => class::can_be_switched(entity),
            _ => matches!(
                role,
                Role::Sensor | Role::Relay | Role::Timer | Role::Counter
            ),
        };
        let moves = matches!(
            role,
            Role::Door | Role::Button | Role::Rotator | Role::Train
        );
        let mut of_full_speed =
            || Some(number? / self.full_speed(target) as f32).filter(|it| it.is_finite());
        let order = match (input, role) {
            ("enable", _) if is_switched => Order::Enable,
            ("disable", _) if is_switched => Order::Disable,
            ("kill" | "killhierarchy", _) => Order::Kill,
            ("break", Role::Brush) if entity.class().starts_with("prop_") => Order::Kill,
            ("toggle", _) if is_switched || moves || role == Role::Branch => Order::Toggle,
            ("lock", _) => Order::Lock,
            ("unlock", _) => Order::Unlock,
            ("open" | "openawayfrom" | "pressin" | "resume" | "start", _) => Order::Open,
            ("close" | "pressout" | "stop", _) => Order::Close,
            ("reverse" | "toggledirection", _) => Order::Reverse,
            ("startforward", _) => Order::Go { is_forwards: true },
            ("startbackward", _) => Order::Go { is_forwards: false },
            ("setspeed", Role::Conveyor) | ("setspeedreal", _) => Order::SetSpeed(of_full_speed()),
            ("setspeed", Role::Rotator | Role::Train) => Order::SetSpeed(number),
            ("setspeeddir", _) => {
                let is_forwards = number.is_none_or(|speed| speed >= 0.0);
                return vec![
                    Order::Go { is_forwards },
                    Order::SetSpeed(number.map(f32::abs)),
                ];
            }
            ("setposition", _) => Order::SetPosition(number),
            ("cancelpending", _) => Order::Cancel,
            ("resettimer", _) => Order::Reset,
            ("firetimer" | "getvalue", _) => Order::Fire,
            ("add", _) => Order::Add(number),
            ("subtract", _) => Order::Subtract(number),
            ("multiply", _) => Order::Multiply(number),
            ("divide", _) => Order::Divide(number),
            ("setvalue", Role::Branch | Role::Compare) | ("setvaluenofire", _) => {
                Order::SetQuietly(number)
            }
            ("setvalue" | "invalue" | "setvaluetest" | "setvaluecompare", _) => {
                Order::SetValue(number)
            }
            ("toggletest", _) => return vec![Order::Toggle, Order::Trigger],
            ("modifyspeed", _) => Order::Player(Change::TimeScale(number.unwrap_or(0.0))),
            ("sethealth", Role::Breakable) if number.is_some_and(|health| health <= 0.0) => {
                Order::Trigger
            }
            ("use", _) if moves || matches!(role, Role::Conveyor | Role::Lift) => Order::Trigger,
            ("trigger", Role::Relay)
            | ("press", Role::Button)
            | ("break" | "shatter", Role::Breakable)
            | ("test" | "compare", Role::Branch | Role::Compare)
            | ("teleport", Role::Actor)
            | ("pickrandom" | "pickrandomshuffle", Role::Case)
            | ("testactivator", Role::Filter) => Order::Trigger,
            _ => return Vec::from_iter(numbered(input, "fireuser").map(Order::User)),
        };
        vec![order]
    }
}

/// The events that an output's name stands for.
fn events(name: &str, role: Role, toggles: bool) -> Vec<On> {
    vec![match (name, role) {
        ("onpressed" | "ondamaged", Role::Button) if toggles => {
            return vec![On::Opening, On::Closing];
        }
        ("ontrue", _) | ("onnotequalto", _) => return vec![On::Less, On::Greater],
        ("onmapspawn" | "onnewgame" | "onmultinewmap" | "onmultinewround" | "onspawn", _) => {
            On::Start
        }
        ("onstarttouch" | "onstarttouchall", _) => On::Entered,
        ("onendtouch" | "onendtouchall", _) => On::Left,
        ("ontrigger" | "ontimer" | "onhurtplayer" | "oncatapulted", _) => On::Triggered,
        ("onopen", _) | ("onpressed" | "ondamaged", Role::Button) => On::Opening,
        ("onfullyopen" | "onin", _) => On::Opened,
        ("onclose", _) => On::Closing,
        ("onfullyclosed" | "onout", _) => On::Closed,
        ("onuselocked" | "onlockeduse", _) => On::Refused,
        ("onbreak" | "onhealthchanged", _) => On::Broken,
        ("outvalue" | "ongetvalue", _) => On::Value,
        ("onhitmin", _) => On::HitMin,
        ("onhitmax", _) => On::HitMax,
        ("onlessthan", _) => On::Less,
        ("onfalse" | "onequalto", _) => On::Equal,
        ("ongreaterthan", _) => On::Greater,
        ("onpass", _) => On::Passed,
        ("onfail" | "ondefault", _) => On::Failed,
        _ => {
            let case = numbered(name, "oncase").map(On::Case);
            return Vec::from_iter(case.or(numbered(name, "onuser").map(On::User)));
        }
    }]
}

/// The number after `stem`, counted from 0.
fn numbered(name: &str, stem: &str) -> Option<u8> {
    name.strip_prefix(stem)?.parse::<u8>().ok()?.checked_sub(1)
}
