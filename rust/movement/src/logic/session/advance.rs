//! What time does to parts.

use super::{ROUNDING, Session};
use crate::logic::circuit::{Kind, Part};
use crate::logic::status::{Status, Switch};
use crate::logic::wire::On;
use crate::logic::works::needs_ticks;
use crate::model::PartId;

impl Session<'_> {
    /// Lets `delta` seconds pass. Parts that nothing has touched cost nothing.
    pub fn advance(&mut self, delta: f32) {
        if self.play.deeds.begun != self.works.eager() {
            self.begin_circuits();
        }
        self.play.clock += f64::from(delta);
        self.play.delta = delta;
        (self.play.deeds.pending.iter_mut()).for_each(|pending| pending.due -= delta);

        let mut statuses = std::mem::take(&mut self.play.deeds.statuses);
        let mut passed = Vec::new();
        statuses.retain_mut(|(id, status)| {
            let Some(part) = self.works.part(*id) else {
                return false;
            };
            status.moved = 0.0;
            if status.switch != Switch::Gone {
                self.advance_part(*id, part, status, delta, &mut passed);
            }
            status.is_finite() && !self.is_untouched(part, status)
        });
        self.play.deeds.statuses = statuses;
        for id in passed {
            if let Some(part) = self.works.part(id) {
                self.emit(id, part, On::Passed, 0.0);
            }
        }
    }

    fn begin_circuits(&mut self) {
        let begun = std::mem::replace(&mut self.play.deeds.begun, self.works.eager().to_vec());
        for &first in self.works.eager().iter().filter(|it| !begun.contains(it)) {
            let parts = self.works.circuit(first).map(|circuit| &circuit.parts);
            for (index, part) in (0..).zip(parts.into_iter().flatten()) {
                let id = first.sibling(index);
                if needs_ticks(part) {
                    let mut status = Status::untouched(part, 0.0, 0.0);
                    if let Kind::Timer { shortest, longest } = part.kind {
                        status.wait = self.timer_wait(id, shortest, longest);
                    }
                    self.play.set_status(id, status);
                }
                self.emit(id, part, On::Start, 0.0);
            }
        }
    }

    fn advance_part(
        &mut self,
        id: PartId,
        part: &Part,
        status: &mut Status,
        delta: f32,
        passed: &mut Vec<PartId>,
    ) {
        let is_waiting = status.wait > 0.0;
        status.wait -= delta;
        let has_waited = is_waiting && status.wait <= ROUNDING;
        if status.wait <= ROUNDING {
            status.wait = 0.0;
        }
        match part.kind {
            Kind::Door { .. } if has_waited => self.send_door(id, part, status, 0.0),
            Kind::Door { wait, .. } if status.pace != 0.0 => {
                let left = status.value - status.at;
                if left.abs() > delta + ROUNDING {
                    status.moved = status.pace * delta;
                    status.at += status.moved;
                    return;
                }
                let is_opening = status.pace > 0.0;
                (status.at, status.moved, status.pace) = (status.value, left, 0.0);
                if is_opening && status.at == part.route.end() {
                    status.wait = wait.map_or(0.0, |wait| wait.max(2.0 * ROUNDING));
                    self.emit(id, part, On::Opened, 0.0);
                } else if status.at == 0.0 {
                    self.emit(id, part, On::Closed, 0.0);
                }
            }
            Kind::Runner { .. } if status.pace != 0.0 => run(id, part, status, delta, passed),
            Kind::Timer { shortest, longest } if has_waited && status.is_on(part) => {
                status.wait = self.timer_wait(id, shortest, longest);
                self.emit(id, part, On::Triggered, 0.0);
            }
            _ => {}
        }
    }
}

/// Moves a runner, and lists the parts that it tells of its arrival.
fn run(id: PartId, part: &Part, status: &mut Status, delta: f32, passed: &mut Vec<PartId>) {
    let (route, from, step) = (&part.route, status.at, status.pace * delta);
    let to = route.wrapped((from + step).into());
    let is_past_an_end = to != from + step;
    let wraps_at = (route.loops_to).filter(|start| is_past_an_end && (step > 0.0 || *start == 0.0));
    let [first, second] = match wraps_at {
        Some(start) if step > 0.0 => [(from, route.end()), (start, to)],
        Some(_) => [(from, 0.0), (route.end(), to)],
        None => [(from, to), (to, to)],
    };
    (status.at, status.moved) = (to, step);
    let reached = route.keys_between(first.0, first.1);
    for key in reached.chain(route.keys_between(second.0, second.1)) {
        passed.extend(key.tells.map(|told| id.sibling(told)));
        if key.halts {
            (status.at, status.pace) = (key.time, 0.0);
            break;
        }
    }
    if wraps_at.is_none() && (is_past_an_end || status.pace == 0.0) {
        (status.moved, status.pace) = (status.at - from, 0.0);
    }
}
