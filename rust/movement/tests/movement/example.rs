use glam::{Vec2, Vec3};
use surf_movement::{
    Character, Collider, Command, Environment, Event, Hit, Hull, Rules, Sweep, Tuning, World,
};

/// An endless floor at height 0.
struct Floor;

impl World for Floor {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        (from.y >= 0.0 && to.y < 0.0).then(|| Hit {
            point: from.lerp(to, from.y / (from.y - to.y)),
            normal: Vec3::Y,
            collider: Collider(1),
        })
    }

    fn sweep(&mut self, hull: &Hull, feet: Vec3, motion: Vec3, _: Option<Collider>) -> Sweep {
        let sole = feet + Vec3::Y * hull.skin();
        self.ray(sole, sole + motion)
            .map_or(Sweep::FREE, |hit| Sweep {
                fraction: sole.y / -motion.y,
                hit: Some(hit),
                ..Sweep::FREE
            })
    }
}

impl Environment for Floor {}

#[test]
fn a_character_hops_and_rolls_back() {
    let tuning = Tuning::SOURCE_SURF;
    let hop = Command {
        movement: Vec2::NEG_Y,
        jump: true,
        ..Command::default()
    };
    let jumps_in_two_seconds = |character: &mut Character| {
        let rules = Rules::new(&tuning);
        let jumps = (0..133).filter(|_| {
            let events = character.step(&hop.into(), &rules, 0.015, &mut Floor, &mut ());
            events.contains(&Event::Jumped)
        });
        jumps.count()
    };

    let mut character = Character::at(Vec3::ZERO);
    let start = character.save(&mut ());
    assert_eq!(jumps_in_two_seconds(&mut character), 3);

    let end = character.state().position;
    character.restore(&start, &mut ()).unwrap();
    jumps_in_two_seconds(&mut character);
    assert_eq!(character.state().position, end);
}
