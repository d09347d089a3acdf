//! Every stored kind makes the round trip, and refuses whatever is not exactly what it wrote.

use std::fmt::Debug;

use fastrand::Rng;
use surf_movement::runs::{LoadError, RunTimes, Settings, Stored};

use crate::samples;

const VERSION_AT: usize = 8;
const CONTENTS_AT: usize = 16;

fn check<T: Stored + PartialEq + Debug>(sample: fn(&mut Rng) -> T) {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let value = sample(&mut rng);
        let file = value.to_bytes();
        let read_back = T::from_bytes(&file).unwrap();
        assert_eq!(read_back, value, "seed {seed}");
        assert_eq!(read_back.to_bytes(), file, "seed {seed}");
        if seed < 20 {
            refuses_every_cut_and_flipped_bit::<T>(&file);
            refuses_other_files::<T>(&file);
        }
        survives_forged_contents::<T>(&file, &mut rng);
    }
}

fn refusal<T: Stored + PartialEq + Debug>(file: &[u8]) -> LoadError {
    T::from_bytes(file).unwrap_err()
}

fn refuses_every_cut_and_flipped_bit<T: Stored + PartialEq + Debug>(file: &[u8]) {
    for at in 0..file.len() {
        assert!(matches!(refusal::<T>(&file[..at]), LoadError::Cut { .. }));
        for bit in 0..8 {
            let mut flipped = file.to_vec();
            flipped[at] ^= 1 << bit;
            let error = refusal::<T>(&flipped);
            assert!(at < CONTENTS_AT || matches!(error, LoadError::Damaged(_)));
        }
    }
}

fn refuses_other_files<T: Stored + PartialEq + Debug>(file: &[u8]) {
    let mut newer = file.to_vec();
    newer[VERSION_AT] = 9;
    assert_eq!(refusal::<T>(&newer), LoadError::Newer { version: 9 });
    assert!(matches!(
        refusal::<T>(&[file, b"\n"].concat()),
        LoadError::Damaged(_)
    ));
    assert_eq!(refusal::<T>(b"[gd_resource]"), LoadError::NotA(T::KIND));
    assert!(matches!(
        refusal::<T>(&vec![0; 64_000_001]),
        LoadError::TooLarge { .. }
    ));
}

/// With a correct checksum, only the parser stands between these bytes and a panic.
fn survives_forged_contents<T: Stored + PartialEq + Debug>(file: &[u8], rng: &mut Rng) {
    for _ in 0..50 {
        let mut forged = file[..file.len() - 4].to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(CONTENTS_AT..forged.len());
            forged[at] = [0, 0x7f, 0xff, rng.u8(..)][rng.usize(..4)];
        }
        forged.extend(crc32fast::hash(&forged).to_le_bytes());
        match T::from_bytes(&forged) {
            Ok(value) => assert_eq!(T::from_bytes(&value.to_bytes()), Ok(value)),
            Err(error) => assert!(matches!(error, LoadError::Damaged(_))),
        }
    }
}

#[test]
fn replays() {
    check(samples::replay);
}

#[test]
fn best_times() {
    check(samples::times);
}

#[test]
fn settings() {
    check(samples::settings);
}

#[test]
fn one_kind_is_not_taken_for_another() {
    let error = RunTimes::from_bytes(&Settings::default().to_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "it is not a Surf best time file");
}
