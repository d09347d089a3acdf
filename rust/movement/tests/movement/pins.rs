//! What a change of structure must leave exactly as it is.

use std::{env, fs};

use surf_movement::runs::{Conditions, best_key};
use surf_movement::{PRESET_NAMES, Tuning};

use crate::tour::{TICKS, TICKS_PER_LEG, Tour};

const HASHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/movement/fixtures");
/// The first release's `source_surf` body in mid-tour, inside two volumes, with a tag, a changed
/// gravity, a wait and a delayed effect. Never regenerate it.
const STATE_V1: &[u8] = include_bytes!("fixtures/volume_memory_v1.bin");
const STATE_V1_TICK: usize = 3 * TICKS_PER_LEG + 8;

fn preset(name: &str) -> Tuning {
    Tuning::preset(name).unwrap_or_else(|| unreachable!("no preset {name}"))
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

        let path = format!("{HASHES}/{name}.hashes");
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
