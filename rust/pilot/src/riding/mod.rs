//! A whole ride: flying it, and judging it.

mod judge;
mod pilot;
mod verdict;
mod walking;

pub use judge::{Flight, Judge, Moment, Watched};
pub use pilot::Pilot;
pub use verdict::{Outcome, Verdict};
