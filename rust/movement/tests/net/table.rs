//! A server, an owner and an onlooker, joined by a seeded bad link.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use surf_movement::net::{
    Authority, Digest, Outbox, Packet, Playback, Report, Reports, report_interval,
};
use surf_movement::{
    Character, Collider, Command, Environment, Hit, Hull, Input, Rules, Sweep, Tuning, World,
};

pub const RATE: u32 = 66;

struct Void;

impl World for Void {
    fn sweep(&mut self, _: &Hull, _: Vec3, _: Vec3, _: Option<Collider>) -> Sweep {
        Sweep::FREE
    }

    fn ray(&mut self, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }
}

impl Environment for Void {}

fn step(character: &mut Character, input: &Input) {
    let mut tuning = Tuning::default();
    (tuning.gravity, tuning.air_drag) = (0.0, 0.01);
    let rules = Rules::new(&tuning);
    character.step(input, &rules, 1.0 / RATE as f32, &mut Void, &mut ());
}

fn digest(character: &Character) -> Digest {
    Digest::new(character.checksum(&mut ()), None)
}

pub struct Link {
    pub delay: u32,
    pub jitter: u32,
    pub loss: f32,
    pub bytes: usize,
    /// A copy of all that was sent.
    pub log: Vec<Vec<u8>>,
    flying: Vec<(u32, Vec<u8>)>,
    rng: Rng,
}

impl Link {
    pub fn send(&mut self, now: u32, packet: &[u8]) {
        self.bytes += packet.len();
        self.log.push(packet.to_vec());
        let due = now + 1 + self.delay + self.rng.u32(..=self.jitter);
        if self.rng.f32() >= self.loss {
            self.flying.push((due, packet.to_vec()));
        }
    }

    fn arrivals(&mut self, now: u32) -> Vec<Vec<u8>> {
        let arrived = self.flying.extract_if(.., |(due, _)| *due <= now);
        arrived.map(|(_, packet)| packet).collect()
    }
}

pub struct Table {
    pub now: u32,
    pub up: Link,
    pub down: Link,
    pub server: Character,
    pub authority: Authority,
    pub owner: Character,
    pub outbox: Outbox,
    pub playback: Playback,
    /// Where the onlooker saw the body in each tick.
    pub seen: Vec<Vec3>,
    pub corrections: u32,
    /// How many ticks the owner tries to run in each of the server's.
    pub owners_pace: f64,
    /// It leaves out ticks when the server asks.
    pub is_honest: bool,
    pub turn_rate: f32,
    owners_clock: f64,
    rng: Rng,
}

impl Table {
    pub fn new(seed: u64, delay: u32, jitter: u32, loss: f32) -> Self {
        let link = |seed| Link {
            delay,
            jitter,
            loss,
            bytes: 0,
            log: Vec::new(),
            flying: Vec::new(),
            rng: Rng::with_seed(seed),
        };
        Self {
            now: 0,
            up: link(seed * 3),
            down: link(seed * 3 + 1),
            authority: Authority::new(RATE),
            server: Character::default(),
            owner: Character::default(),
            // The numbers wrap in the first seconds.
            outbox: Outbox::new(RATE, u32::MAX - 200),
            playback: Playback::new(RATE),
            seen: Vec::new(),
            corrections: 0,
            owners_pace: 1.0,
            is_honest: true,
            turn_rate: 0.04,
            owners_clock: 0.0,
            rng: Rng::with_seed(seed * 3 + 2),
        }
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += 1;
            self.serve();
            self.listen();
            self.owners_clock += self.owners_pace;
            while self.owners_clock >= 1.0 {
                self.owners_clock -= 1.0;
                if !(self.outbox.skips_tick() && self.is_honest) {
                    self.play();
                }
            }
            let shown = self.playback.advance();
            self.seen.extend(shown.map(|it| it.appearance.position));
        }
    }

    fn serve(&mut self) {
        for packet in self.up.arrivals(self.now) {
            if let Ok(Packet::Orders(orders)) = Packet::read(&packet) {
                self.authority.receive(&orders);
            }
        }
        self.authority.begin_tick();
        while let Some(input) = self.authority.next_input(self.server.state()) {
            step(&mut self.server, &input);
            self.authority
                .after_input(&input, self.server.state(), false);
            let expected = self.authority.take_expected();
            if expected.is_some_and(|expected| !expected.agrees_with(digest(&self.server))) {
                self.authority.disturb();
            }
        }
        if self.authority.owes_correction() {
            let (packet, _) = self.authority.correction(0, &self.server.save(&mut ()));
            self.down.send(self.now, &packet);
        }
        if self.now.is_multiple_of(report_interval(RATE)) {
            let mut report = Report {
                clock: self.server.state().tick as u16,
                appearance: self.server.appearance(),
                ..Report::default()
            };
            self.authority.answer(&mut report);
            Reports::write([report].into_iter(), |it| self.down.send(self.now, it));
        }
    }

    fn listen(&mut self) {
        for packet in self.down.arrivals(self.now) {
            match Packet::read(&packet) {
                Ok(Packet::Reports(reports)) => reports.iter().for_each(|report| {
                    self.outbox.hear(&report);
                    self.playback.receive(report);
                }),
                Ok(Packet::Correction(correction)) if self.outbox.wants(&correction) => {
                    let view = (self.owner.state().yaw, self.owner.state().pitch);
                    if self.owner.restore(correction.state, &mut ()).is_ok() {
                        let rewind = self.outbox.rewind(&correction);
                        (rewind.inputs.iter()).for_each(|input| step(&mut self.owner, input));
                        let state = self.owner.state_mut();
                        (state.yaw, state.pitch) = self.outbox.arrive(&rewind, view).view;
                        self.corrections += 1;
                    }
                }
                _ => {}
            }
        }
    }

    fn play(&mut self) {
        let input = Input::from(Command {
            movement: Vec2::NEG_X,
            yaw: self.owner.state().yaw + self.rng.f32() * self.turn_rate,
            pitch: self.owner.state().pitch,
            ..Command::default()
        });
        step(&mut self.owner, &input);
        let digest = self.outbox.wants_digest().then(|| digest(&self.owner));
        self.outbox.push(input, digest);
        let mut packet = Vec::new();
        self.outbox.write(0, &mut packet);
        self.up.send(self.now, &packet);
    }

    /// Whether ten seconds pass with no correction, and end with the server's word that it agrees.
    pub fn has_settled(&mut self) -> bool {
        self.run(3 * RATE);
        let before = self.corrections;
        self.run(10 * RATE);
        self.corrections == before && self.outbox.unconfirmed() < RATE
    }
}
