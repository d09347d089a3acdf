//! What a change of structure must leave exactly as it is.

use std::{env, fs};

use surf_movement::runs::{Conditions, best_key};
use surf_movement::{Character, CrouchRule, PRESET_NAMES, Tuning};

use crate::tour::{TICKS, TICKS_PER_LEG, Tour};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/movement/fixtures");
/// The first release's `source_surf` body in mid-tour, inside two volumes, with a tag, a changed
/// gravity, a wait and a delayed effect. Never regenerate it.
const STATE_V1: &[u8] = include_bytes!("fixtures/volume_memory_v1.bin");
const STATE_V1_TICK: usize = 3 * TICKS_PER_LEG + 8;

fn preset(name: &str) -> Tuning {
    Tuning::preset(name).unwrap_or_else(|| unreachable!("no preset {name}"))
}

/// From the bytes that the first release wrote into a replay. Never regenerate them.
fn released_preset(name: &str) -> Tuning {
    let bytes = fs::read(format!("{FIXTURES}/{name}_v1.tuning")).unwrap_or_default();
    Tuning::from_bytes(&bytes).unwrap_or_else(|why| unreachable!("{name}: {why}"))
}

/// A state ends with its own checksum.
fn hash_of(state: &[u8]) -> &[u8] {
    &state[state.len() - 4..]
}

/// After changing a rule on purpose, run this once with `SURF_REPIN=1`.
#[test]
fn every_tick_of_every_preset_has_its_pinned_hash() {
    for name in PRESET_NAMES {
        let mut tour = Tour::new(preset(name));
        let mut hashes = Vec::new();
        for _ in 0..TICKS {
            tour.step();
            hashes.extend(hash_of(&tour.save()));
        }
        let met = &tour.met;
        let stairs = met.stairs || preset(name).step_height == 0.0;
        assert!(
            stairs && met.ramp && met.water && met.ladder && met.teleport,
            "{name}: {met:?}"
        );

        let path = format!("{FIXTURES}/{name}.hashes");
        if env::var_os("SURF_REPIN").is_some() {
            fs::write(&path, &hashes).unwrap();
        }
        let pinned = fs::read(path).unwrap();
        assert_eq!(pinned.len(), hashes.len());
        let differs = (pinned.chunks(4).zip(hashes.chunks(4))).position(|(old, new)| old != new);
        assert_eq!(differs, None, "{name} leaves its pinned run on this tick");
    }
}

#[test]
fn best_times_keep_their_released_keys() {
    let released = [
        "58c223be", "90ca4dfe", "ef828388", "d1c4493b", "d4811fdb", "0dfa7995", "b6d09c23",
        "99c71397", "4e66a3f9",
    ];
    for (name, tuning) in PRESET_NAMES.into_iter().zip(released) {
        let key = best_key("a", "", Conditions::new(&preset(name), 0.015));
        assert_eq!(key, format!("e8b7be43-00000000-{tuning}-15000"), "{name}");
    }
}

#[test]
fn an_edited_preset_keeps_its_released_key_and_a_mix_of_rules_has_its_own() {
    let key = |tuning: &Tuning| Conditions::new(tuning, 0.015).tuning;
    for name in PRESET_NAMES {
        let (mut edited, mut released) = (preset(name), released_preset(name));
        (edited.gravity, released.gravity) = (7.0, 7.0);
        assert_eq!(
            key(&edited),
            crc32fast::hash(&released.to_bytes()),
            "{name}"
        );
        assert_eq!(key(&edited), key(&released), "{name}");

        edited.crouch_rule = match edited.crouch_rule {
            CrouchRule::Source => CrouchRule::GoldSrc,
            _ => CrouchRule::Source,
        };
        assert_ne!(key(&edited), key(&released), "{name}");
    }
}

#[test]
fn a_released_tuning_decodes_as_it_was_and_only_a_preset_is_corrected() {
    for name in PRESET_NAMES {
        let mut released = released_preset(name);
        assert_eq!(released.crouch_rule, CrouchRule::Plain);
        assert_eq!(released.preset_name(), Some(name));
        assert_eq!(released.corrected(), preset(name));
        released.gravity = 7.0;
        assert_eq!(released.corrected(), released);
    }
}

#[test]
fn a_state_restored_on_any_tick_goes_on_bit_for_bit() {
    for name in PRESET_NAMES {
        let (mut unbroken, mut restored) = (Tour::new(preset(name)), Tour::new(preset(name)));
        for tick in 0..TICKS {
            restored.character = Character::default();
            restored
                .character
                .restore(&unbroken.save(), &mut ())
                .unwrap();
            unbroken.step();
            restored.step();
            assert_eq!(restored.save(), unbroken.save(), "{name}, tick {tick}");
        }
    }
}

#[test]
fn a_version_1_state_with_volume_memory_opens_whole_and_continues() {
    let mut unbroken = Tour::new(Tuning::default());
    (0..STATE_V1_TICK).for_each(|_| unbroken.step());
    let mut restored = Tour::new(Tuning::default());
    restored.character.restore(STATE_V1, &mut ()).unwrap();
    assert_eq!(restored.save(), STATE_V1);
    for _ in STATE_V1_TICK..4 * TICKS_PER_LEG {
        unbroken.step();
        restored.step();
        assert_eq!(restored.character.state(), unbroken.character.state());
    }
}
