//! What each order does to each kind of part.

use super::Session;
use crate::logic::circuit::{Kind, Part};
use crate::logic::status::{Status, Switch};
use crate::logic::wire::{On, Order};
use crate::model::PartId;

impl Session<'_> {
    /// `carried` is the value that came with the order's event.
    pub(super) fn obey(&mut self, id: PartId, order: &Order, carried: f32) {
        let Some(part) = self.works.part(id) else {
            return;
        };
        let before = self.play.status(id, part);
        if before.switch == Switch::Gone {
            return;
        }
        let mut status = before;
        let is_switched = matches!(part.kind, Kind::Brush | Kind::Timer { .. });
        let has_own_toggle = matches!(
            part.kind,
            Kind::Door { .. } | Kind::Runner { .. } | Kind::Compare { .. }
        );
        match order {
            Order::Enable => self.switch(id, part, &mut status, true),
            Order::Disable => self.switch(id, part, &mut status, false),
            Order::Toggle if !has_own_toggle => {
                self.switch(id, part, &mut status, !before.is_on(part))
            }
            Order::Trigger if is_switched => {
                self.switch(id, part, &mut status, !before.is_on(part))
            }
            Order::Kill => status.switch = Switch::Gone,
            Order::Lock | Order::Unlock => status.is_locked = *order == Order::Lock,
            Order::Cancel => (self.play.deeds.pending).retain(|pending| pending.wire.0 != id),
            Order::User(number) => self.emit(id, part, On::User(*number), carried),
            _ if status.is_on(part) => self.act(id, part, &mut status, order, carried),
            _ => {}
        }
        if status != before {
            self.play.set_status(id, status);
        }
    }

    fn switch(&self, id: PartId, part: &Part, status: &mut Status, on: bool) {
        if let Kind::Timer { shortest, longest } = part.kind {
            status.wait = if on {
                self.timer_wait(id, shortest, longest)
            } else {
                0.0
            };
        }
        status.switch = if on { Switch::On } else { Switch::Off };
    }

    fn act(&mut self, id: PartId, part: &Part, status: &mut Status, order: &Order, carried: f32) {
        let number = |given: &Option<f32>| given.unwrap_or(carried);
        match (&part.kind, order) {
            (&Kind::Door { wait, toggles, .. }, _) => {
                let (end, is_open) = (part.route.end(), status.is_open());
                let goal = match order {
                    Order::Trigger | Order::Toggle | Order::Open if status.is_locked => return,
                    Order::Trigger if is_open && !toggles => {
                        if status.pace == 0.0 {
                            status.wait = wait.unwrap_or(0.0).max(status.wait);
                        }
                        return;
                    }
                    Order::Trigger | Order::Toggle if is_open => 0.0,
                    Order::Trigger | Order::Toggle | Order::Open => end,
                    Order::Close => 0.0,
                    Order::SetPosition(share) => number(share).clamp(0.0, 1.0) * end,
                    _ => return,
                };
                self.send_door(id, part, status, goal);
            }
            (Kind::Runner { .. }, _) => {
                steer(status, order, carried);
                settle_on_point(part, status);
            }
            (Kind::Conveyor { .. }, Order::Trigger | Order::Reverse) => {
                status.value = -status.value
            }
            (Kind::Conveyor { .. }, Order::SetSpeed(speed)) => status.value = number(speed),
            (Kind::Breakable, Order::Trigger) => {
                status.switch = Switch::Gone;
                self.emit(id, part, On::Broken, 0.0);
            }
            (Kind::Relay | Kind::Sensor { .. }, Order::Trigger) => {
                self.emit(id, part, On::Triggered, carried)
            }
            (Kind::Timer { .. }, Order::Fire | Order::Reset) => {
                self.switch(id, part, status, true);
                if *order == Order::Fire {
                    self.emit(id, part, On::Triggered, 0.0);
                }
            }
            (&Kind::Counter { limits, .. }, _) => {
                self.count(id, part, status, limits, order, carried)
            }
            (Kind::Case { values }, Order::SetValue(value)) => {
                let found = values.iter().position(|case| *case == Some(number(value)));
                let event = found.map_or(On::Failed, |case| On::Case(case as u8));
                self.emit(id, part, event, number(value));
            }
            (Kind::Case { .. }, Order::Trigger) => self.pick_case(id, part),
            (Kind::Compare { .. }, Order::Toggle) => status.value = f32::from(status.value == 0.0),
            (Kind::Compare { .. }, Order::SetQuietly(value)) => status.value = number(value),
            (&Kind::Compare { against, .. }, Order::Trigger | Order::SetValue(_)) => {
                if let Order::SetValue(value) = order {
                    status.value = number(value);
                }
                let event = match status.value {
                    value if value < against => On::Less,
                    value if value > against => On::Greater,
                    _ => On::Equal,
                };
                self.emit(id, part, event, status.value);
            }
            (Kind::Filter { .. }, Order::Trigger) => {
                let passes = self.play.passes(self.works, id, &self.tags);
                self.emit(id, part, if passes { On::Passed } else { On::Failed }, 0.0);
            }
            _ => {}
        }
    }

    pub(super) fn send_door(&mut self, id: PartId, part: &Part, status: &mut Status, goal: f32) {
        if goal != status.value {
            let opens = goal > status.value;
            (status.value, status.wait) = (goal, 0.0);
            status.pace = if goal > status.at || goal == status.at && opens {
                1.0
            } else {
                -1.0
            };
            self.emit(id, part, if opens { On::Opening } else { On::Closing }, 0.0);
        }
    }

    fn count(
        &mut self,
        id: PartId,
        part: &Part,
        status: &mut Status,
        limits: Option<(f32, f32)>,
        order: &Order,
        carried: f32,
    ) {
        let (before, number) = (status.value, |given: &Option<f32>| given.unwrap_or(carried));
        let value = match order {
            Order::Trigger => before + 1.0,
            Order::Add(amount) => before + number(amount),
            Order::Subtract(amount) => before - number(amount),
            Order::Multiply(amount) => before * number(amount),
            Order::Divide(amount) => before / number(amount),
            Order::SetValue(amount) | Order::SetQuietly(amount) => number(amount),
            Order::Fire => before,
            _ => return,
        };
        if !value.is_finite() {
            return;
        }
        let (least, most) = limits.unwrap_or((f32::MIN, f32::MAX));
        status.value = value.max(least).min(most);
        if matches!(order, Order::SetQuietly(_)) {
            return;
        }
        for (limit, event) in [(most, On::HitMax), (least, On::HitMin)] {
            if status.value == limit && before != limit {
                self.emit(id, part, event, status.value);
            }
        }
        self.emit(id, part, On::Value, status.value);
    }

    fn pick_case(&mut self, id: PartId, part: &Part) {
        let is_case = |event: &On| matches!(event, On::Case(_));
        let mut cases: Vec<On> = part
            .wires
            .iter()
            .map(|wire| wire.on)
            .filter(is_case)
            .collect();
        cases.sort_unstable();
        cases.dedup();
        if let Some(&case) = cases.get((self.random(id) * cases.len() as f32) as usize) {
            self.emit(id, part, case, 0.0);
        }
    }
}

fn steer(status: &mut Status, order: &Order, carried: f32) {
    let is_moving = status.pace != 0.0;
    let goes = match *order {
        Order::Trigger | Order::Toggle => !is_moving,
        Order::Open => true,
        Order::Close => false,
        Order::Reverse => {
            status.value = -status.value;
            is_moving
        }
        Order::Go { is_forwards } => {
            status.value = if is_forwards { 1.0 } else { -1.0 };
            true
        }
        Order::SetSpeed(speed) => {
            let speed = speed.unwrap_or(carried);
            if speed != 0.0 {
                status.value = if status.value < 0.0 { -speed } else { speed };
            }
            speed != 0.0
        }
        _ => return,
    };
    status.pace = if goes { status.value } else { 0.0 };
}

/// A train that a point has stopped stands on it, or it would pass it again on its way back.
fn settle_on_point(part: &Part, status: &mut Status) {
    let from = status.at - status.moved;
    let mut passed = part.route.keys_between(from, status.at);
    if let Some(point) = passed.find(|key| key.tells.is_some() && status.pace == 0.0) {
        (status.at, status.moved) = (point.time, point.time - from);
    }
}
