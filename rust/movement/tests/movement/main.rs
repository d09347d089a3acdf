//! The tick against exact planes.
#![allow(
    clippy::disallowed_methods,
    reason = "a test's own sums need not repeat"
)]

mod character;
mod figures;
mod pins;
mod place;
mod planes;
mod properties;
mod rig;
mod rules;
mod stored;
mod tour;
mod traces;

#[test]
fn the_manual_shows_the_prediction_example_that_the_suites_run() {
    let example = include_str!("../../../../tests/movement/prediction_example.gd");
    assert!(include_str!("../../../../docs/rollback.md").contains(example));
}
