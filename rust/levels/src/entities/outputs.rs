//! Source's connections. Those that change the player who touched a trigger become effects.

use glam::DVec3;

use super::keys::exactly;
use crate::model::level::{Action, Effect, Event};
use crate::model::{Entity, Gap, Report, Space};
use crate::text::excerpt;

/// Source adds half a tick's worth again when base velocity becomes real, at 66 ticks a second.
const BASE_VELOCITY_GAIN: f64 = 1.0075;
/// `trigger_multiple`'s own, for a `wait` of zero.
const DEFAULT_WAIT: f64 = 0.2;

/// Names and classes share one list of tags in a filter, so classes are marked.
pub(super) fn class_tag(class: &str) -> String {
    match class.to_lowercase().as_str() {
        "player" => String::new(),
        other => format!("class:{other}"),
    }
}

pub(super) fn is_player(target: &str) -> bool {
    let names = ["!activator", "!player", "player"];
    names.iter().any(|name| target.eq_ignore_ascii_case(name))
}

/// Whether a volume carries the output out itself, between ticks' ends, in a level whose logic runs.
pub(super) fn is_effect(event_name: &str, output: &Output, space: Space) -> bool {
    let is_heard = event(event_name, &Entity::default(), &mut Report::default()).is_some();
    is_heard && output.times.is_none() && output.action(space).is_some()
}

/// With `runs_logic`, the other outputs are left for the circuit.
pub(super) fn effects(
    entity: &Entity,
    space: Space,
    runs_logic: bool,
    report: &mut Report,
) -> Vec<Effect> {
    let mut effects = Vec::new();
    for &(event_name, text) in &entity.outputs {
        let output = Output::parse(text);
        if output.has_extra_fields {
            let what = format_args!("the output `{}` has a comma too many", excerpt(text));
            report.warn(entity.line, what);
        }
        if runs_logic && !is_effect(event_name, &output, space) {
            continue;
        }
        match (event(event_name, entity, report), output.action(space)) {
            (Some(event), Some(action)) => {
                if !runs_logic && (output.times.is_some() || entity.class() == "trigger_once") {
                    report.warn(
                        entity.line,
                        "an output that should fire a limited number of times will fire every time",
                    );
                }
                effects.push(Effect {
                    event,
                    delay: output.delay as f32,
                    action,
                });
            }
            _ => output.count_as_unused(report),
        }
    }
    effects
}

fn event(name: &str, entity: &Entity, report: &mut Report) -> Option<Event> {
    match name.to_ascii_lowercase().as_str() {
        "onstarttouch" | "onstarttouchall" => Some(Event::Enter),
        "onendtouch" | "onendtouchall" => Some(Event::Exit),
        "ontrigger" => Some(match report.number(entity, "wait").unwrap_or(0.0) {
            ..0.0 => Event::Enter,
            0.0 => Event::Stay(DEFAULT_WAIT as f32),
            wait => Event::Stay(wait as f32),
        }),
        _ => None,
    }
}

pub(super) struct Output<'a> {
    pub target: &'a str,
    pub input: &'a str,
    pub parameter: &'a str,
    pub delay: f64,
    /// How often it fires, if there is a limit.
    pub times: Option<u32>,
    /// As when a number has a decimal comma, which shifts the fields after it.
    has_extra_fields: bool,
}

impl<'a> Output<'a> {
    pub fn parse(text: &'a str) -> Self {
        let separator = if text.contains('\x1b') { '\x1b' } else { ',' };
        let mut fields = text.split(separator).map(str::trim);
        let [target, input, parameter, delay, times] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let delay = exactly(delay).map_or(0.0, |[delay]| delay.max(0.0));
        Self {
            target,
            input,
            parameter,
            delay,
            times: (exactly(times).map(|[times]| times.ceil() as u32)).filter(|times| *times > 0),
            has_extra_fields: fields.any(|extra| !extra.is_empty()),
        }
    }

    pub fn action(&self, space: Space) -> Option<Action> {
        if !is_player(self.target) || !self.input.eq_ignore_ascii_case("addoutput") {
            return None;
        }
        let (key, value) = self.key_and_value();
        Some(match key.to_ascii_lowercase().as_str() {
            "basevelocity" => Action::AddVelocity(
                space.vector(DVec3::from_array(exactly(value)?) * BASE_VELOCITY_GAIN),
            ),
            "gravity" => Action::SetGravity(gravity_scale(exactly::<1>(value)?[0])),
            "targetname" => Action::SetNameTag(value.to_lowercase()),
            "classname" => Action::SetClassTag(class_tag(value)),
            _ => return None,
        })
    }

    pub fn count_as_unused(&self, report: &mut Report) {
        if self.input.eq_ignore_ascii_case("addoutput") {
            report.count(
                Gap::Output,
                &format!("{} {}", self.input, self.key_and_value().0),
            );
        } else {
            report.count(Gap::Output, self.input);
        }
    }

    fn key_and_value(&self) -> (&'a str, &'a str) {
        let (key, value) = self
            .parameter
            .split_once([' ', '\t'])
            .unwrap_or((self.parameter, ""));
        (key, value.trim())
    }
}

/// In Source a gravity of zero means "as usual".
pub(super) fn gravity_scale(value: f64) -> f32 {
    if value == 0.0 { 1.0 } else { value as f32 }
}
