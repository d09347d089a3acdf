//! Saved states and tunings: version 1 stays readable, and damage is refused.

use glam::Vec3;
use surf_movement::{DecodeError, PRESET_NAMES, State, Tuning};

use crate::rig::{FORWARD, Rig, near};

/// A `source` body that has run forward, crouched, for 40 ticks. Never regenerate it.
const STATE_V1: &[u8] = include_bytes!("state_v1.bin");
/// `source_surf` with gravity 10 and no auto-bunnyhop.
const TUNING_V1: &[u8] = b"\x01\x02\x0dauto_bunnyhop\0\0\0\0\x07gravity\0\0\x20\x41";

#[test]
fn a_version_1_state_opens_and_continues() {
    let mut rig = Rig::standing("source").holding(FORWARD);
    rig.command.crouch = true;
    rig.run(40);
    let (state, extra) = State::from_bytes(STATE_V1).unwrap();
    assert!(state.is_grounded() && state.is_crouching() && extra.is_empty());
    assert_eq!(state.tick, 41);
    let mut restored = Rig::standing("source").with(|restored| {
        (restored.state, restored.command) = (state, rig.command);
    });
    near(
        restored.run(10).position().distance(rig.run(10).position()),
        0.0,
        0.001,
    );
}

#[test]
fn any_cut_or_flipped_state_is_refused() {
    let bytes = Rig::standing("source").state.to_bytes(b"");
    for index in 0..bytes.len() {
        assert!(State::from_bytes(&bytes[..index]).is_err());
        let mut flipped = bytes.clone();
        flipped[index] ^= 0x10;
        assert!(State::from_bytes(&flipped).is_err());
    }
    let mut newer = bytes;
    newer[4] = 3;
    assert_eq!(State::from_bytes(&newer), Err(DecodeError::NewerVersion(3)));
    assert!(State::from_bytes(&State::at(Vec3::NAN).to_bytes(b"")).is_err());
}

#[test]
fn a_version_1_tuning_opens_and_is_written_the_same() {
    let mut expected = Tuning::default();
    (expected.gravity, expected.auto_bunnyhop) = (10.0, false);
    assert_eq!(Tuning::from_bytes(TUNING_V1), Ok(expected));
    assert_eq!(expected.to_bytes(), TUNING_V1);
    assert!((0..TUNING_V1.len()).all(|len| Tuning::from_bytes(&TUNING_V1[..len]).is_err()));
}

#[test]
fn every_preset_is_valid_distinct_and_survives_bytes() {
    for name in PRESET_NAMES {
        let tuning = Tuning::preset(name).unwrap();
        assert_eq!(tuning.preset_name(), Some(name));
        assert_eq!(Tuning::from_bytes(&tuning.to_bytes()), Ok(tuning));
    }
}

#[test]
fn an_invalid_setting_is_named() {
    let mut tuning = Tuning::default();
    tuning.air_drag = f32::NAN;
    let problem = tuning.validate().unwrap_err().to_string();
    assert_eq!(problem, "air_drag must be from 0 to 100, not NaN");
}

#[test]
fn a_rule_that_this_release_lacks_is_named() {
    let problem = Tuning::from_bytes(b"\x01\x01\x09jump_rule\0\0\x20\x41").unwrap_err();
    assert!(problem.to_string().contains("jump_rule has no choice 10"));
}

#[test]
fn a_state_needs_version_2_only_in_mid_crouch() {
    let mut rig = Rig::standing("source");
    let version_after = |(ticks, crouch)| {
        rig.command.crouch = crouch;
        rig.run(ticks).state.to_bytes(b"")[4]
    };
    let stages = [(5, true), (40, true), (5, false), (40, false)];
    assert_eq!(stages.map(version_after), [2, 1, 2, 1]);
}
