//! From a line to a heading, and from a heading to keys and a view.

mod face;
mod hands;
mod line;
mod trace;

pub use face::{BEST_LANE, Section};
pub use hands::{Hands, Pace, strafe_towards};
pub use line::{Line, pursue};
pub use trace::Trace;
