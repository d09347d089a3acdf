//! Bytes from strangers.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use surf_movement::net::{Packet, read_input, write_input};
use surf_movement::{Command, Input};

use crate::table::{RATE, Table};

fn damage(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=bytes.len());
        match rng.u8(..6) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.u8(..)),
            2 => drop(bytes.splice(at..at, [0xff; 9])),
            _ => bytes
                .get_mut(at)
                .into_iter()
                .for_each(|it| *it = rng.u8(..)),
        }
    }
    bytes
}

/// `SURF_FUZZ_ROUNDS` makes it run longer.
#[test]
fn damaged_packets_harm_neither_side() {
    let rounds = std::env::var("SURF_FUZZ_ROUNDS").map_or(5, |it| it.parse().unwrap());
    for seed in 0..rounds {
        let (mut table, mut rng) = (Table::new(seed, 1, 1, 0.0), Rng::with_seed(seed));
        table.run(RATE);
        table.server.state_mut().apply_impulse(Vec3::Y);
        table.run(RATE);
        let real = [table.up.log.clone(), table.down.log.clone()].concat();
        let mut accepted = 0;
        for _ in 0..300 {
            for _ in 0..10 {
                let bytes = damage(&real[rng.usize(..real.len())], &mut rng);
                accepted += u32::from(Packet::read(&bytes).is_ok());
                table.up.send(table.now, &bytes);
                table.down.send(table.now, &bytes);
            }
            table.run(1);
            assert!(table.server.state().tick <= table.now.into());
            assert!(table.server.state().position.is_finite());
        }
        assert!(table.seen.iter().all(|position| position.is_finite()));
        assert!((300..2700).contains(&accepted), "{accepted}");
    }
}

#[test]
fn an_oversize_packet_is_refused() {
    let mut table = Table::new(1, 0, 0, 0.0);
    table.run(1);
    let padded = [&table.up.log[0][..], &[0; 2000]].concat();
    let refusal = Packet::read(&padded).unwrap_err().to_string();
    assert!(refusal.contains("too large"), "{refusal}");
}

#[test]
fn an_input_survives_bytes_bit_for_bit_unless_it_is_not_finite() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20_000 {
        let [x, y, yaw, pitch] = [(); 4].map(|()| f32::from_bits(rng.u32(..) << rng.u32(..32)));
        let command = Command {
            movement: Vec2::new(x, y),
            yaw,
            pitch,
            jump: rng.bool(),
            crouch: rng.bool(),
        };
        let input = Input::new(command, rng.u32(..));
        let bytes = write_input(input);
        assert!(bytes.len() <= 27);
        match command.non_finite_field() {
            None => assert_eq!(read_input(&bytes), Ok(input)),
            Some(_) => assert!(read_input(&bytes).is_err()),
        }
        assert!(read_input(&bytes[..rng.usize(..bytes.len())]).is_err());
    }
}

#[test]
fn a_version_1_input_opens() {
    let input = read_input(&[1, 0b0101_0001, 0x80, 0x80, 0x80, 0xf8, 0x07, 10]).unwrap();
    assert_eq!((input.command.yaw, input.command.jump), (1.0, true));
    assert_eq!(input.buttons, 5);
}
