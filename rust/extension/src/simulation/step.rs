//! Running ticks: check the input, simulate, write the node, and then tell everyone.

use std::cell::Cell;

use godot::prelude::*;
use surf_movement::{Event, Input, Rules, State, Tuning};

use super::abilities::Scripts;
use super::followers::LiveTick;
use super::signals::News;
use super::stage::{Machinery, Stage};
use super::trail::View;
use super::{Core, Roster, Simulation};
use crate::data::SurfCommand;
use crate::physics::GodotWorld;

/// A longer step, in seconds, is split evenly into ticks.
const LONGEST_TICK: f64 = 1.0 / 15.0;
/// Keeps a delta of exactly [`LONGEST_TICK`] in one piece after a trip through 32 bits.
const DELTA_ROUNDING: f64 = 1e-6;

impl Simulation {
    /// The whole of the body's `step`.
    pub fn step(&self, command: &Gd<SurfCommand>, delta: f64) {
        self.run(self.command.read(command), Some(command), delta);
    }

    /// `given` is the object that `input` came from, which `stepped` hands on.
    pub fn run(&self, mut input: Input, mut given: Option<&Gd<SurfCommand>>, delta: f64) {
        if !(delta as f32 > 0.0 && delta <= 1.0) {
            return godot_error!(
                "SurfCharacterBody3D.step: delta must be above 0 and at most 1, not {delta}."
            );
        }
        if let Some((field, value)) = input.command.non_finite_field() {
            return godot_error!(
                "SurfCharacterBody3D.step: the command's {field} must be finite, not {value}."
            );
        }
        let ticks = (delta / LONGEST_TICK - DELTA_ROUNDING).ceil().max(1.0);
        for left in (0..ticks as u32).rev() {
            let Some(turned) = self.tick(&input, given.take(), delta / ticks) else {
                return;
            };
            // A handler may have freed the body or taken it out of the game.
            if left == 0 || !(self.node.is_instance_valid() && self.node.is_inside_tree()) {
                return;
            }
            if let Some(view) = turned {
                (input.command.yaw, input.command.pitch) = view;
            }
        }
    }

    /// `None` if there was no tick. Otherwise the view that a teleport left, if there was one.
    fn tick(
        &self,
        input: &Input,
        given: Option<&Gd<SurfCommand>>,
        delta: f64,
    ) -> Option<Option<(f32, f32)>> {
        let (roster, tuning, switches) = (self.roster(), self.tuning(), self.switches.get());
        let mut news = self.signals.blank_news();
        let mut core = self.between_ticks("step")?;
        self.simulate(&mut core, &roster, input, &tuning, delta as f32, &mut news)?;
        let state = *core.character.state();
        drop(core);

        let teleported = news.events.contains(&Event::Teleported);
        if teleported {
            self.cut();
        }
        if !switches.resimulating {
            self.history.update(|history| history.with_live_tick());
        }
        if !self.is_rehearsing.get() {
            let tick = LiveTick {
                simulation: self,
                input,
                delta,
                state: &state,
                tuning: &tuning,
                events: &news.events,
                crossings: &news.crossings,
                cues: &news.cues,
                history: self.history.get(),
                noclip: switches.noclip,
                is_fresh: !switches.resimulating,
            };
            match tick.is_fresh {
                true => self.announce(&tick, &news, given),
                false => self.tell_followers(&tick),
            }
        }
        self.signals.recycle(news);
        Some(teleported.then_some((state.yaw, state.pitch)))
    }

    pub(super) fn simulate(
        &self,
        core: &mut Core,
        roster: &Roster,
        input: &Input,
        tuning: &Tuning,
        delta: f32,
        news: &mut News,
    ) -> Option<()> {
        // A body gets its machinery on entering a running game's tree.
        if !(core.machinery.as_mut()).is_some_and(|machinery| self.find_space(machinery)) {
            godot_error!(
                "SurfCharacterBody3D.step: the body is outside the scene tree of a running game, or is disabled."
            );
            return None;
        }
        let body = &self.node;
        let was_grounded = core.character.state().is_grounded();
        let undisturbed = core.take_in(body, true);
        let (character, machinery) = (&mut core.character, core.machinery.as_mut()?);
        let before = *character.state();
        let mut rules = self.rules(machinery, tuning);
        news.cues = self.cues.of_tick(before.tick, rules.is_fresh);
        rules.cues = &news.cues;
        let node_at = undisturbed.then_some(before.position);
        machinery.world.begin_tick(&rules.hull, tuning, node_at);
        self.note_first_tick(&before);

        let is_lost = &self.is_lost;
        is_lost.set(false);
        let mut stage = self.stage(machinery, &rules, delta, is_lost);
        if roster.is_empty() {
            character.step(input, &rules, delta, &mut stage, &mut ());
        } else {
            self.abilities.turn.note_volumes(character, body);
            let mut scripts = Scripts {
                roster,
                turn: &self.abilities.turn,
                arguments: self.abilities.arguments(),
                body: body.clone(),
                standing: &rules.hull,
                tuning,
                is_lost,
            };
            character.step(input, &rules, delta, &mut stage, &mut scripts);
        }
        self.is_among_logic.set(stage.visit.is_some());
        if let Some(visit) = stage.visit.filter(|_| rules.is_fresh) {
            let has_camera = self.switches.get().has_camera;
            visit.offer_view(
                character.playthrough(),
                body.instance_id_unchecked(),
                has_camera,
            );
            for event in character.events() {
                if let Event::LogicLooped(part) = event {
                    visit.warn_of_loop(*part);
                }
            }
        }
        self.apply_late(character.state_mut());
        let state = character.state();
        self.state.set(*state);
        if is_lost.get() {
            self.abilities.turn.announcements.take();
            return None;
        }

        let (world, hull) = (&mut machinery.world, state.hull(&rules.hull, tuning));
        world.show_contacts(&hull, character);
        core.seen = Some(world.end_tick(&hull, state));
        self.trail_tick(world, &before, state, &rules);
        // A script that nudges a standing body has not made it fall.
        news.gather(
            character.events(),
            world.space(),
            was_grounded && !undisturbed,
        );
        Some(())
    }

    /// Lends the solids as the body meets them. `None` in mid-tick, or outside the tree.
    pub fn look<T>(&self, act: impl FnOnce(&mut GodotWorld) -> T) -> Option<T> {
        let mut core = self.core.try_borrow_mut().ok()?;
        let machinery = core.machinery.as_mut()?;
        (self.find_space(machinery)).then(|| act(&mut machinery.world))
    }

    fn find_space(&self, machinery: &mut Machinery) -> bool {
        let is_found = machinery.world.find_space(self.tree_changed.get());
        self.tree_changed
            .update(|is_changed| is_changed && !is_found);
        is_found
    }

    fn rules<'a>(&self, machinery: &mut Machinery, tuning: &'a Tuning) -> Rules<'a> {
        let (mut rules, switches) = (Rules::new(tuning), self.switches.get());
        rules.hull = self.measure(&mut machinery.world.hull, tuning);
        (rules.noclip, rules.is_fresh) = (switches.noclip, !switches.resimulating);
        rules.returns_from_hazards = !switches.ignores_hazards;
        rules
    }

    fn stage<'a>(
        &'a self,
        machinery: &'a mut Machinery,
        rules: &'a Rules,
        delta: f32,
        is_lost: &'a Cell<bool>,
    ) -> Stage<'a> {
        Stage {
            visit: crate::logic::visit(machinery.world.space()),
            machinery,
            body: &self.node,
            switches: self.switches.get(),
            rules,
            delta,
            is_lost,
        }
    }

    /// Finds out, with no tick, whether the character is in water.
    pub(super) fn sense(&self) {
        let (tuning, is_lost) = (self.tuning(), Cell::new(false));
        if let Ok(mut core) = self.core.try_borrow_mut()
            && let Core {
                character,
                machinery: Some(machinery),
                ..
            } = &mut *core
            && self.find_space(machinery)
        {
            let rules = self.rules(machinery, &tuning);
            character.sense(&rules, &mut self.stage(machinery, &rules, 0.0, &is_lost));
        }
    }

    fn note_first_tick(&self, before: &State) {
        if self.spawn.get().is_none() {
            self.spawn.set(Some(View::of(before)));
        }
    }

    fn apply_late(&self, state: &mut State) {
        let late = self.late.take();
        if let Some(impulse) = late.impulse.filter(|it| (state.velocity + *it).is_finite()) {
            state.apply_impulse(impulse);
        }
        if let Some(view) = late.view {
            (state.yaw, state.pitch) = view;
        }
    }
}
