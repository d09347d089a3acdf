//! A level's logic around a tick: time passes before the move, and the player acts on it after.

use glam::{Affine3A, Vec3};

use super::Character;
use super::environment::Environment;
use super::events::Event;
use super::input::{Input, Rules};
use crate::logic::{Change, LONGEST_REACH, Order, Place, Session, USE_BUTTON, WireId, Works};
use crate::model::PartId;
use crate::volumes::{Action, Name, Pose, bounded};

/// A level may slow a player nearly to a stop, or hurry them this much.
const TIME_SCALES: (f32, f32) = (1e-3, 16.0);

/// What a tick's logic has yet to tell or to do. It is empty between ticks.
#[derive(Debug, Default)]
pub(super) struct Aftermath {
    changes: Vec<WireId>,
    looped: Option<PartId>,
    /// The parts whose volumes were crossed, and then those that hold the player.
    crossed: Vec<(PartId, bool)>,
    holding: Vec<PartId>,
}

impl Character {
    pub(super) fn begin_level_tick(
        &mut self,
        works: &Works,
        rules: &Rules,
        delta: f32,
        world: &mut impl Environment,
    ) {
        let mut session = self.session(works);
        rules.cues.iter().for_each(|cue| session.cue(*cue));
        session.advance(delta);
        session.settle();
        if let Some(site) = world.site() {
            site.arrange(&self.playthrough, self.state.position);
        }
    }

    /// What the level multiplies the length of the player's move by.
    pub(super) fn time_scale(&self) -> f32 {
        let (least, most) = TIME_SCALES;
        (self.playthrough.deeds.time_scale).map_or(1.0, |scale| scale.clamp(least, most))
    }

    /// After the move, and before volumes may take the player from what they touched.
    pub(super) fn press_parts(
        &mut self,
        works: &Works,
        input: &Input,
        rules: &Rules,
        world: &mut impl Environment,
    ) {
        let contacts = self.contacts;
        for contact in contacts.as_slice() {
            let part = world.site().and_then(|site| site.part_of(contact.collider));
            if part.is_some_and(|part| self.session(works).touch(part, contact.kind)) {
                self.state.velocity -= contact.normal * contact.impact_speed;
                self.state.surfaces.forget(&contact.surface());
            }
        }
        let is_using = input.buttons & USE_BUTTON != 0;
        if !std::mem::replace(&mut self.playthrough.is_using, is_using) && is_using {
            let state = &self.state;
            let eyes = state.position + Vec3::Y * state.eye_height(&rules.hull, rules.tuning);
            let far = eyes + crate::view_direction(state.yaw, state.pitch) * LONGEST_REACH;
            if let Some((part, point)) = part_in_sight(world, eyes, far) {
                self.session(works).press(part, point.distance(eyes));
            }
        }
    }

    /// Returns whether the logic teleported the player.
    pub(super) fn end_level_tick(
        &mut self,
        works: &Works,
        rules: &Rules,
        world: &mut impl Environment,
    ) -> bool {
        self.sense_parts(works, rules, world);
        self.session(works).settle();
        let mut teleported = false;
        let mut changes = std::mem::take(&mut self.aftermath.changes);
        for wire in changes.drain(..) {
            if let Some(Order::Player(change)) = works.wire(wire).map(|wire| &wire.order)
                && let Some((circuit, site)) = works.circuit(wire.0).zip(world.site())
            {
                let frame = site.frame_of(wire.0);
                teleported |= self.undergo(change, &circuit.start, &frame, rules);
            }
        }
        self.aftermath.changes = changes;
        (self.events).extend(self.aftermath.looped.take().map(Event::LogicLooped));
        teleported
    }

    fn sense_parts(&mut self, works: &Works, rules: &Rules, world: &mut impl Environment) {
        let mut crossed = std::mem::take(&mut self.aftermath.crossed);
        let mut holding = std::mem::take(&mut self.aftermath.holding);
        let (tracker, crossings) = (&self.tracker, self.tracker.caught_up_and_crossed().1);
        if !rules.noclip && (self.is_in_a_volume() || !crossings.is_empty()) {
            world.volumes(&mut |scene, _| {
                for crossing in crossings {
                    let parts = scene.wiring(crossing.volume).iter();
                    crossed.extend(parts.map(|&part| (part, crossing.entered)));
                }
                holding.extend(tracker.volumes(scene).flat_map(|id| scene.wiring(id)));
            });
        }
        let frictions = holding.iter().filter_map(|&id| works.part(id)?.friction);
        self.playthrough.friction = frictions.reduce(f32::min).filter(|it| *it != 1.0);
        let mut session = self.session(works);
        (crossed.drain(..)).for_each(|(part, entered)| session.cross(part, entered));
        holding.drain(..).for_each(|part| session.stay(part));
        (self.aftermath.crossed, self.aftermath.holding) = (crossed, holding);
    }

    /// Returns whether it was a teleport.
    fn undergo(&mut self, change: &Change, start: &Place, frame: &Affine3A, rules: &Rules) -> bool {
        let to_world = |vector: [f32; 3]| {
            let vector = Vec3::from(vector);
            frame.transform_vector3(vector).normalize_or_zero() * vector.length()
        };
        let pose = |feet: [f32; 3], forward| {
            Pose::facing(
                frame.transform_point3(feet.into()),
                to_world(forward),
                Vec3::Y,
            )
        };
        let (state, memory) = (&mut self.state, &mut self.tracker.memory);
        let deeds = &mut self.playthrough.deeds;
        let (mut velocity, mut arrival) = (state.velocity, None);
        match *change {
            Change::AddVelocity(added) => velocity += to_world(added),
            Change::SetVelocity(given) => velocity = to_world(given),
            Change::SetGravity(scale) => memory.keep(Action::SetGravity(scale)),
            Change::SetTag { slot, ref tag } => {
                let tag = Name::new(tag.chars());
                memory.keep(Action::SetTag { slot, tag });
            }
            Change::TimeScale(scale) => deeds.time_scale = (scale != 1.0).then_some(scale),
            Change::Speed(ref change) => velocity = change.applied(velocity, to_world),
            Change::Throw { at, speed } => {
                let centre = state.position + state.hull(&rules.hull, rules.tuning).centre();
                let way = frame.transform_point3(at.into()) - centre;
                let seconds = way.length() / speed;
                let fall = rules.tuning.gravity * memory.gravity_scale() * seconds / 2.0;
                velocity = way.normalize_or_zero() * speed + Vec3::Y * fall;
            }
            Change::KeepFall => velocity = Vec3::Y * velocity.y.min(0.0) + 0.0,
            Change::Teleport {
                feet,
                forward,
                speed,
            } => {
                let to = *arrival.insert(pose(feet, forward));
                velocity = speed.map_or(velocity, |speed| to.forward() * speed);
            }
            Change::SetCheckpoint { feet, forward } => deeds.checkpoint = Some(pose(feet, forward)),
            Change::ToCheckpoint { stops } => {
                arrival =
                    Some((deeds.checkpoint).unwrap_or_else(|| pose(start.feet, start.forward)));
                velocity = if stops { Vec3::ZERO } else { velocity };
            }
            Change::Hazard => {
                self.events.push(Event::Hazard);
                if rules.returns_from_hazards {
                    let to = *arrival.insert(pose(start.feet, start.forward));
                    self.respawn(to.position);
                    velocity = Vec3::ZERO;
                }
            }
        }
        if velocity != self.state.velocity && velocity.is_finite() {
            self.state.set_velocity(bounded(velocity));
        }
        if let Some(to) = arrival {
            self.place(to.position);
            (self.state.yaw, self.state.pitch) = (to.yaw, to.pitch);
        }
        arrival.is_some()
    }

    fn session<'a>(&'a mut self, works: &'a Works) -> Session<'a> {
        Session {
            works,
            play: &mut self.playthrough,
            tags: self.tracker.memory.tags(),
            changes: &mut self.aftermath.changes,
            looped: &mut self.aftermath.looped,
        }
    }
}

/// The first part between two points, and where it is met.
fn part_in_sight(world: &mut impl Environment, mut from: Vec3, to: Vec3) -> Option<(PartId, Vec3)> {
    /// How many clip brushes the ray passes, and how far into each it starts again, in metres.
    const CLIPS: usize = 4;
    const PAST: f32 = 0.002;
    for _ in 0..=CLIPS {
        let (hit, site) = (world.ray(from, to)?, world.site()?);
        match site.part_of(hit.collider) {
            Some(part) => return Some((part, hit.point)),
            None if site.is_clip(&hit) => from = hit.point.move_towards(to, PAST),
            None => break,
        }
    }
    None
}
