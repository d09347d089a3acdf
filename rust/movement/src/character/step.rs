//! One whole tick: surroundings, hooks, the move, and volumes.

use glam::Vec3;

use super::Character;
use super::environment::Environment;
use super::events::Event;
use super::hooks::{Hooks, Motion};
use super::input::{Input, Rules};
use super::lending::with_volumes;
use crate::logic::{Playthrough, Works};
use crate::tick::tick_with;
use crate::volumes::Travel;
use crate::{Command, ContactKind, Scales, State, Surroundings, TickInput};

impl Character {
    /// Runs one tick of `delta` seconds, which must be above 0, and returns its events.
    pub fn step(
        &mut self,
        input: &Input,
        rules: &Rules,
        delta: f32,
        world: &mut impl Environment,
        hooks: &mut dyn Hooks,
    ) -> &[Event] {
        let before = self.state;
        self.events.clear();
        let works = world.site().map(|site| site.works());
        match &works {
            Some(works) => self.begin_level_tick(works, rules, delta, world),
            None => self.playthrough = Playthrough::default(),
        }
        let mut teleported = false;
        if rules.noclip {
            self.fly(&input.command, rules, delta);
        } else {
            teleported = self.run(input, rules, delta, works.as_deref(), world, hooks);
        }
        if let Some(works) = &works {
            teleported |= self.end_level_tick(works, rules, world);
        }
        if !(self.state.position.is_finite() && self.state.velocity.is_finite()) {
            self.state = before;
            self.contacts.clear();
            self.events.push(Event::Undone);
        }
        self.list_events(&before, rules, teleported);
        &self.events
    }

    /// What surrounds the character where it now is. Each tick begins with this.
    pub fn sense(&mut self, rules: &Rules, world: &mut impl Environment) -> Surroundings {
        let level = (&self.playthrough, self.tracker.memory.tags());
        let mut surroundings = with_volumes(world, level, |scene, mut host| {
            (self.tracker).surroundings(scene, &mut host, &self.state, &rules.hull, rules.tuning)
        });
        world.surround(&self.state, &mut surroundings);
        self.water = surroundings.water;
        surroundings
    }

    /// Returns whether a volume teleported the body.
    fn run(
        &mut self,
        input: &Input,
        rules: &Rules,
        delta: f32,
        works: Option<&Works>,
        world: &mut impl Environment,
        hooks: &mut dyn Hooks,
    ) -> bool {
        self.find_colliders(rules, world);
        let surroundings = self.sense(rules, world);
        let tick = TickInput {
            command: &input.command,
            tuning: rules.tuning,
            hull: &rules.hull,
            surroundings: &surroundings,
            delta: delta * self.time_scale(),
        };
        let mut motion = hooks.is_active().then(|| self.motion(input, rules, delta));
        self.previous = motion.as_ref().map_or_else(Input::default, |_| held(input));

        let mut influence = world.influence(&self.state);
        influence.scales.friction *= self.playthrough.friction.unwrap_or(1.0);
        let before_move = &mut |state: &mut State, wish| {
            let mut scales = influence.scales;
            if let Some(motion) = &mut motion {
                (motion.state, motion.wish) = (*state, wish);
                hooks.before_move(motion);
                (*state, scales) = (motion.state, scales * motion.scales);
            }
            if influence.pull != Vec3::ZERO {
                state.velocity += influence.pull.with_y(0.0) * delta;
            }
            scales
        };
        let (state, contacts) = (&mut self.state, &mut self.contacts);
        self.outcome = tick_with(state, &tick, world, contacts, before_move);
        self.follow_what_gives_way(world);
        if let Some(works) = works {
            self.press_parts(works, input, rules, world);
        }
        if let Some(motion) = &mut motion {
            (motion.state, motion.contacts) = (self.state, self.contacts);
            hooks.after_move(motion);
            self.state = motion.state;
        }

        let travel = Travel {
            input: &tick,
            outcome: &self.outcome,
            is_silent: !rules.is_fresh,
        };
        let level = (&self.playthrough, self.tracker.memory.tags());
        let teleported = with_volumes(world, level, |scene, mut host| {
            (self.tracker).follow(scene, &mut host, &travel, &mut self.state)
        });
        if teleported {
            self.contacts.clear();
        }
        teleported
    }

    fn motion(&self, input: &Input, rules: &Rules, delta: f32) -> Motion {
        Motion {
            input: *input,
            previous: self.previous,
            delta,
            is_fresh: rules.is_fresh,
            wish: Vec3::ZERO,
            water: self.water,
            scales: Scales::default(),
            state: self.state,
            contacts: self.contacts,
        }
    }

    /// The move stopped at whatever it met, but a crate that is pushed takes only some of the speed.
    fn follow_what_gives_way(&mut self, world: &mut impl Environment) {
        for contact in self.contacts.as_slice() {
            if contact.kind != ContactKind::Floor && contact.impact_speed > 0.0 {
                let speed = world.press(contact).min(contact.impact_speed);
                if speed > 0.0 {
                    self.state.velocity -= contact.normal.with_y(0.0) * speed;
                }
            }
        }
    }

    fn list_events(&mut self, before: &State, rules: &Rules, teleported: bool) {
        let is_surfing = self.state.is_surfing();
        let was_surfing = match rules.is_fresh {
            true => std::mem::replace(&mut self.was_surfing, is_surfing),
            false => before.is_surfing(),
        };
        let (events, outcome) = (&mut self.events, &self.outcome);
        events.extend(outcome.got_stuck.then_some(Event::GotStuck));
        events.extend(outcome.jumped.then_some(Event::Jumped));
        events.extend((outcome.landed).map(|fall_speed| Event::Landed { fall_speed }));
        events.extend((is_surfing && !was_surfing).then_some(Event::SurfStarted));
        events.extend((was_surfing && !is_surfing).then_some(Event::SurfEnded));
        if !rules.noclip {
            let (caught_up, crossed) = self.tracker.caught_up_and_crossed();
            events.extend(caught_up.iter().copied().map(Event::CaughtUp));
            events.extend(crossed.iter().copied().map(Event::Crossed));
        }
        events.extend(teleported.then_some(Event::Teleported));
    }
}

fn held(input: &Input) -> Input {
    let command = Command {
        jump: input.command.jump,
        crouch: input.command.crouch,
        ..Command::default()
    };
    Input::new(command, input.buttons)
}
